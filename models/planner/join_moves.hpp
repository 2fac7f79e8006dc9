#pragma once

#include "models/planner/options.hpp"

namespace poolsim {

// Offers to `result` every way of bringing the two sides together: in place, or by a broadcast, shuffles or
// a trim. `result.believed` must already describe the join's output.
void offer_joins(const Options& left, const Options& right, const LocalJoin& join, Options& result);

}  // namespace poolsim
