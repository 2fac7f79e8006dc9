#include "sim/study/projected.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/scenario/limits.hpp"

namespace poolsim {
namespace {

bool names_weekdays(const Scenario& scenario) {
  const auto is_partial = [](const Calendar& calendar) { return calendar.weekdays != Calendar::all_week; };
  return std::ranges::any_of(scenario.schedule, is_partial, &ScheduledAction::calendar) ||
         std::ranges::any_of(scenario.workloads,
                             [&](const Workload& workload) { return is_partial(workload.timing.calendar); });
}

// The time of day stays, since `at` was read against it. So does the weekday, if anything depends on it.
Interval clock_shift(const Scenario& scenario, Interval asked) {
  if (!names_weekdays(scenario)) return {asked.months, std::round(asked.time / one_day) * one_day};
  const Seconds week = 7 * one_day;
  return {0,
          std::round((add_months(scenario.start, asked.months) + asked.time - scenario.start) / week) * week};
}

void grow_workload(Workload& workload, double years, Notes& notes) {
  Timing& timing = workload.timing;
  if (timing.growth_per_year == 0) return;
  const double factor = growth_factor(timing.growth_per_year, years);
  const std::string reason =
      fmt::format("growing by {} a year for {:.3g} years", format_share(timing.growth_per_year), years);
  const auto is_within = [&](double grown, double most, std::string_view what) {
    if (grown <= most) return true;
    notes.error(
        workload.where,
        fmt::format("workload '{}' would grow to more than {} {}", workload.name, format_count(most), what),
        "lower 'growth' or 'project'");
    return false;
  };
  constexpr double most_per_second = 1e6;  // as many as a scenario may state
  if (timing.rate_per_s && is_within(*timing.rate_per_s * factor, most_per_second, "arrivals a second")) {
    *timing.rate_per_s *= factor;
    notes.assume({workload.name, "rate", format_count(*timing.rate_per_s * one_hour.value) + "/h", reason});
  }
  if (timing.clients && is_within(*timing.clients * factor, reader::most_clients, "clients")) {
    timing.clients = std::max(1, static_cast<int>(std::lround(*timing.clients * factor)));
    notes.assume({workload.name, "clients", std::to_string(*timing.clients), reason});
  }
}

void list_unused_growth(const Scenario& scenario, Notes& notes) {
  for (const Workload& workload : scenario.workloads) {
    if (workload.timing.growth_per_year != 0)
      notes.assume({workload.name, "growth", "not used", "arrivals grow only by `project`"});
  }
  for (const TableDescription& table : scenario.tables) {
    if (table.growth && table.growth->value != 0)
      notes.assume({table.name.value, "growth", "only of its loads, day by day", "there is no `project`"});
  }
}

bool has_growth(const Scenario& scenario) {
  return std::ranges::any_of(scenario.tables,
                             [](const TableDescription& one) { return one.growth.has_value(); }) ||
         std::ranges::any_of(scenario.workloads,
                             [](const Workload& one) { return one.timing.growth_per_year != 0; });
}

}  // namespace

std::optional<Projection> project_scenario(Scenario& scenario, Notes& notes) {
  const Interval asked = scenario.project ? scenario.project->value : Interval{};
  const double years = asked.months / 12.0 + asked.time / growth_year;
  if (years <= 0) {
    list_unused_growth(scenario, notes);
    return std::nullopt;
  }
  constexpr int last_year = 9000;  // which leaves room for the longest run
  if (civil_date(scenario.start).year + years > last_year) {
    notes.error(scenario.project->where, fmt::format("'project' passes the year {}", last_year), "lower it");
    return std::nullopt;
  }
  const Projection projection{years, scenario.start, clock_shift(scenario, asked), scenario.project->where};
  scenario.start = projection.start();
  notes.assume({"scenario", "start", format_timestamp(scenario.start).substr(0, 16),
                names_weekdays(scenario) ? "`project` moves the clock, to the nearest same weekday"
                                         : "`project` moves the clock"});
  if (!has_growth(scenario))
    notes.assume({"scenario", "growth", "none", "nothing states one, so `project` moves only the dates"});
  for (Workload& workload : scenario.workloads) grow_workload(workload, years, notes);
  return projection;
}

}  // namespace poolsim
