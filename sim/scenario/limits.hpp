#pragma once

#include "models/core/units.hpp"

namespace poolsim::reader {

// Our own limits on what a scenario may ask for, far above real use.
inline constexpr double most_rows = 1e15;  // still exact in a double
inline constexpr double most_files = 1e9;
inline constexpr double most_clients = 100'000;
inline constexpr double most_scheduled_actions = 1e6;
inline constexpr Seconds longest_run = 36'500 * one_day;

}  // namespace poolsim::reader
