#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/findings/rules.hpp"
#include "sim/result/wording.hpp"

namespace poolsim {
namespace {

// All assumed. The shares are of the bill for compute.
constexpr Seconds shortest_judged_run = one_day;
constexpr std::size_t shortest_pause_hours = 3;  // a shorter one is not worth the cold cache
constexpr double flagged_saving = 0.25, warning_saving = 0.5;

constexpr std::size_t hours_a_day = 24, hours_a_week = 168;
constexpr double hours_a_month = 730;

// One hour of the day or of the week, over all its turns that lie wholly within the run.
struct ClockHour {
  int turns = 0, billed = 0, empty = 0;

  bool is_quiet() const { return turns > 0 && billed == empty; }
};

// A run of less than a week can speak only for the hours of the day.
std::vector<ClockHour> fold_hours(const Result& result) {
  const PoolResult& pool = result.pool;
  std::vector<ClockHour> hours(pool.simulated >= 7 * one_day ? hours_a_week : hours_a_day);
  const Seconds into_week = result.start - start_of(Period::week, result.start);
  const auto end = static_cast<std::size_t>((into_week + pool.simulated) / one_hour);
  for (auto hour = static_cast<std::size_t>(std::ceil(into_week / one_hour)); hour < end; ++hour)
    ++hours[hour % hours.size()].turns;
  for (std::size_t hour = 0; hour < hours_a_week; ++hour) {
    hours[hour % hours.size()].billed += pool.bill.week.at(hour).billed;
    hours[hour % hours.size()].empty += pool.bill.week.at(hour).empty;
  }
  return hours;
}

// Its last hour saves nothing: the pool resumes in it, to be ready for the next.
struct QuietSpell {
  std::size_t first_hour = 0, last_hour = 0;
  int saved_hours = 0;
};

// Those worth a pause, and those that are paused already.
std::vector<QuietSpell> quiet_spells(const std::vector<ClockHour>& hours) {
  const auto at = [&](std::size_t hour) -> const ClockHour& { return hours[hour % hours.size()]; };
  std::vector<QuietSpell> spells;
  for (std::size_t busy = 0; busy < hours.size(); ++busy) {
    if (at(busy).is_quiet()) continue;
    std::size_t length = 0;
    int empty = 0;
    bool is_paused = false;
    for (; at(busy + 1 + length).is_quiet(); ++length) {
      empty += at(busy + 1 + length).empty;
      is_paused = is_paused || at(busy + 1 + length).billed == 0;
    }
    if (length < shortest_pause_hours && !is_paused) continue;
    spells.push_back(
        {(busy + 1) % hours.size(), (busy + length) % hours.size(), empty - at(busy + length).empty});
  }
  return spells;
}

// One line for each time of day, with the days on which it acts.
void add_schedule_lines(const std::vector<QuietSpell>& spells, bool resumes, bool is_weekly,
                        std::vector<std::string>& lines) {
  std::map<std::size_t, std::vector<int>> days_by_hour;
  for (const QuietSpell& spell : spells) {
    const std::size_t hour = resumes ? spell.last_hour : spell.first_hour;
    days_by_hour[hour % hours_a_day].push_back(static_cast<int>(hour / hours_a_day));
  }
  for (auto& [hour, days] : days_by_hour) {
    std::ranges::sort(days);
    std::vector<std::string> names;
    for (const int day : days) names.push_back(lower(weekday_text(day)));
    lines.push_back(
        fmt::format(R"({{at: "{:02}:{}", {}, action: {}}})", hour, resumes ? "30" : "00",
                    is_weekly && days.size() < 7 ? "days: [" + join(names, ", ") + "]" : "every: 1d",
                    resumes ? "resume" : "pause"));
  }
}

}  // namespace

void add_idle_finding(const Result& result, Findings& findings) {
  const PoolResult& pool = result.pool;
  const Bill& bill = pool.bill;
  if (pool.simulated < shortest_judged_run || bill.empty_hours_cost <= 0) return;
  const std::vector<ClockHour> hours = fold_hours(result);
  const std::vector<QuietSpell> spells = quiet_spells(hours);
  double saved_hours = 0, billed_hours = 0;
  for (const QuietSpell& spell : spells) saved_hours += spell.saved_hours;
  for (const auto& [dwu, count] : bill.hours_by_level) billed_hours += count;
  const double saving = saved_hours * bill.empty_hours_cost / bill.empty_hours;
  if (saving < flagged_saving * bill.compute) return;

  std::vector<std::string> lines;
  for (const bool resumes : {false, true})
    add_schedule_lines(spells, resumes, hours.size() == hours_a_week, lines);
  findings.push_back(
      {.code = "idle-pool",
       .severity = saving >= warning_saving * bill.compute ? Severity::warning : Severity::info,
       .object = "pool",
       .message =
           fmt::format("{:.0f} of its {:.0f} billed hours see no request, and cost {}. Regular pauses would "
                       "save {:.0f} of them: {} of the compute, or about {} a month.",
                       bill.empty_hours, billed_hours, dollars_text(bill.empty_hours_cost), saved_hours,
                       format_share(saving / bill.compute),
                       dollars_text(saving * hours_a_month / (pool.simulated / one_hour))),
       .fix = fmt::format(
           "{} pool.schedule: [{}]. Queries fail while it is paused, and meet a cold cache afterwards.",
           bill.paused > Seconds{} ? "In place of its pauses, put these in" : "Put these in",
           join(lines, ", "))});
}

}  // namespace poolsim
