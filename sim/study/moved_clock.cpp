#include "sim/study/moved_clock.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>

namespace poolsim {
namespace {

constexpr Seconds whole_week = 7 * one_day, mean_month = 365.25 / 12 * one_day;

// `visit` takes each workload's Timing and each line of the schedule.
void for_each_timing(Scenario& scenario, const auto& visit) {
  for (Workload& workload : scenario.workloads) visit(workload.timing);
  for (ScheduledAction& line : scenario.schedule) visit(line);
}

const char* weekday_name(Instant at) {
  constexpr std::array names{"Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"};
  return names.at(static_cast<std::size_t>(days_since_monday(at)));
}

// The reader put the first tick of `every: 2w` or `3mo` on a day of its calendar. If that was the nth such
// day of the run, it still is.
Seconds onto_its_day(Seconds first, const Calendar& calendar, Instant from, Instant to) {
  Seconds at{std::fmod(first.value, one_day.value)};
  int passed = 0;
  for (Seconds day = at; day < first - one_hour; day += one_day) passed += calendar.holds(from + day) ? 1 : 0;
  while (!calendar.holds(to + at) || passed-- > 0) at += one_day;
  return at;
}

}  // namespace

// The time of day stays, since `at` was read against it.
Interval move_clock(Scenario& scenario, Interval asked, Notes& notes) {
  bool is_weekly = false, is_monthly = false;
  for_each_timing(scenario, [&](const auto& timing) {
    is_weekly = is_weekly || timing.calendar.weekdays != Calendar::all_week;
    is_monthly = is_monthly || timing.calendar.day_of_month || (timing.every && timing.every->months > 0);
  });
  // A timed log has its weekdays too.
  for (const Workload& workload : scenario.workloads) is_weekly = is_weekly || workload.timing.replay;
  const Instant from = scenario.start;
  const bool opens_month = civil_date(from).day == 1 && scenario.duration >= whole_week && asked.months > 0;

  Interval shift{asked.months, std::round(asked.time / one_day) * one_day};
  std::string how;
  if (is_monthly || (is_weekly && opens_month)) {
    shift = {.months = asked.months + static_cast<int>(std::lround(asked.time / mean_month))};
    how = " by whole months, to keep the day of the month";
  } else if (is_weekly) {
    shift = {0, std::round((add_months(from, asked.months) + asked.time - from) / whole_week) * whole_week};
    how = " by whole weeks, to keep the weekday";
  }
  const Instant to = scenario.start = add_months(from, shift.months) + shift.time;
  if (is_weekly && days_since_monday(to) != days_since_monday(from))
    how += fmt::format("; it starts on a {}, not a {}", weekday_name(to), weekday_name(from));
  if (!how.empty() && civil_date(to).day != civil_date(from).day)
    how +=
        fmt::format("; it starts on day {} of the month, not {}", civil_date(to).day, civil_date(from).day);
  notes.assume({"scenario", "start", format_timestamp(to).substr(0, 16), "`project` moves the clock" + how});

  for_each_timing(scenario, [&](auto& timing) {
    if (!timing.every || !timing.calendar.holds(from + timing.first)) return;
    const bool is_sparse =
        timing.every->months > 0 || std::fmod(timing.every->time.value, whole_week.value) == 0;
    if (is_sparse) timing.first = onto_its_day(timing.first, timing.calendar, from, to);
  });
  return shift;
}

}  // namespace poolsim
