#include "models/pool/admission.hpp"

namespace poolsim {

Admission::Admission(const ServiceLevel& level) : level_(level) {
  for (std::size_t i = 0; i < lines_.size(); ++i)
    lines_[i].grant = grant_for(static_cast<ResourceClass>(i), level);
}

std::optional<Limit> Admission::limit_reached(ResourceClass resource_class) const {
  const Grant& wanted = grant(resource_class);
  if (running_ >= level_.max_running) return Limit::queries;
  if (slots_ + wanted.slots > level_.slots()) return Limit::slots;
  if (memory_pct_ + wanted.memory_pct > 100 + rounding_pct) return Limit::memory;
  if (is_dynamic(resource_class) && running_dynamic_ >= max_running_dynamic) return Limit::memory;
  return std::nullopt;
}

Admission::Decision Admission::submit(Ticket ticket, ResourceClass resource_class) {
  if (!limit_reached(resource_class)) {
    add_running(resource_class, 1);
    return Decision::started;
  }
  if (queued_ >= max_queued) return Decision::rejected;
  lines_[index_of(resource_class)].waiting.push_back({next_order_++, ticket});
  ++queued_;
  return Decision::queued;
}

void Admission::withdraw(Ticket ticket, ResourceClass resource_class) {
  queued_ -= static_cast<int>(std::erase_if(lines_[index_of(resource_class)].waiting,
                                            [&](const Waiter& waiter) { return waiter.ticket == ticket; }));
}

void Admission::release(ResourceClass resource_class) {
  add_running(resource_class, -1);
}

std::optional<Admission::Ticket> Admission::start_next() {
  std::optional<std::size_t> first;
  for (std::size_t i = 0; i < lines_.size(); ++i) {
    if (lines_[i].waiting.empty() || limit_reached(static_cast<ResourceClass>(i))) continue;
    if (!first || lines_[i].waiting.front().order < lines_[*first].waiting.front().order) first = i;
  }
  if (!first) return std::nullopt;
  const Ticket ticket = lines_[*first].waiting.front().ticket;
  lines_[*first].waiting.pop_front();
  --queued_;
  add_running(static_cast<ResourceClass>(*first), 1);
  return ticket;
}

void Admission::add_running(ResourceClass resource_class, int count) {
  lines_[index_of(resource_class)].running += count;
  running_ += count;
  if (is_dynamic(resource_class)) running_dynamic_ += count;
  slots_ += count * grant(resource_class).slots;
  // Summed afresh, so that rounding cannot build up over a long run.
  memory_pct_ = 0;
  for (const Line& line : lines_) memory_pct_ += line.running * line.grant.memory_pct;
}

}  // namespace poolsim
