#pragma once

#include "sim/result/result.hpp"

namespace poolsim {

// Gives each statement the outline of its requests. One that never ran is timed at the pool's first level.
void outline_plans(Result& result, const Profile& profile);

}  // namespace poolsim
