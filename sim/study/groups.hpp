#pragma once

#include "models/core/diagnostics.hpp"
#include "models/pool/workload_management.hpp"
#include "models/workload/workload.hpp"

namespace poolsim {

// What is guessed about the groups, and what the scenario says of its users to no effect.
void list_group_assumptions(const WorkloadManagement& management, const std::vector<Workload>& workloads,
                            const ServiceLevel& level, Notes& notes);

}  // namespace poolsim
