#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "sim/runtime/simulation.hpp"

namespace poolsim {

// Why a workload shows that the pool cannot keep up; empty if it does not. `backlog`: its arrivals in
// progress, at even intervals up to the run's end.
std::string sign_of_overload(const Workload& workload, const WorkloadResult& result,
                             std::span<const std::int64_t> backlog);

// The times of an overloaded run depend on how long it is, so they meet no target.
void fail_time_targets(Outcome& outcome);

}  // namespace poolsim
