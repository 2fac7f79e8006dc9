#pragma once

#include <algorithm>
#include <limits>
#include <sstream>
#include <string>
#include <vector>

#include "sim/report/report.hpp"

namespace poolsim::test {

inline std::string written(const Writer& writer) {
  std::ostringstream out;
  writer(out);
  return out.str();
}

inline std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream in(text);
  for (std::string line; std::getline(in, line);) lines.push_back(line);
  return lines;
}

inline bool fits_the_page(const std::string& text) {
  const auto starts_character = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; };
  return std::ranges::all_of(lines_of(text), [&](const std::string& line) {
    return std::ranges::count_if(line, starts_character) <= 110;
  });
}

inline Grid grid_of(const std::vector<std::string>& columns, const std::vector<Grid::Row>& rows) {
  return {columns, [rows](const Grid::RowSink& sink) {
            for (const Grid::Row& row : rows) sink(row);
          }};
}

// 58 distributions of 10M rows, one of 20M and an empty one: the mean is 10M.
inline TableSummary sample_table() {
  TableSummary table{
      .name = "Sales.Orders",
      .rows = 600'000'000,
      .size = 17.4 * gigabyte,
      .distribution = "hash(CustomerID)",
      .index = "columnstore",
      .is_columnstore = true,
      .partitions = 10,
      .placement = {.p5 = 1.9, .p50 = 2, .p95 = 2.2},
      .rowgroups = {.compressed = 600, .compressed_rows = 600'000'000, .trim_reasons = {{"BULKLOAD", 600}}},
      .hash_key = HashKeyFacts{}};
  table.rows_per_distribution.fill(10'000'000);
  table.rows_per_distribution[0] = 20'000'000;
  table.rows_per_distribution[1] = 0;
  return table;
}

inline std::shared_ptr<const Request> sample_request() {
  return std::make_shared<const Request>(Request{
      .command = "SELECT StoreID, COUNT(*)\n  FROM Sales.Orders GROUP BY StoreID",
      .steps = {{.kind = StepKind::on, .reason = "creates a temporary table"},
                {.kind = StepKind::shuffle,
                 .reason = "groups by StoreID, which is not the column that Sales.Orders is distributed on",
                 .rows = 3e4,
                 .believed_rows = 2e4,
                 .bytes = Bytes{3.6e5},
                 .max_over_mean = 2,
                 .scanned = gigabyte},
                {.kind = StepKind::return_rows, .reason = "returns the result", .rows = 500}}});
}

inline Result sample_result() {
  const Times times{.latency = TimeSummary{{1.0 / 3}, {0.25}, {6.5}, {8}, {9}}, .queue_wait = TimeSummary{}};
  return {.name = "Mart",
          .seed = 7,
          .simulated = true,
          .pool = {.level = parse_service_level("DW1000c", {}), .simulated = one_hour},
          .tables = {sample_table()},
          .workloads = {{.name = "dashboard",
                         .completed = 598,
                         .failed = 2,
                         .times = times,
                         .statements = {{.name = "by_store",
                                         .completed = 598,
                                         .failed = 2,
                                         .times = times,
                                         .errors = {{"Divide by zero", 2}},
                                         .moved = Bytes{3.6e5},
                                         .scanned = 12 * gigabyte,
                                         .requests = {sample_request()}}}}},
          .targets = {{.target = "dashboard p95 <= 5 s", .actual = 6.5, .met = false},
                      {.target = "dashboard max <= 1 min",
                       .actual = std::numeric_limits<double>::infinity(),
                       .met = false,
                       .note = "2 requests failed"}},
          .findings = {{"data-skew", Severity::warning, "Sales.Orders", "One distribution is full.",
                        "Rehash it.", true}},
          .assumptions = {{"Sales.Orders.StoreID", "distinct", "500", "not stated"}},
          .skipped = {{{in_file("etl.sql").file, 12, 1}, "MERGE", "not supported yet"}},
          .column_usage = {{"Sales.Orders", "StoreID", 0, 0, 600}},
          .snapshots = {{"night",
                         "look",
                         "DBCC PDW_SHOWSPACEUSED('T')",
                         "T",
                         {},
                         grid_of({"ROWS", "DISTRIBUTION_ID"},
                                 {{std::int64_t{5}, std::int64_t{1}}, {std::int64_t{7}, std::int64_t{2}}})},
                        {"night", "all", "DBCC PDW_SHOWPARTITIONSTATS", "", Instant{60},
                         grid_of({"partition_number"}, {{std::int64_t{3}}})}}};
}

// Monday 6 January 2025 at DW1000c, which is $12 an hour, until a pause at 18:00.
inline Result sample_day() {
  Result result = sample_result();
  result.start = *make_date({2025, 1, 6});
  PoolResult& pool = result.pool;
  pool.simulated = one_day;
  pool.bill = {.compute = 216,
               .storage = 0.75,
               .per_month = 6593,
               .storage_per_month = 23,
               .stored_tb = 1,
               .hours_by_level = {{1000, 18}},
               .paused = 6 * one_hour,
               .idle = 12 * one_hour,
               .by_workload = {{18, 30.1}, {36}, {18}},
               .idle_cost = 144};
  for (int hour = 0; hour < 24; ++hour) {
    pool.timeline.points.push_back({.start = hour * one_hour,
                                    .length = one_hour,
                                    .peak_running = hour == 8   ? 8
                                                    : hour == 9 ? 4
                                                                : 0,
                                    .dwu = hour < 18 ? 1000 : 0});
  }
  pool.timeline.events = {
      {{PoolAction::Kind::pause}, "schedule", 18 * one_hour, 18 * one_hour + Seconds{120}, {}, 2}};
  pool.groups = {{.stated = {.name = "wgBI", .min_pct = 2}, .cap_pct = 60, .max_concurrency = 20}};

  WorkloadResult& dashboard = result.workloads.front();
  dashboard.placement = {"wgBI", "wcBI", Importance::high};
  dashboard.waited_for = {.group_cap = {90}, .connections = {30}};
  dashboard.sent = {
      .requests = 600, .result_cache_hits = 150, .cold = megabyte, .views_used = {{"mvSales", 40}}};
  dashboard.statements.insert(dashboard.statements.begin(), {.name = "page", .completed = 598, .parts = 1});

  const auto job = [](const char* name, double from, double to) {
    return Occurrence{.workload = name,
                      .origin = one_hour,
                      .due = from * one_hour,
                      .start = from * one_hour,
                      .end = to * one_hour};
  };
  const Occurrence land = job("land", 1, 4), merge = job("merge", 4, 5.5);
  const Occurrence skipped{.workload = "land", .state = Occurrence::State::skipped};
  result.workloads.push_back({.name = "land", .jobs = {.skipped = 1, .occurrences = {land, skipped}}});
  result.workloads.push_back(
      {.name = "merge", .jobs = {.occurrences = {merge}, .critical_path = {land, merge}}});
  result.targets = {
      {.target = "merge done by 06:00", .measure = Measure::done_by, .actual = 19'800, .met = true},
      {.target = "cost", .measure = Measure::cost_per_month, .actual = 6593, .met = false}};
  return result;
}

inline Explanation sample_explanation() {
  return {.name = "dashboard.by_store",
          .level = parse_service_level("DW1000c", {}),
          .requests = {{sample_request(),
                        {{0.05}, {2.5}, {0.1}},
                        {{{0.025}, {0.1}}, {{1.25}, {5}}, {{0.05}, {0.2}}},
                        {{}, {}, {}}}},
          .elapsed = {2.75}};
}

}  // namespace poolsim::test
