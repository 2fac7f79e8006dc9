#include "sim/study/projected.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/scenario/limits.hpp"
#include "sim/study/moved_clock.hpp"

namespace poolsim {
namespace {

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
    if (timing.replay) timing.replay->scale = factor;
    notes.assume({workload.name, "rate", format_count(*timing.rate_per_s * one_hour.value) + "/h", reason});
  }
  if (timing.clients && is_within(*timing.clients * factor, reader::most_clients, "clients")) {
    timing.clients = std::max(1, static_cast<int>(std::lround(*timing.clients * factor)));
    notes.assume({workload.name, "clients", std::to_string(*timing.clients), reason});
  }
}

void list_unused_growth(const Scenario& scenario, Notes& notes) {
  for (const Workload& workload : scenario.workloads) {
    if (workload.timing.growth_per_year == 0) continue;
    if (workload.timing.replay)
      notes.assume({workload.name, "growth", "not used", "a timed log grows only by `project`"});
    else if (workload.timing.rate_per_s)
      notes.assume({workload.name, "growth", "only during the run", "there is no `project`"});
    else
      notes.assume({workload.name, "growth", "not used", "clients grow only by `project`"});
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
  Projection projection{.years = years, .described = scenario.start, .where = scenario.project->where};
  projection.shift = move_clock(scenario, asked, notes);
  if (!has_growth(scenario))
    notes.assume({"scenario", "growth", "none", "nothing states one, so `project` moves only the dates"});
  for (Workload& workload : scenario.workloads) grow_workload(workload, years, notes);
  return projection;
}

}  // namespace poolsim
