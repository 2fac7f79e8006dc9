#pragma once

#include "models/pool/management.hpp"
#include "models/pool/workload_group.hpp"

namespace poolsim {

// `group` with the options of `definition`, where other groups reserve `others_pct`. Throws ManagementError.
WorkloadGroup with_options(WorkloadGroup group, const GroupDefinition& definition, double others_pct);

}  // namespace poolsim
