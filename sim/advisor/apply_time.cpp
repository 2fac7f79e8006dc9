#include "sim/advisor/apply_time.hpp"

#include <nlohmann/json.hpp>

#include "sim/report/json_values.hpp"
#include "sim/study/runner.hpp"

namespace poolsim::advisor {
namespace {

using trials::Json;

// The other workloads stay in the scenario, since guesses about the data rest on their SQL, but never begin.
std::string simulate_last_workload(const StudyInput& input) {
  constexpr Seconds never = 1e5 * one_day;
  Prepared prepared(input);
  Simulation simulation = prepared.simulation();
  const std::size_t last = simulation.workloads.size() - 1;
  for (std::size_t w = 0; w < last; ++w) simulation.workloads[w].timing = {.first = never};
  simulation.stop_after = {last, simulation.workloads[last].entries.size() - 1};
  simulation.targets.clear();
  simulation.schedule.clear();
  simulation.duration.reset();
  const Outcome outcome = simulate(simulation);
  Json times = Json::array();
  for (const StatementResult& step : outcome.workloads[last].statements) {
    times.push_back(step.times.latency    ? Json(step.times.latency->mean.value)
                    : step.errors.empty() ? Json("it did not end")
                                          : Json(step.errors.begin()->first));
  }
  return one_line(times);
}

}  // namespace

ApplyTime time_migration(const Migration& migration, const StudyInput& input) {
  if (migration.tables.empty()) return {.all = Seconds{}};
  Json steps = Json::array();
  std::vector<std::optional<TableId>> subjects;
  const auto add = [&](const std::string& sql, std::optional<TableId> table) {
    if (sql.empty()) return;
    steps.push_back({{"sql", sql}});
    subjects.push_back(table);
  };
  add(migration.drop_views, std::nullopt);
  for (const auto& [id, sql] : migration.tables) add(sql, id);
  add(migration.create_views, std::nullopt);
  const Json workload{
      {"resource_class", to_string(applying_class)}, {"on_failure", "continue"}, {"steps", steps}};
  StudyInput applying{.scenario = input.scenario, .backend = input.backend};
  applying.scenario.settings.push_back("workloads.poolsim_apply=" + one_line(workload));
  const Finished finished = run_apart({[&] { return simulate_last_workload(applying); }}, 1).front();
  if (finished.state == Finished::State::refused) return {.error = finished.text};
  ApplyTime time{.all = Seconds{}};
  const Json times = Json::parse(finished.answer());
  for (std::size_t s = 0; s < subjects.size(); ++s) {
    if (times[s].is_string()) {
      time.all.reset();
      time.error = times[s].get<std::string>();
      continue;
    }
    const Seconds taken{times[s].get<double>()};
    if (subjects[s]) time.tables[*subjects[s]] = taken;
    if (time.all) *time.all += taken;
  }
  return time;
}

}  // namespace poolsim::advisor
