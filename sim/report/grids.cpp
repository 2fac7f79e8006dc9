#include "sim/report/grids.hpp"

#include "sim/report/doubt_fields.hpp"
#include "sim/report/fields.hpp"
#include "sim/report/row_for_each.hpp"

namespace poolsim {
namespace {

Grid::Row table_row(const TableSummary& table) {
  const PerDistribution rows = rows_as_read(table);
  const RowgroupTotals& groups = table.rowgroups;
  return {table.name,
          table.rows,
          whole(table.size.value),
          table.distribution,
          table.index,
          static_cast<std::int64_t>(table.partitions),
          figure(skew_pct(rows)),
          figure(max_over_mean(rows)),
          empty_distributions(table),
          figure(table.placement.p5),
          figure(table.placement.p50),
          figure(table.placement.p95),
          figure(table.placement.floor),
          groups.compressed,
          groups.open,
          groups.closed,
          groups.compressed_rows,
          groups.delta_rows,
          groups.deleted_rows,
          figure(mean_compressed_rows(groups)),
          table.view ? Grid::Field(state_name(*table.view)) : Grid::Field(),
          table.view ? figure(table.view->overhead_ratio(table.rows)) : Grid::Field()};
}

const char* unit_of(const TargetResult& target) {
  if (target.measure == Measure::failed) return target.is_share ? "share" : "requests";
  if (target.measure == Measure::done_by) return "s_of_day";
  return target.measure == Measure::cost_per_month ? "usd" : "s";
}

Grid::Row target_row(const TargetResult& target) {
  Grid::Field met;
  if (target.met) met = *target.met ? "true" : "false";
  const Grid::Row range = range_fields(target.range);
  return {target.target,   target.actual ? figure(*target.actual) : Grid::Field(),
          unit_of(target), met,
          target.note,     range[0],
          range[1],        target.is_within_doubt ? "true" : "false"};
}

}  // namespace

Grid tables_grid(const Result& result) {
  return row_for_each(result.tables,
                      {"table",
                       "rows",
                       "size_bytes",
                       "distribution",
                       "index",
                       "partitions",
                       "skew_pct",
                       "max_over_mean",
                       "empty_distributions",
                       "placement_p5",
                       "placement_p50",
                       "placement_p95",
                       "placement_floor",
                       "compressed_rowgroups",
                       "open_rowgroups",
                       "closed_rowgroups",
                       "compressed_rows",
                       "delta_rows",
                       "deleted_rows",
                       "mean_compressed_rows",
                       "view_state",
                       "view_overhead_ratio"},
                      table_row);
}

Grid distributions_grid(const Result& result) {
  return {{"table", "distribution_id", "rows"}, [&result](const Grid::RowSink& sink) {
            for (const TableSummary& table : result.tables) {
              std::int64_t id = 0;
              for (const std::int64_t rows : table.rows_per_distribution) sink({table.name, ++id, rows});
            }
          }};
}

Grid targets_grid(const std::vector<TargetResult>& targets) {
  return row_for_each(
      targets, {"target", "actual", "unit", "met", "note", "actual_low", "actual_high", "within_doubt"},
      target_row);
}

Grid findings_grid(const std::vector<Finding>& findings) {
  return row_for_each(findings, {"code", "severity", "object", "message", "fix", "basis"},
                      [](const Finding& finding) -> Grid::Row {
                        return {finding.code,   to_string(finding.severity),
                                finding.object, finding.message,
                                finding.fix,    finding.documented ? "documented" : "estimated"};
                      });
}

Grid assumptions_grid(const std::vector<Assumption>& assumptions) {
  return row_for_each(assumptions, {"object", "field", "value", "reason"}, [](const Assumption& each) {
    return Grid::Row{each.object, each.field, each.value, each.reason};
  });
}

Grid skipped_grid(const std::vector<Skipped>& skipped) {
  return row_for_each(skipped, {"file", "line", "kind", "reason"}, [](const Skipped& each) {
    return Grid::Row{file_of(each.where), std::int64_t{each.where.line}, each.kind, each.reason};
  });
}

Grid column_usage_grid(const std::vector<ColumnUsage>& usage) {
  return row_for_each(usage, {"table", "column", "joins", "filters", "group_bys"},
                      [](const ColumnUsage& each) {
                        return Grid::Row{each.table, each.column, figure(each.joins), figure(each.filters),
                                         figure(each.group_bys)};
                      });
}

Grid steps_grid(const Explanation& explanation) {
  return {{"request", "step_index", "operation", "rows", "estimated_rows", "bytes", "seconds",
           "max_over_mean", "scanned_bytes", "spilled_bytes", "log_bytes", "reason", "seconds_low",
           "seconds_high", "shrinks_s", "stays_s", "waits_s", "stated_s"},
          [&explanation](const Grid::RowSink& sink) {
            std::int64_t request = 0;
            for (const Explanation::Timed& timed : explanation.requests) {
              ++request;
              for (std::size_t i = 0; i < timed.request->steps.size(); ++i) {
                const Step& step = timed.request->steps[i];
                Grid::Row row{request,
                              static_cast<std::int64_t>(i),
                              operation_name(step.kind),
                              whole(step.rows),
                              whole(step.believed_rows),
                              whole(step.bytes.value),
                              i < timed.step_times.size() ? figure(timed.step_times[i].value) : Grid::Field(),
                              figure(step.max_over_mean),
                              whole(step.scanned.value),
                              whole(step.spilled.value),
                              whole(total(step.logged_bytes)),
                              step.reason};
                const bool is_ranged = i < timed.step_ranges.size();
                for (const Grid::Row& more :
                     {range_fields(is_ranged ? std::optional(timed.step_ranges[i]) : std::nullopt),
                      split_fields(is_ranged ? std::optional(timed.step_splits[i]) : std::nullopt)})
                  row.insert(row.end(), more.begin(), more.end());
                sink(row);
              }
            }
          }};
}

}  // namespace poolsim
