#pragma once

#include <span>
#include <vector>

#include "models/pool/workload_group.hpp"

namespace poolsim {

// A group's bounds on a busy CPU, as shares of it.
struct CpuBounds {
  double least = 0, most = 1;
};

// The resource classes count as one group, the first.
constexpr std::size_t cpu_group_of(GroupId group) {
  return is_system_group(group) ? 0 : group - resource_class_count + 1;
}

std::vector<CpuBounds> cpu_bounds(std::span<const EffectiveGroup> groups);  // by `cpu_group_of`

// One group's jobs on one CPU.
struct CpuDemand {
  CpuBounds bounds;
  double weight = 0;  // their sum
  double wanted = 0;  // the cores that they could use
  double served = 0;
  bool is_settled = false;
};

// Sets `served`: in proportion to weight, but at least a group's reservation, and above its cap only where no
// other group wants the cores.
void share_cpu(double cores, std::span<CpuDemand> demands);

}  // namespace poolsim
