#pragma once

#include <vector>

#include "sim/sizing/attempt.hpp"

namespace poolsim::sizing {

// Other resource classes with which a rung of the ladder does the work on the first seed: those with the
// fewest changes first, and then those with the most to spare. A run that crashed is among them, to be
// reported.
std::vector<Attempt*> with_other_classes(const Attempt& stated, const Question& question, Tester& tester);

}  // namespace poolsim::sizing
