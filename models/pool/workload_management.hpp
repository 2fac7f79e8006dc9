#pragma once

#include "models/pool/management.hpp"

namespace poolsim {

// The pool's workload groups, classifiers and role members.
class WorkloadManagement {};

}  // namespace poolsim
