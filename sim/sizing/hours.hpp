#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "sim/sizing/attempt.hpp"

namespace poolsim::sizing {

// The pool is billed by the clock hour, so schedules are made of those: the 24 of a day from midnight, or the
// 168 of a week from Monday.

// One such hour, over all its turns in a run.
struct UsualHour {
  bool is_busy = false;   // work runs in it, or is about to
  bool is_paused = true;  // by the scenario's own schedule
  double cpu_pct = 0;     // the highest
};

std::vector<UsualHour> usual_hours(std::span<const Moment> timeline, const Scenario& scenario);

std::size_t hour_of(Instant at, std::size_t hours);

using HourlyDwu = std::vector<int>;  // 0 while paused

std::string schedule_yaml(const HourlyDwu& dwu);   // a value for pool.schedule
std::string schedule_words(const HourlyDwu& dwu);  // "paused 19:00-07:00"

}  // namespace poolsim::sizing
