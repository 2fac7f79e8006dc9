#pragma once

#include "sim/sizing/limit.hpp"

namespace poolsim::sizing {

// Where the time of a missed target's work goes, or why that work fails: a cause, a sentence and a fix.
Limit why_missed(const Target& target, bool is_by_losses, const Attempt& attempt, const Scenario& scenario);

}  // namespace poolsim::sizing
