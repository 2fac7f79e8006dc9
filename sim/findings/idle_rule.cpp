#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/pool/billing.hpp"
#include "sim/findings/rules.hpp"
#include "sim/result/wording.hpp"

namespace poolsim {
namespace {

// All assumed. The shares are of the bill for compute.
constexpr Seconds shortest_judged_run = 8 * one_hour;
constexpr std::size_t shortest_pause_hours = 3;  // a shorter one is not worth the cold cache
constexpr double flagged_saving = 0.25, warning_saving = 0.5;
constexpr int long_spell_hours = 8;

constexpr std::size_t hours_a_day = 24, hours_a_week = 168;
constexpr double hours_a_month = billing_month / one_hour;

// One hour of the day or of the week, over all its turns that lie wholly within the run.
struct ClockHour {
  int turns = 0, billed = 0, empty = 0;
  bool is_seen = true;  // if not, the counts are those of the same hour on other days

  bool is_quiet() const { return turns > 0 && billed == empty; }
};

std::vector<ClockHour> fold_hours(const Result& result, std::size_t period) {
  const PoolResult& pool = result.pool;
  std::vector<ClockHour> hours(period);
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

// Only a weekly rhythm tells one day from another: a monthly job falls on any.
std::vector<ClockHour> usual_hours(const Result& result) {
  std::vector<ClockHour> day = fold_hours(result, hours_a_day);
  if (!result.pool.bill.has_weekly_rhythm) return day;
  std::vector<ClockHour> week = fold_hours(result, hours_a_week);
  for (std::size_t hour = 0; hour < hours_a_week; ++hour) {
    if (week[hour].turns > 0) continue;
    week[hour] = day[hour % hours_a_day];
    week[hour].is_seen = false;
  }
  return week;
}

// Its last hour saves nothing: the pool resumes in it, to be ready for the next.
struct QuietSpell {
  std::size_t first_hour = 0, last_hour = 0;
  int saved_hours = 0;      // in the run
  double saved_a_turn = 0;  // in a day, or a week
};

// Those worth a pause, and those that are paused already.
std::vector<QuietSpell> quiet_spells(const std::vector<ClockHour>& hours) {
  const auto at = [&](std::size_t hour) -> const ClockHour& { return hours[hour % hours.size()]; };
  std::vector<QuietSpell> spells;
  for (std::size_t busy = 0; busy < hours.size(); ++busy) {
    if (at(busy).is_quiet()) continue;
    std::size_t length = 0;
    bool is_paused = false;
    for (; at(busy + 1 + length).is_quiet(); ++length)
      is_paused = is_paused || at(busy + 1 + length).billed == 0;
    if (length < shortest_pause_hours && !is_paused) continue;
    QuietSpell& spell =
        spells.emplace_back(QuietSpell{(busy + 1) % hours.size(), (busy + length) % hours.size()});
    for (std::size_t hour = busy + 1; hour < busy + length; ++hour) {
      if (at(hour).is_seen) spell.saved_hours += at(hour).empty;
      spell.saved_a_turn += static_cast<double>(at(hour).empty) / at(hour).turns;
    }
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

std::string describe_schedule(const std::vector<QuietSpell>& spells, bool is_weekly, const Bill& bill) {
  std::vector<std::string> lines;
  for (const bool resumes : {false, true}) add_schedule_lines(spells, resumes, is_weekly, lines);
  return fmt::format(
      "{} pool.schedule: [{}]. Queries fail while it is paused, and meet a cold cache afterwards, so allow "
      "for any work that this run did not see.",
      bill.paused > Seconds{} ? "In place of its pauses, put these in" : "Put these in", join(lines, ", "));
}

// Many a scenario leaves out the day's work, to study the night's.
bool is_about_the_bill(const Result& result) {
  return result.pool.simulated >= one_day &&
         (result.pool.bill.has_working_hours ||
          std::ranges::count(result.targets, Measure::cost_per_month, &TargetResult::measure) > 0);
}

bool is_plainly_idle(const Bill& bill, double billed_hours) {
  const int longest = bill.longest_empty_hours;
  return (bill.empty_hours > billed_hours / 2 && longest >= static_cast<int>(shortest_pause_hours)) ||
         (longest >= long_spell_hours && longest >= flagged_saving * billed_hours);
}

}  // namespace

void add_idle_finding(const Result& result, Findings& findings) {
  const Bill& bill = result.pool.bill;
  if (result.pool.simulated < shortest_judged_run || bill.empty_hours_cost <= 0) return;
  const std::vector<ClockHour> hours = usual_hours(result);
  const std::vector<QuietSpell> spells = quiet_spells(hours);
  double saved_hours = 0, saved_share = 0, billed_hours = 0;
  for (const QuietSpell& spell : spells) {
    saved_hours += spell.saved_hours;
    saved_share += spell.saved_a_turn / static_cast<double>(hours.size());
  }
  for (const auto& [dwu, count] : bill.hours_by_level) billed_hours += count;
  const double price = bill.empty_hours_cost / bill.empty_hours, saving = saved_hours * price / bill.compute;

  Finding finding{
      .code = "idle-pool",
      .severity = Severity::info,
      .object = "pool",
      .message = fmt::format("{:.0f} of its {:.0f} billed hours see no request, and cost {}. ",
                             bill.empty_hours, billed_hours, dollars_text(bill.empty_hours_cost))};
  if (saving >= flagged_saving) {
    if (saving >= warning_saving && is_about_the_bill(result)) finding.severity = Severity::warning;
    finding.message +=
        fmt::format("Regular pauses would save {:.0f} of them: {} of the compute, or about {} a month.",
                    saved_hours, format_share(saving), dollars_text(saved_share * hours_a_month * price));
    finding.fix = describe_schedule(spells, hours.size() == hours_a_week, bill);
  } else if (is_plainly_idle(bill, billed_hours)) {
    finding.message += fmt::format("The longest spell lasts {} hours.", bill.longest_empty_hours);
    finding.fix =
        "Pause the pool when its work is done, with a `pause` step or pool.schedule, and resume it before "
        "the next.";
  } else {
    return;
  }
  findings.push_back(std::move(finding));
}

}  // namespace poolsim
