#include "sim/report/fields.hpp"
#include "sim/report/logs.hpp"
#include "sim/report/row_for_each.hpp"

namespace poolsim {
namespace {

std::vector<std::string> with_time_columns(std::vector<std::string> columns) {
  columns.insert(columns.end(), {"observed_mean_s", "predicted_mean_s", "observed_p50_s", "predicted_p50_s",
                                 "observed_p95_s", "predicted_p95_s", "predicted_over_observed"});
  return columns;
}

Grid::Row with_times(Grid::Row row, const std::optional<ObservedTimes>& observed,
                     const std::optional<TimeSummary>& predicted) {
  const auto add = [&](Seconds ObservedTimes::*seen, Seconds TimeSummary::*foreseen) {
    row.push_back(observed ? figure(((*observed).*seen).value) : Grid::Field());
    row.push_back(predicted ? figure(((*predicted).*foreseen).value) : Grid::Field());
  };
  add(&ObservedTimes::mean, &TimeSummary::mean);
  add(&ObservedTimes::p50, &TimeSummary::p50);
  add(&ObservedTimes::p95, &TimeSummary::p95);
  row.push_back(observed && predicted ? figure(predicted->mean / observed->mean) : Grid::Field());
  return row;
}

Grid::Field moment_or_nothing(const std::optional<Instant>& at) {
  return at ? Grid::Field(format_timestamp(*at)) : Grid::Field();
}

}  // namespace

Grid logs_grid(const Result& result) {
  return row_for_each(
      result.logs,
      with_time_columns({"workload", "file", "source", "dialect", "replay", "first", "last", "requests",
                         "covered", "coverage_pct", "not_understood", "truncated", "rare", "no_work",
                         "needs_session", "failed", "empty", "statements"}),
      [&result](const LogResult& log) {
        const WorkloadResult& workload = result.workloads[log.workload];
        return with_times(
            {workload.name, log.file, log.source, log.dialect, log.is_timed ? "timed" : "mix",
             moment_or_nothing(log.first), moment_or_nothing(log.last), whole(log.requests()),
             whole(log.covered), figure(100 * log.covered / log.requests()), whole(log.not_understood),
             whole(log.truncated), whole(log.rare), whole(log.no_work), whole(log.needs_session),
             whole(log.failed), whole(log.empty), std::ssize(log.statements)},
            log.observed, workload.times.latency);
      });
}

Grid log_statements_grid(const Result& result) {
  Grid grid{with_time_columns(
      {"workload", "statement", "line", "requests", "share_pct", "texts", "samples", "state", "completed"})};
  grid.columns.insert(grid.columns.end(), {"reason", "sql"});
  grid.for_each_row = [&result](const Grid::RowSink& sink) {
    for (const LogResult& log : result.logs) {
      const WorkloadResult& workload = result.workloads[log.workload];
      for (std::size_t s = 0; s < log.statements.size(); ++s) {
        const LogLine& line = log.statements[s];
        const StatementResult& ran = workload.statements[s];
        Grid::Row row =
            with_times({workload.name, ran.name, std::int64_t{line.line}, whole(line.requests),
                        figure(100 * line.requests / log.requests()), static_cast<std::int64_t>(line.texts),
                        static_cast<std::int64_t>(line.samples), line.state,
                        result.simulated ? Grid::Field(ran.completed) : Grid::Field()},
                       line.observed, ran.times.latency);
        row.insert(row.end(), {text_or_nothing(line.reason), line.outline});
        sink(row);
      }
    }
  };
  return grid;
}

}  // namespace poolsim
