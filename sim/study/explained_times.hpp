#pragma once

#include <span>

#include "sim/runtime/simulation.hpp"

namespace poolsim {

// Fills in the requests, the time and its doubt, from a run of `entries` in a row.
void add_times(Explanation& explanation, const Outcome& outcome, std::span<const Entry> entries,
               const Profile& profile);

}  // namespace poolsim
