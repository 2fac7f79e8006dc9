#pragma once

#include <functional>
#include <string>
#include <vector>

#include "models/core/calendar.hpp"

namespace poolsim::html {

struct Axis {
  std::string title;
  double from = 0, to = 1;  // from the left, or from the bottom
  bool is_log = false;
  std::vector<double> ticks;
  std::vector<std::string> texts;  // one for each tick
};

using TickText = std::function<std::string(double)>;

// From zero to a round value at or above `highest`.
Axis count_axis(std::string title, double highest, const TickText& text);
Axis time_axis(std::string title, Seconds longest);

// With some room about the values, which are positive.
Axis log_axis(std::string title, double lowest, double highest, const TickText& text);
Axis log_time_axis(std::string title, Seconds shortest, Seconds longest);

Axis clock_axis(Instant from, Instant to);  // its values are seconds after `from`
Axis distribution_axis();                   // distribution d, from 1, spans d - 0.5 to d + 0.5

}  // namespace poolsim::html
