#include <algorithm>
#include <ostream>

#include <nlohmann/json.hpp>

#include "models/core/credentials.hpp"
#include "sim/report/csv.hpp"
#include "sim/report/fields.hpp"
#include "sim/report/grids.hpp"
#include "sim/trials/judging.hpp"
#include "sim/trials/study_parts.hpp"
#include "sim/trials/time_figures.hpp"

namespace poolsim::trials {
namespace {

using Row = Grid::Row;
using Columns = std::vector<std::string>;

Grid::Field truth(const std::optional<bool>& value) {
  return text_or_nothing(!value ? "" : *value ? "true" : "false");
}

Grid::Field mean_field(const Series& series) {
  const std::optional<Estimate> estimate = estimate_of(series);
  return estimate ? figure(estimate->mean) : Grid::Field();
}

void append_estimate(Row& row, const std::optional<Estimate>& estimate) {
  for (const auto part : {&Estimate::mean, &Estimate::low, &Estimate::high})
    row.push_back(estimate ? figure((*estimate).*part) : Grid::Field());
}

void append_change(Row& row, const std::optional<Change>& change) {
  append_estimate(row, change ? change->pct : std::nullopt);
  row.push_back(text_or_nothing(change ? to_string(change->standing) : ""));
}

// `add_rows` is given each run's index, and the fields that all its rows begin with.
void write_for_each_run(std::ostream& out, const Study& study, const Columns& own,
                        const std::function<void(std::size_t, const Row&, const Grid::RowSink&)>& add_rows) {
  const std::vector<std::string> paths = varied_paths(study);
  Columns columns{"run", "label"};
  for (const std::string& path : paths) columns.push_back(csv_field(mask_credentials(path)));
  columns.insert(columns.end(), own.begin(), own.end());
  write_csv(out, {columns, [&](const Grid::RowSink& sink) {
                    for (std::size_t i = 0; i < study.runs.size(); ++i) {
                      Row start{static_cast<std::int64_t>(number_of(study, i)), study.runs[i].variant.label};
                      for (const std::string& path : paths)
                        start.push_back(text_or_nothing(value_of(study.runs[i], path)));
                      add_rows(i, start, sink);
                    }
                  }});
}

Row subject_row(Row row, const Trial& run, const Trial* baseline, const Subject& subject) {
  const Servings own = servings_of(run, subject);
  const Servings other = baseline != nullptr ? servings_of(*baseline, subject) : Servings{};
  row.insert(
      row.end(),
      {subject.workload, text_or_nothing(subject.statement), mean_field(series_of(own, &Served::completed)),
       mean_field(series_of(own, &Served::lost_pct)), mean_field(series_of(own, &Served::unfinished_pct))});
  for (const TimeKey& time : time_keys) append_estimate(row, estimate_of(series_of(own, time.figure)));
  append_change(row, time_change(own, other, &Served::mean_s));
  append_change(row, time_change(own, other, &Served::p95_s));
  return row;
}

void write_workloads_csv(std::ostream& out, const Study& study) {
  Columns columns{"workload", "statement", "completed", "lost_pct", "unfinished_pct"};
  const auto add = [&](std::string_view stem, std::initializer_list<const char*> endings) {
    for (const char* ending : endings) columns.push_back(std::string(stem) + ending);
  };
  for (const TimeKey& time : time_keys) {
    const std::string_view key = time.key;
    add(key.substr(0, key.size() - 2), {"_s", "_low_s", "_high_s"});
  }
  for (const char* stem : {"mean", "p95"})
    add(stem, {"_change_pct", "_change_low_pct", "_change_high_pct", "_standing"});
  write_for_each_run(out, study, columns, [&](std::size_t i, const Row& start, const Grid::RowSink& sink) {
    const Trial& run = study.runs[i];
    if (run.samples.empty()) return;
    for (const Served& workload : run.samples.front().workloads) {
      sink(subject_row(start, run, baseline_for(study, i), {workload.name}));
      for (const Served& statement : workload.statements)
        sink(subject_row(start, run, baseline_for(study, i), {workload.name, statement.name}));
    }
  });
}

void write_targets_csv(std::ostream& out, const Study& study) {
  write_for_each_run(out, study, {"target", "limit", "met", "met_in", "actual", "actual_low", "actual_high"},
                     [&](std::size_t i, const Row& start, const Grid::RowSink& sink) {
                       for (const TargetSummary& target : summarise_targets(study.runs[i])) {
                         Row row = start;
                         row.insert(row.end(), {target.target, figure_or_nothing(target.limit),
                                                truth(target.met), static_cast<std::int64_t>(target.met_in)});
                         append_estimate(row, target.actual);
                         sink(row);
                       }
                     });
}

Grid::Field field_of(const Json& value) {
  if (value.is_string()) return value.get<std::string>();
  if (value.is_number_integer()) return value.get<std::int64_t>();
  return value.is_number() ? figure(value.get<double>()) : Grid::Field();
}

Columns workload_names(const Study& study) {
  Columns names;
  for (const Trial& run : study.runs) {
    if (run.samples.empty()) continue;
    for (const Served& workload : run.samples.front().workloads) {
      if (std::ranges::find(names, workload.name) == names.end()) names.push_back(workload.name);
    }
  }
  return names;
}

}  // namespace

void write_runs_csv(std::ostream& out, const Study& study) {
  Columns columns{"state",
                  "error",
                  "baseline",
                  "best",
                  "meets_targets",
                  "replications",
                  "cost_usd_per_month",
                  "lost_pct",
                  "time_s",
                  "time_low_s",
                  "time_high_s",
                  "time_change_pct",
                  "time_change_low_pct",
                  "time_change_high_pct",
                  "time_standing"};
  const Columns workloads = workload_names(study);
  for (const std::string& name : workloads)
    columns.insert(columns.end(), {csv_field(name + ".mean_s"), csv_field(name + ".p95_s")});
  write_for_each_run(out, study, columns, [&](std::size_t i, Row row, const Grid::RowSink& sink) {
    const Trial& run = study.runs[i];
    const Trial* baseline = baseline_for(study, i);
    row.insert(row.end(), {state_name(run.state), text_or_nothing(run.error), truth(study.baseline == i),
                           truth(study.best == i), truth(meets_targets(run)),
                           static_cast<std::int64_t>(run.samples.size()), mean_field(cost_series(run)),
                           mean_field(series_of(run, &Figures::lost_pct))});
    append_estimate(row, estimate_of(time_series(run)));
    append_change(row, baseline != nullptr ? time_change(run, *baseline) : std::nullopt);
    for (const std::string& name : workloads) {
      row.insert(row.end(), {mean_field(series_of(run, {name}, &Served::mean_s)),
                             mean_field(series_of(run, {name}, &Served::p95_s))});
    }
    sink(row);
  });
}

void write_tables_csv(std::ostream& out, const Study& study) {
  const Columns own{"distribution", "index", "partitions", "rows", "size_bytes", "skew_pct", "max_over_mean"};
  const Columns of_rowgroups{"compressed", "mean_compressed_rows", "delta_rows", "deleted_rows"};
  Columns columns{"table"};
  columns.insert(columns.end(), own.begin(), own.end());
  columns.insert(columns.end(), of_rowgroups.begin(), of_rowgroups.end());
  write_for_each_run(out, study, columns, [&](std::size_t i, const Row& start, const Grid::RowSink& sink) {
    const Json tables = study.runs[i].member_of_result("tables");
    for (const auto& table : tables.items()) {
      Row row = start;
      row.emplace_back(table.key());
      for (const std::string& key : own) row.push_back(field_of(table.value().at(key)));
      for (const std::string& key : of_rowgroups)
        row.push_back(field_of(table.value().at("rowgroups").at(key)));
      sink(row);
    }
  });
}

std::vector<OutputFile> csv_files(const Study& study) {
  return {{"runs.csv", [&study](std::ostream& out) { write_runs_csv(out, study); }},
          {"workloads.csv", [&study](std::ostream& out) { write_workloads_csv(out, study); }},
          {"targets.csv", [&study](std::ostream& out) { write_targets_csv(out, study); }},
          {"tables.csv", [&study](std::ostream& out) { write_tables_csv(out, study); }},
          {"assumptions.csv",
           [&study](std::ostream& out) { write_csv(out, assumptions_grid(assumptions_of(study))); }},
          {"skipped.csv", [&study](std::ostream& out) { write_csv(out, skipped_grid(skipped_of(study))); }}};
}

}  // namespace poolsim::trials
