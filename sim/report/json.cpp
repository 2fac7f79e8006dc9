#include "sim/report/json.hpp"

#include <cmath>
#include <ostream>

#include <nlohmann/json.hpp>

#include "sim/report/doubt_fields.hpp"
#include "sim/report/fields.hpp"
#include "sim/report/grids.hpp"
#include "sim/report/json_parts.hpp"
#include "sim/report/json_values.hpp"
#include "sim/report/logs.hpp"
#include "sim/report/report.hpp"
#include "sim/report/run_grids.hpp"
#include "sim/report/verdict.hpp"
#include "sim/result/wording.hpp"

namespace poolsim {
namespace {

using namespace json_parts;

Json rowgroups_json(const RowgroupTotals& groups) {
  return {{"compressed", groups.compressed},
          {"open", groups.open},
          {"closed", groups.closed},
          {"compressed_rows", groups.compressed_rows},
          {"delta_rows", groups.delta_rows},
          {"deleted_rows", groups.deleted_rows},
          {"mean_compressed_rows", number(mean_compressed_rows(groups))},
          {"trim_reasons", groups.trim_reasons}};
}

// A character for each distribution, which keeps a large map small.
Json map_json(const RowgroupMap& map) {
  Json bands = Json::array();
  for (const RowgroupMap::Band& band : map.bands) {
    std::string grades;
    for (const std::int8_t grade : band) {
      grades += grade == RowgroupMap::empty          ? '.'
                : grade == RowgroupMap::mostly_delta ? 'd'
                                                     : static_cast<char>('0' + grade);
    }
    bands.push_back(grades);
  }
  return {{"partitions_per_band", map.partitions_per_band},
          {"bands", bands},
          {"column", text_or_null(map.column)},
          {"boundaries", map.boundaries}};
}

Json table_json(const TableSummary& table, const Result& result) {
  const PerDistribution rows = rows_as_read(table);
  const PlacementRange& luck = table.placement;
  Json json{{"rows", table.rows},
            {"size_bytes", bytes(table.size)},
            {"distribution", table.distribution},
            {"index", table.index},
            {"partitions", table.partitions},
            {"rows_per_distribution", table.rows_per_distribution},
            {"skew_pct", number(skew_pct(rows))},
            {"max_over_mean", number(max_over_mean(rows))},
            {"empty_distributions", empty_distributions(table)},
            {"placement",
             {{"p5", number(luck.p5)},
              {"p50", number(luck.p50)},
              {"p95", number(luck.p95)},
              {"floor", number(luck.floor)}}},
            {"rowgroups", rowgroups_json(table.rowgroups)}};
  if (luck.is_measured) json["placement"]["measured"] = true;
  if (result.rowgroup_maps.contains(table.name))
    json["rowgroup_map"] = map_json(result.rowgroup_maps.at(table.name));
  if (table.view) {
    json["materialized_view"] = {{"state", state_name(*table.view)},
                                 {"base_rows", table.view->base_rows},
                                 {"overhead_ratio", number(table.view->overhead_ratio(table.rows))},
                                 {"uses", table.activity.reads},
                                 {"upkeeps", table.activity.writes}};
  }
  return json;
}

Json target_json(const TargetResult& target) {
  Json json{{"target", target.target},
            {"actual", target.actual ? number(*target.actual) : Json()},
            {"met", or_null(target.met)}};
  if (target.measure == Measure::done_by && target.actual && std::isfinite(*target.actual))
    json["actual_clock"] = clock_text({*target.actual});
  json["actual_range"] = range_json(target.range);
  json["within_doubt"] = target.is_within_doubt;
  if (!target.note.empty()) json["note"] = target.note;
  json["in_words"] = describe_actual(target);
  return json;
}

// CSV has the range and the split flat.
Json steps_json(const Explanation& explanation) {
  Json steps = array_of(steps_grid(explanation));
  for (Json& step : steps) {
    const auto nest = [&](const char* object, std::string_view key, const std::string& column) {
      const Json value = step.at(column);
      step.erase(column);
      step[object][std::string(key)] = value;
    };
    nest("seconds_range", "low", "seconds_low");
    nest("seconds_range", "high", "seconds_high");
    for (const SplitPart& part : split_parts) nest("split_s", part.key, std::string(part.key) + "_s");
  }
  return steps;
}

Json read_json(const ReadCounts& read) {
  return {{"files", read.files},           {"statements", read.statements},
          {"tables", read.tables},         {"views", read.views},
          {"procedures", read.procedures}, {"coverage_pct", number(read.coverage_pct)}};
}

template <class ResultOrExplanation>
void add_remarks(Json& json, const ResultOrExplanation& subject) {
  json["findings"] = array_of(findings_grid(subject.findings));
  json["assumptions"] = array_of(assumptions_grid(subject.assumptions));
  json["skipped"] = array_of(skipped_grid(subject.skipped));
}

void write_rows(std::ostream& out, const Grid& grid, const std::string& margin) {
  const char* separator = "\n";
  out << '[';
  grid.for_each_row([&](const Grid::Row& row) {
    out << separator << margin << "  " << one_line(object_of(grid, row));
    separator = ",\n";
  });
  out << '\n' << margin << ']';
}

// Leaves the object open for one more member.
void write_unclosed(std::ostream& out, const std::string& object) {
  out << object.substr(0, object.find_last_not_of('\n', object.size() - 2) + 1);
}

// Row by row, since a snapshot of many partitions has too many to hold.
void stream_snapshots(std::ostream& out, const std::vector<Snapshot>& snapshots) {
  const char* separator = "\n    ";
  out << '[';
  for (const Snapshot& each : snapshots) {
    out << separator;
    write_unclosed(out, one_line({{"workload", each.workload},
                                  {"statement", each.statement},
                                  {"command", each.command},
                                  {"table", text_or_null(each.table)},
                                  {"at", format_timestamp(each.at)}}));
    out << ",\"rows\":";
    write_rows(out, each.grid, "    ");
    out << '}';
    separator = ",\n    ";
  }
  out << (snapshots.empty() ? "]" : "\n  ]");
}

void write_result(std::ostream& out, const Result& result, bool is_abridged) {
  Json json{{"format", result_format}, {"version", program_version()}, {"seed", result.seed}};
  if (is_abridged) json["name"] = result.name;  // which is the file's, if the scenario gives none
  json["verdict"] = verdict_of(result);
  json["scenario"] = result.scenario ? *result.scenario : Json::object();
  json["pool"] = pool_json(result);
  json["tables"] = Json::object();
  for (const TableSummary& table : result.tables) json["tables"][table.name] = table_json(table, result);
  json["workloads"] = Json::object();
  for (const WorkloadResult& each : result.workloads)
    json["workloads"][each.name] = workload_json(each, result);
  json["targets"] = list_json(result.targets, target_json);
  add_remarks(json, result);
  json["read"] = read_json(result.read);
  json["column_usage"] = array_of(column_usage_grid(result.column_usage));
  json["logs"] = array_of(logs_grid(result));
  json["log_statements"] = array_of(log_statements_grid(result));
  json["workload_groups"] = array_of(groups_grid(result));
  json["critical_paths"] = critical_paths_json(result);
  json["profile_errors"] = errors_json(result.errors);
  write_unclosed(out, indented(json));
  for (const auto& [key, grid] :
       {std::pair("occurrences", occurrences_grid(result)),
        std::pair("pool_events", pool_events_grid(result)), std::pair("timeline", timeline_grid(result))}) {
    out << ",\n  \"" << key << "\": ";
    write_rows(out, grid, "  ");
  }
  out << ",\n  \"snapshots\": ";
  if (is_abridged) {
    out << "[]";
  } else {
    stream_snapshots(out, result.snapshots);
  }
  out << "\n}\n";
}

}  // namespace

void write_json(std::ostream& out, const Result& result) {
  write_result(out, result, false);
}

void write_abridged_json(std::ostream& out, const Result& result) {
  write_result(out, result, true);
}

void write_abridged_json(std::ostream& out, const Grid& view, const std::string& name) {
  constexpr std::size_t most_rows = 600;
  Json rows = Json::array();
  std::size_t count = 0;
  view.for_each_row([&](const Grid::Row& row) {
    if (++count <= most_rows) rows.push_back(object_of(view, row));
  });
  out << one_line({{"view", name}, {"columns", view.columns}, {"row_count", count}, {"rows", rows}});
}

void write_json(std::ostream& out, const Explanation& explanation) {
  Json json{{"format", result_format},
            {"version", program_version()},
            {"name", explanation.name},
            {"verdict", verdict_of(explanation)},
            {"level", explanation.level.name()},
            {"resource_class", to_string(explanation.resource_class)},
            {"group", group_name(explanation.placement, explanation.resource_class)},
            {"seconds", number(explanation.elapsed.value)},
            {"seconds_range", range_json(explanation.range)},
            {"split_s", split_json(explanation.split)},
            {"unmeasured_pct", unmeasured_json(explanation.unmeasured)},
            {"profile_errors", errors_json(explanation.errors)},
            {"steps", steps_json(explanation)},
            {"requests", Json::array()},
            {"notes", explanation.notes},
            {"errors", Json::array()}};
  for (const Explanation::Timed& timed : explanation.requests) {
    const std::string& error = timed.error();
    json["requests"].push_back({{"command", timed.request->command},
                                {"seconds", number(time_of(timed).value)},
                                {"seconds_range", range_json(timed.range)},
                                {"error", text_or_null(error)},
                                {"views_used", timed.request->views_used}});
    if (!error.empty()) json["errors"].push_back(error);
  }
  add_remarks(json, explanation);
  out << indented(json) << '\n';
}

void write_json(std::ostream& out, const Grid& grid) {
  write_rows(out, grid, "");
  out << '\n';
}

}  // namespace poolsim
