#include "sim/runtime/usage.hpp"

#include <algorithm>

namespace poolsim {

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

void Usage::count_running(int sign) {
  running_ += sign;
  peak_running_ = std::max(peak_running_, running_);
}

void Usage::queued_for(const TimeByLimit& times) {
  constexpr std::array by_limit{&WaitCauses::group_cap, &WaitCauses::query_limit,  &WaitCauses::slots,
                                &WaitCauses::memory,    &WaitCauses::reservations, &WaitCauses::importance};
  for (std::size_t i = 0; i < limit_count; ++i) waited_for_.*by_limit[i] += times[i];
}

void Usage::report(WorkloadResult& result) const {
  result.peak_running = peak_running_;
  const Seconds connections = result.waited_for.connections;
  result.waited_for = waited_for_;
  result.waited_for.connections = connections;
  if (destinations_.empty()) return;
  const Destination& usual = *std::ranges::max_element(destinations_, {}, &Destination::governed);
  result.placement = usual.placement;
  if (is_system_group(usual.group)) result.resource_class = static_cast<ResourceClass>(usual.group);
}

}  // namespace poolsim
