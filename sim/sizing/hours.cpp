#include "sim/sizing/hours.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/result/wording.hpp"

namespace poolsim::sizing {
namespace {

constexpr std::size_t day_hours = 24, week_hours = 168;
constexpr Seconds one_week = 7 * one_day;

// Assumed: room before the first request, beyond the time that resuming or scaling takes.
constexpr Seconds spare_time = 10 * one_minute;

bool comes_weekly(const std::optional<Interval>& every, const Calendar& calendar) {
  return calendar.weekdays != Calendar::all_week || (every && every->months == 0 && every->time == one_week);
}

// Such as a monthly job, which falls on any day of the week.
bool wanders(const Timing& timing) {
  return timing.calendar.day_of_month ||
         (timing.every &&
          (timing.every->months > 0 || std::fmod(one_week.value, timing.every->time.value) != 0));
}

bool has_weekly_rhythm(const Scenario& scenario) {
  bool is_weekly = std::ranges::any_of(
      scenario.schedule, [](const ScheduledAction& line) { return comes_weekly(line.every, line.calendar); });
  for (const Workload& workload : scenario.workloads) {
    if (wanders(workload.timing)) return false;
    is_weekly = is_weekly || comes_weekly(workload.timing.every, workload.timing.calendar);
  }
  return is_weekly && scenario.duration >= one_week;
}

// Random arrivals may come in any of their hours, whatever one seed did.
bool expects_arrivals(const Workload& workload, Instant from, Seconds length) {
  const Timing& timing = workload.timing;
  if ((!timing.rate_per_s && !timing.clients) || timing.repeat) return false;
  return std::ranges::any_of(std::array{from, from + (length - Seconds{1})}, [&](Instant at) {
    return timing.calendar.holds(at) && (!timing.between || timing.between->holds(at));
  });
}

template <class Action>
void for_hours(std::vector<UsualHour>& hours, Instant from, Instant to, Action action) {
  for (Instant at{std::floor(from.seconds / one_hour.value) * one_hour.value}; at < to; at = at + one_hour)
    action(hours[hour_of(at, hours.size())]);
}

std::string level_name(int dwu) {
  return ServiceLevel{.dwu = dwu}.name();
}

int before(const HourlyDwu& dwu, std::size_t hour) {
  return dwu[(hour + dwu.size() - 1) % dwu.size()];
}

// "19:00-07:00" if the hours at that level are one spell of each day; else "130 h a week".
std::string spell_words(const HourlyDwu& dwu, int level) {
  std::vector<std::size_t> starts;
  for (std::size_t hour = 0; hour < dwu.size(); ++hour) {
    if (dwu[hour] == level && before(dwu, hour) != level) starts.push_back(hour);
  }
  const auto count = static_cast<std::size_t>(std::ranges::count(dwu, level));
  if (dwu.size() == day_hours && starts.size() == 1)
    return fmt::format("{:02}:00-{:02}:00", starts.front(), (starts.front() + count) % day_hours);
  return fmt::format("{} h a {}", count, dwu.size() == day_hours ? "day" : "week");
}

}  // namespace

std::size_t hour_of(Instant at, std::size_t hours) {
  return static_cast<std::size_t>((at - start_of(Period::week, at)) / one_hour) % hours;
}

std::vector<UsualHour> usual_hours(std::span<const Moment> timeline, const Scenario& scenario) {
  std::vector<UsualHour> hours(has_weekly_rhythm(scenario) ? week_hours : day_hours);
  const Seconds lead = spare_time + Seconds{std::max(scenario.profile.resume_s, scenario.profile.scale_s)};
  for (const Moment& moment : timeline) {
    if (moment.is_paused) continue;
    const Instant from = scenario.start + moment.start, to = from + moment.length;
    for_hours(hours, from, to, [&](UsualHour& hour) {
      hour.is_paused = false;
      hour.cpu_pct = std::max(hour.cpu_pct, moment.cpu_pct);
    });
    const bool is_busy = moment.is_busy || std::ranges::any_of(scenario.workloads, [&](const Workload& each) {
                           return expects_arrivals(each, from, moment.length);
                         });
    if (is_busy) for_hours(hours, from + -1 * lead, to, [](UsualHour& hour) { hour.is_busy = true; });
  }
  return hours;
}

std::string schedule_yaml(const HourlyDwu& dwu) {
  std::set<int> levels(dwu.begin(), dwu.end());
  levels.erase(0);
  std::map<std::pair<std::size_t, std::string>, std::vector<std::string>> days;  // by hour and action
  for (std::size_t hour = 0; hour < dwu.size(); ++hour) {
    if (dwu[hour] == before(dwu, hour)) continue;
    std::vector<std::string> action;
    if (dwu[hour] == 0) action.emplace_back("action: pause");
    if (before(dwu, hour) == 0) action.emplace_back("action: resume");
    if (dwu[hour] > 0 && levels.size() > 1) action.push_back("level: " + level_name(dwu[hour]));
    days[{hour % day_hours, join(action, ", ")}].push_back(
        lower(weekday_text(static_cast<int>(hour / day_hours))));
  }
  std::vector<std::string> lines;
  for (const auto& [line, names] : days) {
    const bool is_daily = names.size() == dwu.size() / day_hours;
    lines.push_back(fmt::format(R"({{at: "{:02}:00", {}, {}}})", line.first,
                                is_daily ? "every: 1d" : "days: [" + join(names, ", ") + "]", line.second));
  }
  return "[" + join(lines, ", ") + "]";
}

std::string schedule_words(const HourlyDwu& dwu) {
  std::set<int> levels(dwu.begin(), dwu.end());
  const bool pauses = levels.erase(0) > 0;
  std::vector<std::string> parts;
  if (const int low = *levels.begin(); levels.size() > 1)
    parts.push_back(level_name(low) + " " + spell_words(dwu, low));
  if (pauses) parts.push_back("paused " + spell_words(dwu, 0));
  return join(parts, ", ");
}

}  // namespace poolsim::sizing
