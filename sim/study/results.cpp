#include <algorithm>

#include "models/storage/summarise.hpp"
#include "models/workload/log.hpp"
#include "sim/findings/findings.hpp"
#include "sim/runtime/accounts.hpp"
#include "sim/study/groups.hpp"
#include "sim/study/logs.hpp"
#include "sim/study/outlines.hpp"
#include "sim/study/ranges.hpp"
#include "sim/study/rehearsal.hpp"
#include "sim/study/views.hpp"

namespace poolsim {
namespace {

ReadCounts count_read(const Prepared& prepared) {
  const Audit& audit = prepared.start().audit;
  const Schema& schema = prepared.start().warehouse.catalog.schema;
  ReadCounts read{.files = prepared.scenario().sql_files,
                  .statements = prepared.program().statement_count(),
                  .tables = schema.tables.size() - prepared.start().warehouse.views.size(),
                  .views = audit.schema.views.size() - audit.unusable_views,
                  .procedures = audit.schema.procedures.size()};
  const auto refused = static_cast<double>(audit.refused + audit.unusable_views);
  if (read.statements > 0) read.coverage_pct = 100 - 100 * refused / static_cast<double>(read.statements);
  return read;
}

// Each statement counts once for each execution of its entry; without a simulation, once. One from a log
// counts as often as the log has it.
std::vector<ColumnUsage> count_column_usage(const Prepared& prepared, const Result& result) {
  const Schema& schema = prepared.start().audit.schema;
  std::map<TableColumn, ColumnUsage> counts;
  for (std::size_t w = 0; w < result.workloads.size(); ++w) {
    for (std::size_t e = 0; e < result.workloads[w].statements.size(); ++e) {
      const StatementResult& ran = result.workloads[w].statements[e];
      const auto& log = prepared.scenario().workloads[w].log;
      const double executions = log                ? log->statements[e].requests
                                : result.simulated ? static_cast<double>(ran.completed + ran.failed)
                                                   : 1;
      for (const auto& [names, uses] : prepared.facts(w, e).columns) {
        const TableId table = schema.table_index.at(names.first);
        const auto column = schema.tables[table].find_column(names.second);
        if (!column) continue;  // the table was made again without it
        ColumnUsage& count = counts[{table, *column}];
        count = {schema.tables[table].name, names.second, count.joins + executions * uses.joins,
                 count.filters + executions * uses.filters, count.group_bys + executions * uses.group_bys};
      }
    }
  }
  std::vector<ColumnUsage> usage;
  usage.reserve(counts.size());
  for (auto& entry : counts) usage.push_back(std::move(entry.second));
  return usage;
}

void add_tables(Result& result, const Prepared& prepared, const Warehouse& warehouse) {
  for (const TableId id : prepared.table_ids(warehouse)) {
    if (is_temporary(warehouse.tables[id].design.name)) continue;
    RowgroupMap map;
    TableSummary& summary = result.tables.emplace_back(summarise(warehouse.tables[id], map));
    summary.is_external = warehouse.tables[id].design.external.has_value();
    summary.activity = warehouse.states[id].activity;
    if (!map.bands.empty() && !summary.is_external) result.rowgroup_maps[summary.name] = std::move(map);
  }
}

Snapshot printed(const TableSnapshot& taken) {
  struct Shown {
    std::vector<StoredTable> tables;
    ViewSubject subject;
  };
  const auto shown =
      std::make_shared<Shown>(Shown{taken.tables, {.one_table = taken.names_table, .nodes = taken.nodes}});
  for (const StoredTable& table : shown->tables) shown->subject.tables.push_back(&table);
  using enum sql::DbccCommand;
  Grid grid = (taken.kind == show_view_overhead ? view_overhead
               : taken.kind == show_space_used  ? space_used
                                                : partition_stats)(shown->subject);
  grid.for_each_row = [shown, rows = std::move(grid.for_each_row)](const Grid::RowSink& sink) { rows(sink); };
  const Action& action = *taken.action;
  return {.workload = action.owner.substr(0, action.owner.size() - action.entry.name.size() - 1),
          .statement = action.entry.name,
          .command = taken.command,
          .table = taken.names_table ? taken.tables.front().design.name : "",
          .at = taken.at,
          .grid = std::move(grid)};
}

Result finish(Prepared& prepared, Result result) {
  prepared.check_strictness();
  const Scenario& scenario = prepared.scenario();
  result.name = scenario.name;
  result.seed = scenario.seed;
  result.start = scenario.start;
  result.errors = scenario.profile.errors;
  for (std::size_t w = 0; w < result.workloads.size(); ++w) {
    for (std::size_t e = 0; e < result.workloads[w].statements.size(); ++e)
      result.workloads[w].statements[e].parts = scenario.workloads[w].entries[e].parts;
  }
  result.scenario = scenario.resolved;
  result.pool.level = scenario.level;
  list_group_assumptions(prepared.pool().management(), scenario.workloads, scenario.level, prepared.notes());
  result.assumptions = prepared.notes().assumptions();
  for (const TableSummary& table : result.tables) {
    if (!table.rowgroups.trim_reasons.contains("AUTO_MERGE")) continue;
    result.assumptions.push_back({table.name, "background merge",
                                  "after 48 hours, from 102,400 rows or 90 % deleted",
                                  "its thresholds are unpublished; REORGANIZE makes sure"});
  }
  result.skipped = prepared.notes().skipped();
  result.read = count_read(prepared);
  add_logs(prepared, result);
  result.column_usage = count_column_usage(prepared, result);
  outline_plans(result, scenario.profile);
  result.findings = draw_findings(result);
  return result;
}

// A job's finish also rests on the jobs before it.
bool rests_on_skips(const Prepared& prepared, const Target& target) {
  std::set<std::size_t> seen;
  for (std::vector due{target.workload}; !due.empty();) {
    const std::size_t w = due.back();
    due.pop_back();
    if (!seen.insert(w).second) continue;
    if (prepared.has_skips(w)) return true;
    const auto& parents = prepared.scenario().workloads[w].timing.after;
    if (target.measure == Measure::done_by) due.insert(due.end(), parents.begin(), parents.end());
  }
  return false;
}

}  // namespace

Result check_scenario(const StudyInput& input) {
  Prepared prepared(input);
  prepared.draw_once();
  Result result;
  add_tables(result, prepared, prepared.start().warehouse);
  result.workloads = rehearse_all(prepared);
  std::vector<Assumption> assumptions;
  result.pool.bill = planned_bill(prepared.simulation(), assumptions, result.workloads);
  for (const Assumption& assumption : assumptions) prepared.notes().assume(assumption);
  result.pool.groups = prepared.pool().management().user_groups_at(prepared.scenario().level);
  return finish(prepared, std::move(result));
}

Result run_scenario(const StudyInput& input) {
  Prepared prepared(input);
  const Scenario& scenario = prepared.scenario();
  const Simulation simulation = prepared.simulation();
  Outcome outcome = simulate(simulation);
  complete_ranges(simulation, outcome);
  prepared.pool().bring_up_to(scenario.start + outcome.pool.simulated);
  for (const Assumption& assumption : outcome.assumptions) prepared.notes().assume(assumption);
  add_plans_of_idle_entries(prepared, outcome.workloads);
  for (std::size_t t = 0; t < outcome.targets.size(); ++t) {
    const Target& target = scenario.targets[t];
    if (target.measure == Measure::cost_per_month || !rests_on_skips(prepared, target)) continue;
    outcome.targets[t].met.reset();
    outcome.targets[t].is_within_doubt = false;
    outcome.targets[t].note = "some of the workload's SQL was skipped";
  }
  Result result{.simulated = true,
                .pool = outcome.pool,
                .workloads = std::move(outcome.workloads),
                .targets = std::move(outcome.targets)};
  add_tables(result, prepared, prepared.shared().warehouse);
  for (const TableSnapshot& taken : prepared.shared().snapshots) result.snapshots.push_back(printed(taken));
  return finish(prepared, std::move(result));
}

}  // namespace poolsim
