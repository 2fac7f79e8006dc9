#pragma once

#include <vector>

#include "models/cost/profile.hpp"
#include "models/query/expression.hpp"

namespace poolsim {

// The CPU time to work out these expressions for one row, in batch mode.
double expression_ns(const std::vector<ExprPtr>& expressions, const Profile& profile);

}  // namespace poolsim
