#include "models/pool/billing.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace poolsim {
namespace {

constexpr Seconds billing_year = 12 * billing_month;

}  // namespace

double hourly_price(double dwu, const Prices& prices) {
  return dwu / 100 * prices.per_100_dwu_hour;
}

double billed_terabytes(Bytes stored) {
  return std::max(1.0, std::ceil(stored / (1000 * gigabyte)));
}

BilledHours::BilledHours(Instant start) : into_hour_{std::fmod(time_of_day(start).value, one_hour.value)} {}

Seconds BilledHours::start_of_hour(Seconds at) const {
  return std::floor((at + into_hour_) / one_hour) * one_hour - into_hour_;
}

void BilledHours::use(Seconds from, Seconds to, int dwu) {
  if (to <= from || dwu == 0) return;
  Span span{start_of_hour(from), std::ceil((to + into_hour_) / one_hour) * one_hour - into_hour_, dwu};
  if (!spans_.empty() && spans_.back().to > span.from) {  // they share an hour, which goes to the higher
    Span& last = spans_.back();
    if (last.dwu >= dwu)
      span.from = last.to;
    else
      last.to = span.from;
    if (last.to <= last.from) spans_.pop_back();
  }
  if (span.to <= span.from) return;
  if (!spans_.empty() && spans_.back().dwu == dwu && spans_.back().to == span.from)
    spans_.back().to = span.to;
  else
    spans_.push_back(span);
}

std::map<int, double> BilledHours::hours_by_level() const {
  std::map<int, double> hours;
  for (const Span& span : spans_) hours[span.dwu] += std::round((span.to - span.from) / one_hour);
  return hours;
}

double BilledHours::mean_dwu(Seconds from, Seconds to) const {
  double mean = 0;
  for (const Span& span : spans_)
    mean += span.dwu * std::max(0.0, (std::min(to, span.to) - std::max(from, span.from)) / (to - from));
  return mean;
}

void Cycle::add(const std::optional<Interval>& every, const Calendar& calendar) {
  if (!every) return;
  add(every->months > 0 ? every->months * billing_month : every->time);
  if (calendar.weekdays != Calendar::all_week) add(7 * one_day);
  if (calendar.day_of_month) add(billing_month);
}

// Rhythms that meet less than once a year, as weeks and months do, go by the slower.
void Cycle::add(Seconds period) {
  const Seconds before = length_.value_or(one_hour), slower = std::max(before, period);
  length_ = slower;
  if (slower > billing_year) return;
  const Seconds common{static_cast<double>(std::lcm(std::llround(before.value), std::llround(period.value)))};
  if (common >= slower && common <= billing_year) length_ = common;
}

double repeated_dwu(std::span<const TimedAction> actions, PoolState state, Instant start, Seconds end,
                    Seconds period) {
  BilledHours hours(start);
  Seconds since;
  // The third lap only completes the last clock hour of the second.
  for (const double lap : {0, 1, 2}) {
    for (const auto& [at, action] : actions) {
      if (at >= end || (lap > 0 && at < end - period)) continue;
      hours.use(since, at + lap * period, state.billed_dwu());
      since = at + lap * period;
      state = state.after(action);
    }
  }
  hours.use(since, end + 2 * period, state.billed_dwu());
  return hours.mean_dwu(end, end + period);
}

double scheduled_dwu(std::span<const ScheduledAction> lines, Instant start, const ServiceLevel& level,
                     const OperationTimes& times) {
  Cycle cycle;
  for (const ScheduledAction& line : lines) cycle.add(line.every, line.calendar);
  // The first cycle may still show the starting level. Months differ, so a slow cycle is followed for years.
  const Seconds from = cycle.length().value_or(Seconds{});
  Seconds to = cycle.length() ? 2 * from : billing_month;
  if (from >= billing_month) to = from + std::ceil(4 * billing_year / from) * from;

  BilledHours hours(start);
  PoolState state{level, starts_paused(lines, start)};
  Seconds since, free_at;
  // An action just after `to` may still set the level of the last hour.
  for (Timetable timetable(lines, start, to + one_hour); const auto due = timetable.next();
       timetable.pass()) {
    const Seconds at = std::max(due->at, free_at);
    const PoolState next = state.after(due->line->action);
    hours.use(since, at, state.billed_dwu());
    free_at = at + times.between(state, next).value_or(Seconds{});
    since = at;
    state = next;
  }
  hours.use(since, to + one_hour, state.billed_dwu());
  return hours.mean_dwu(from, to);
}

}  // namespace poolsim
