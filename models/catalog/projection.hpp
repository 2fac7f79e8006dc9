#pragma once

#include <cmath>

#include "models/core/calendar.hpp"
#include "models/core/source.hpp"

namespace poolsim {

inline constexpr Seconds growth_year = 365 * one_day;
inline constexpr double most_grown_rows = 1e15;  // as many as a scenario may state

// `rate` is a year's: 0.3 is 30 %.
inline double growth_factor(double rate, double years) {
  return std::pow(1 + rate, years);
}

// `project`: how far the run lies beyond the time that the scenario describes.
struct Projection {
  double years = 0;  // of growth
  Instant described;
  Interval shift;  // of the clock and of dates
  Position where;

  Instant moved(Instant at) const { return add_months(at, shift.months) + shift.time; }
  Instant start() const { return moved(described); }
};

}  // namespace poolsim
