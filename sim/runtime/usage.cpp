#include "sim/runtime/usage.hpp"

#include <algorithm>
#include <utility>

namespace poolsim {

Usage::Usage(std::optional<int> max_connections, std::function<CpuReading()> read_cpu)
    : max_connections_(max_connections), read_cpu_(std::move(read_cpu)) {}

void Usage::classified(const Classification& classification, const WorkloadManagement& management,
                       bool governed) {
  const Classifier* classifier = classification.classifier;
  auto known = std::ranges::find_if(destinations_, [&](const Destination& each) {
    return each.group == classification.group && each.placement.importance == classification.importance &&
           (classifier != nullptr ? each.placement.classifier == classifier->name.value
                                  : each.placement.classifier.empty());
  });
  if (known == destinations_.end())
    known = destinations_.insert(known, {classification.group, management.placement(classification)});
  if (governed) ++known->governed;
}

void Usage::count_present(int sign) {
  if (sign < 0 && present_ == max_connections_) at_connection_limit_.end(read_cpu_());
  present_ += sign;
  if (sign > 0 && present_ == max_connections_) at_connection_limit_.begin(read_cpu_());
}

void Usage::count_running(int sign) {
  running_ += sign;
  peak_running_ = std::max(peak_running_, running_);
}

void Usage::granted(int dwu, double pct) {
  double& largest = largest_grant_pct_[dwu];
  largest = std::max(largest, pct);
}

void Usage::join_queue() {
  if (++queued_ == 1) in_queue_.begin(read_cpu_());
}

void Usage::leave_queue(const TimeByLimit& times) {
  if (--queued_ == 0) in_queue_.end(read_cpu_());
  constexpr std::array by_limit{&WaitCauses::group_cap, &WaitCauses::query_limit,  &WaitCauses::slots,
                                &WaitCauses::memory,    &WaitCauses::reservations, &WaitCauses::importance};
  for (std::size_t i = 0; i < limit_count; ++i) waited_for_.*by_limit[i] += times[i];
}

void Usage::report(WorkloadResult& result) const {
  result.peak_running = peak_running_;
  const Seconds connections = result.waited_for.connections;
  result.waited_for = waited_for_;
  result.waited_for.connections = connections;
  const WaitConditions in_queue = result.waited_for.in_queue = in_queue_.conditions();
  result.waited_for.at_connection_limit = at_connection_limit_.conditions();
  for (const auto& [dwu, pct] : largest_grant_pct_) {
    if (in_queue.dwu == 0 || in_queue.dwu == dwu)
      result.waited_for.largest_grant_pct = std::max(result.waited_for.largest_grant_pct, pct);
  }
  if (destinations_.empty()) return;
  const Destination& usual = *std::ranges::max_element(destinations_, {}, &Destination::governed);
  result.placement = usual.placement;
  if (is_system_group(usual.group)) result.resource_class = static_cast<ResourceClass>(usual.group);
}

}  // namespace poolsim
