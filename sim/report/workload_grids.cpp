#include <initializer_list>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/report/doubt_fields.hpp"
#include "sim/report/fields.hpp"
#include "sim/report/grids.hpp"
#include "sim/result/wording.hpp"

namespace poolsim {
namespace {

// Columns come in groups, so that a table can leave out or blank those that do not apply to a row.
using Columns = std::vector<std::string>;

template <class Part>
Part concatenate(std::initializer_list<Part> parts) {
  Part all;
  for (const Part& part : parts) all.insert(all.end(), part.begin(), part.end());
  return all;
}

Grid::Row blank(const Columns& columns) {
  return Grid::Row(columns.size());
}

Columns outcome_columns() {
  Columns columns{"completed", "failed"};
  for (const char* time : {"latency", "queue_wait", "lock_wait"}) {
    for (const SummaryFigure& each : summary_figures) {
      columns.push_back(fmt::format("{}_{}_s", time, each.key));
    }
  }
  return columns;
}

template <class WorkloadOrStatement>
Grid::Row outcome_fields(const Result& result, const WorkloadOrStatement& subject) {
  if (!result.simulated) return blank(outcome_columns());
  Grid::Row row{subject.completed, subject.failed};
  for (const auto& time : {subject.times.latency, subject.times.queue_wait, subject.times.lock_wait}) {
    for (const SummaryFigure& each : summary_figures) {
      row.push_back(time ? figure(((*time).*each.time).value) : Grid::Field());
    }
  }
  return row;
}

Columns admission_columns() {
  return {"rejected", "unfinished", "peak_running"};
}

Grid::Row admission_fields(const Result& result, const WorkloadResult& workload) {
  if (!result.simulated) return blank(admission_columns());
  return {workload.rejected, workload.unfinished, std::int64_t{workload.peak_running}};
}

Columns plan_columns() {
  return {"moves", "moved_bytes", "scanned_bytes", "spilled_bytes", "log_bytes"};
}

Grid::Row plan_fields(const StatementResult& statement) {
  return {join(move_names(statement), " "), whole(statement.moved.value), whole(statement.scanned.value),
          whole(statement.spilled.value), whole(statement.logged.value)};
}

Columns sent_columns() {
  return {"requests", "retries", "result_cache_hits", "cold_bytes"};
}

Grid::Row sent_fields(const Result& result, const Sent& sent) {
  if (!result.simulated) return blank(sent_columns());
  return {sent.requests, sent.retries, sent.result_cache_hits, whole(sent.cold.value)};
}

Columns account_columns() {
  Columns columns{"skipped", "not_run", "unmatched", "cost_usd", "cost_usd_per_thousand"};
  for (const WaitCause& cause : wait_causes) columns.push_back(fmt::format("waited_for_{}_s", cause.key));
  return columns;
}

Grid::Row account_fields(const Result& result, const WorkloadResult& workload) {
  if (!result.simulated) return blank(account_columns());
  const WorkloadCost cost = cost_of(workload, result);
  Grid::Row row{workload.jobs.skipped, workload.jobs.not_run, workload.jobs.unmatched, figure(cost.usd),
                figure_or_nothing(cost.per_thousand)};
  for (const WaitCause& cause : wait_causes) row.push_back(figure((workload.waited_for.*cause.time).value));
  return row;
}

}  // namespace

Grid workloads_grid(const Result& result) {
  return {concatenate<Columns>({Columns{"workload", "resource_class"}, outcome_columns(), admission_columns(),
                                Columns{"group", "classifier", "importance"}, sent_columns(),
                                account_columns(), doubt_columns()}),
          [&result](const Grid::RowSink& sink) {
            for (const WorkloadResult& workload : result.workloads) {
              sink(concatenate<Grid::Row>(
                  {{workload.name, to_string(workload.resource_class)},
                   outcome_fields(result, workload),
                   admission_fields(result, workload),
                   {group_name(workload.placement, workload.resource_class),
                    text_or_nothing(workload.placement.classifier), to_string(workload.placement.importance)},
                   sent_fields(result, workload.sent),
                   account_fields(result, workload),
                   doubt_fields(workload.times)}));
            }
          }};
}

Grid statements_grid(const Result& result) {
  return {concatenate<Columns>({Columns{"workload", "statement"}, outcome_columns(), plan_columns(),
                                sent_columns(), Columns{"page"}, doubt_columns()}),
          [&result](const Grid::RowSink& sink) {
            for (const WorkloadResult& workload : result.workloads) {
              const std::vector<std::string> pages = pages_of(workload);
              for (std::size_t i = 0; i < pages.size(); ++i) {
                const StatementResult& statement = workload.statements[i];
                sink(concatenate<Grid::Row>({{workload.name, statement.name},
                                             outcome_fields(result, statement),
                                             plan_fields(statement),
                                             sent_fields(result, statement.sent),
                                             Grid::Row{text_or_nothing(pages[i])},
                                             doubt_fields(statement.times)}));
              }
            }
          }};
}

Grid summary_grid(const Result& result) {
  return {concatenate<Columns>({Columns{"workload", "statement"}, outcome_columns(), admission_columns(),
                                plan_columns(), doubt_columns()}),
          [&result](const Grid::RowSink& sink) {
            for (const WorkloadResult& workload : result.workloads) {
              sink(concatenate<Grid::Row>({{workload.name, Grid::Field()},
                                           outcome_fields(result, workload),
                                           admission_fields(result, workload),
                                           blank(plan_columns()),
                                           doubt_fields(workload.times)}));
              for (const StatementResult& statement : workload.statements) {
                sink(concatenate<Grid::Row>({{workload.name, statement.name},
                                             outcome_fields(result, statement),
                                             blank(admission_columns()),
                                             plan_fields(statement),
                                             doubt_fields(statement.times)}));
              }
            }
          }};
}

}  // namespace poolsim
