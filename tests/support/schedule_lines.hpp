#pragma once

#include <string>

#include "models/pool/schedule.hpp"

namespace poolsim::test {

inline const PoolAction pausing{PoolAction::Kind::pause, {}}, resuming{PoolAction::Kind::resume, {}};

inline PoolAction scaling(const std::string& level) {
  return {PoolAction::Kind::scale, parse_service_level(level, {})};
}

inline ScheduledAction once(Seconds at, const PoolAction& action) {
  return {.first = at, .action = action};
}

// Bit 0 of `weekdays` is Monday.
inline ScheduledAction daily(double hour, const PoolAction& action, unsigned weekdays = Calendar::all_week) {
  return {.first = hour * one_hour,
          .every = Interval{.time = one_day},
          .calendar = {.weekdays = weekdays},
          .action = action};
}

inline Instant a_monday() {
  return *make_date({2024, 1, 1});
}

}  // namespace poolsim::test
