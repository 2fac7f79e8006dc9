#include "models/pool/admission.hpp"

#include <algorithm>

namespace poolsim {

TimeByLimit Admission::Line::waited(const TimeByLimit& joined, Seconds now) const {
  TimeByLimit times = clock;
  if (limit) times[static_cast<std::size_t>(*limit)] += now - since;
  for (std::size_t i = 0; i < times.size(); ++i) times[i] -= joined[i];
  return times;
}

// Documented: a more important request that waits holds back those that would fit. Assumed: only where they
// compete, which is in the shared pool.
std::optional<Limit> Admission::limit_reached(const Claim& claim) const {
  if (const auto limit = allocation_.limit_reached(claim)) return limit;
  if (claim.importance < contested_ && allocation_.needs_shared_pool(claim)) return Limit::importance;
  return std::nullopt;
}

std::optional<Seat> Admission::try_start(const Claim& claim, Seconds now) {
  if (limit_reached(claim)) return std::nullopt;
  const Seat seat = take(claim, 0);
  review(now);
  return seat;
}

bool Admission::enqueue(Ticket ticket, const Claim& claim, Seconds now) {
  if (queued_ >= max_queued) return false;
  auto line = std::ranges::find(lines_, claim, &Line::claim);
  if (line == lines_.end()) {
    const auto less_important = std::ranges::find_if(
        lines_, [&](const Line& other) { return other.claim.importance < claim.importance; });
    line = lines_.insert(less_important, {.claim = claim, .since = now});
    review(now);
  }
  line->waiting.push_back({next_order_++, ticket, line->waited({}, now)});
  ++queued_;
  return true;
}

TimeByLimit Admission::waited(Ticket ticket, const Claim& claim, Seconds now) const {
  const Line& line = *std::ranges::find(lines_, claim, &Line::claim);
  return line.waited(std::ranges::find(line.waiting, ticket, &Waiter::ticket)->joined, now);
}

void Admission::withdraw(Ticket ticket, const Claim& claim) {
  const auto line = std::ranges::find(lines_, claim, &Line::claim);
  line->waiting.erase(std::ranges::find(line->waiting, ticket, &Waiter::ticket));
  --queued_;
  if (line->waiting.empty()) lines_.erase(line);
}

std::optional<Admission::Admitted> Admission::start_next(Seconds now) {
  review(now);
  auto first = std::ranges::find(lines_, std::optional<Limit>(), &Line::limit);
  if (first == lines_.end()) return std::nullopt;
  for (auto line = first; line != lines_.end() && line->claim.importance == first->claim.importance; ++line)
    if (!line->limit && line->waiting.front().order < first->waiting.front().order) first = line;

  const Waiter& head = first->waiting.front();
  const Admitted admitted{head.ticket, take(first->claim, first->waiting.size() - 1),
                          first->waited(head.joined, now)};
  first->waiting.pop_front();
  --queued_;
  if (first->waiting.empty()) lines_.erase(first);
  return admitted;
}

// Notes what each line now waits for.
void Admission::review(Seconds now) {
  contested_ = Importance::low;
  for (Line& line : lines_) {
    const std::optional<Limit> limit = limit_reached(line.claim);
    if (limit != line.limit) {
      line.clock = line.waited({}, now);
      line.since = now;
      line.limit = limit;
    }
    if (limit && limit != Limit::group_cap && allocation_.needs_shared_pool(line.claim))
      contested_ = std::max(contested_, line.claim.importance);
  }
}

// Assumed: a flexible grant leaves an equal part of what is free to each request behind it.
Seat Admission::take(const Claim& claim, std::size_t others_in_line) {
  return allocation_.take(claim,
                          claim.importance < contested_ ? 0 : 1.0 / static_cast<double>(others_in_line + 1));
}

}  // namespace poolsim
