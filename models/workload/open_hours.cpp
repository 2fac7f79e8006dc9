#include "models/workload/open_hours.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "models/catalog/projection.hpp"

namespace poolsim {

OpenHours::OpenHours(const Timing& timing, Instant start, Seconds end)
    : calendar_(timing.calendar),
      has_window_(timing.between),
      growth_per_s_(timing.rate_per_s ? std::log1p(timing.growth_per_year) / growth_year.value : 0),
      start_(start),
      end_(end) {
  const DailyWindow window = timing.between.value_or(DailyWindow{});
  opens_ = window.start - time_of_day(start);
  length_ = window.end - window.start + (window.end > window.start ? Seconds{} : one_day);
}

Seconds OpenHours::after(Seconds from, Seconds wait) const {
  if (growth_per_s_ == 0 && calendar_.weekdays == Calendar::all_week && !calendar_.day_of_month)
    return after_like_days(from, wait);
  for (double day = day_of(from); opens_ + day * one_day < end_; ++day) {
    const Seconds at = std::max(from, opens_ + day * one_day);
    const Seconds left = opens_ + day * one_day + length_ - at;
    if (left <= Seconds{} || !opens_on(day)) continue;
    const Seconds counted = grown(at, left);
    if (wait < counted) return at + length_of(at, wait);
    wait -= counted;
  }
  return {std::numeric_limits<double>::infinity()};
}

Seconds OpenHours::between(Seconds from, Seconds to) const {
  Seconds sum;
  for (double day = day_of(from); opens_ + day * one_day < to; ++day) {
    const Seconds at = std::max(from, opens_ + day * one_day);
    const Seconds left = std::min(to, opens_ + day * one_day + length_) - at;
    if (left > Seconds{} && opens_on(day)) sum += grown(at, left);
  }
  return sum;
}

double OpenHours::day_of(Seconds at) const {
  return std::floor((at - opens_) / one_day);
}

// Asked a moment after the opening, so that rounding cannot put midnight into the day before.
bool OpenHours::opens_on(double day) const {
  return calendar_.holds(start_ + (opens_ + day * one_day + Seconds{1e-3}));
}

Seconds OpenHours::grown(Seconds from, Seconds length) const {
  const double k = growth_per_s_;
  return k == 0 ? length : Seconds{std::exp(k * from.value) * std::expm1(k * length.value) / k};
}

// The inverse of `grown`.
Seconds OpenHours::length_of(Seconds from, Seconds wait) const {
  const double k = growth_per_s_;
  return k == 0 ? wait : Seconds{std::log1p(k * wait.value * std::exp(-k * from.value)) / k};
}

// When all days are alike, any number of them is passed in one division.
Seconds OpenHours::after_like_days(Seconds from, Seconds wait) const {
  if (!has_window_) return from + wait;
  const double days = day_of(from);
  const Seconds into_day = from - opens_ - days * one_day;
  if (into_day + wait < length_) return from + wait;
  const Seconds into_window = std::min(into_day, length_) + wait;
  const double windows = std::floor(into_window / length_);
  return std::max(from, opens_ + (days + windows) * one_day + (into_window - windows * length_));
}

}  // namespace poolsim
