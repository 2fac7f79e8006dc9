#pragma once

#include "sim/scenario/scenario.hpp"

namespace poolsim {

// Moves `start` on by about `asked`, so that what the scenario does on certain days still happens. Lists the
// move, and returns it.
Interval move_clock(Scenario& scenario, Interval asked, Notes& notes);

}  // namespace poolsim
