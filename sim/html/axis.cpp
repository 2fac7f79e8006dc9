#include "sim/html/axis.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "models/core/distributions.hpp"
#include "models/core/text.hpp"
#include "sim/result/wording.hpp"

namespace poolsim::html {
namespace {

constexpr double most_ticks = 8;
constexpr auto round_seconds = std::to_array<double>(
    {0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1,  0.2,  0.5,  1,      2,      5,      10,    20,
     30,    60,    120,   300,  600,  1200, 1800, 3600, 7200, 10'800, 21'600, 43'200, 86'400});

// The least of 1, 2 or 5 times a power of ten that is no less.
double round_step(double least) {
  const double power = std::pow(10, std::floor(std::log10(least)));
  const double digit = least / power;
  return power * (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
}

double round_time_step(double least) {
  const auto* found = std::ranges::lower_bound(round_seconds, least);
  return found != round_seconds.end() ? *found : one_day.value * round_step(least / one_day.value);
}

std::string seconds_text(double seconds) {
  return format_time({seconds});
}

void add_tick(Axis& axis, double value, std::string text) {
  axis.ticks.push_back(value);
  axis.texts.push_back(std::move(text));
}

Axis stepped_axis(std::string title, double highest, double step, const TickText& text) {
  const int steps = static_cast<int>(std::max(1.0, std::ceil(highest / step)));
  Axis axis{.title = std::move(title), .to = steps * step};
  for (int i = 0; i <= steps; ++i) add_tick(axis, i * step, text(i * step));
  return axis;
}

// Of the round values in its range, every so many; or even steps, if the range is too narrow for three.
void add_log_ticks(Axis& axis, std::vector<double> round, const TickText& text) {
  std::erase_if(round, [&](double value) { return value < axis.from || value > axis.to; });
  if (round.size() < 3) {
    round.clear();
    const double step = round_step((axis.to - axis.from) / 5), first = std::ceil(axis.from / step);
    for (int i = 0; (first + i) * step <= axis.to; ++i) round.push_back((first + i) * step);
  }
  const auto stride =
      static_cast<std::size_t>(std::ceil(static_cast<double>(round.size()) / (most_ticks + 2)));
  for (std::size_t i = 0; i < round.size(); i += stride) add_tick(axis, round[i], text(round[i]));
}

Axis bare_log_axis(std::string title, double lowest, double highest) {
  lowest = std::max(lowest, 1e-3);
  highest = std::max(highest, lowest);
  const double room = std::max(1.15, std::pow(highest / lowest, 0.06));
  return {.title = std::move(title), .from = lowest / room, .to = highest * room, .is_log = true};
}

}  // namespace

Axis count_axis(std::string title, double highest, const TickText& text) {
  return stepped_axis(std::move(title), highest, round_step(std::max(1.0, highest / 4)), text);
}

Axis time_axis(std::string title, Seconds longest) {
  return stepped_axis(std::move(title), longest.value, round_time_step(longest.value / most_ticks),
                      seconds_text);
}

Axis log_axis(std::string title, double lowest, double highest, const TickText& text) {
  Axis axis = bare_log_axis(std::move(title), lowest, highest);
  std::vector round{round_step(axis.from)};
  while (round.back() < axis.to) round.push_back(round_step(1.5 * round.back()));
  add_log_ticks(axis, round, text);
  return axis;
}

Axis log_time_axis(std::string title, Seconds shortest, Seconds longest) {
  Axis axis = bare_log_axis(std::move(title), shortest.value, longest.value);
  std::vector round{round_time_step(axis.from)};
  while (round.back() < axis.to) round.push_back(round_time_step(1.9 * round.back()));
  add_log_ticks(axis, round, seconds_text);
  return axis;
}

Axis clock_axis(Instant from, Instant to) {
  Axis axis{.to = std::max(1.0, (to - from).value)};
  const Seconds step{round_time_step(std::max(1.0, axis.to / most_ticks))};
  const Instant midnight = start_of(Period::day, from);
  for (Instant at = midnight + std::ceil((from - midnight) / step) * step; (at - from).value <= axis.to;
       at = at + step) {
    const bool is_midnight = time_of_day(at) == Seconds{};
    add_tick(axis, (at - from).value,
             step > 10 * one_day ? format_date(at)
             : is_midnight && step > one_hour
                 ? weekday_text(days_since_monday(at)) + " " + format_date(at).substr(5)
                 : clock_text(time_of_day(at)));
  }
  return axis;
}

Axis distribution_axis() {
  Axis axis{.title = "Distribution", .from = 0.5, .to = distribution_count + 0.5};
  for (std::size_t d = 0; d <= distribution_count; d += 10) {
    const std::size_t number = std::max<std::size_t>(d, 1);
    add_tick(axis, static_cast<double>(number), std::to_string(number));
  }
  return axis;
}

}  // namespace poolsim::html
