#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "sim/runtime/simulation.hpp"

namespace poolsim {

// A workload's arrivals in progress, at the end of each point of the timeline.
struct Backlog {
  Instant start;
  std::span<const TimelinePoint> points;
  std::span<const std::int64_t> sizes;
};

// Why a workload shows that the pool cannot keep up; empty if it does not.
std::string sign_of_overload(const Workload& workload, const WorkloadResult& result, const Backlog& backlog);

// An overloaded run meets no target: its times and failures depend on how long it is, and its bill is that of
// a pool which does not do the work.
void fail_targets(Outcome& outcome);

}  // namespace poolsim
