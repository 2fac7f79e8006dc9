#include <map>

#include "tests/sim/cli/fixture.hpp"

namespace poolsim::test {
namespace {

// Prime row counts, skew and partitions leave remainders everywhere. One query runs at a time, so others
// queue.
constexpr const char* scenario = R"(
pool: {level: DW1500c}
tables:
  Hashed:
    rows: 179424673
    distribution: hash(k)
    partition: {column: d, by: year}
    columns:
      k: {type: int, distinct: 997, zipf: 1.1, nulls: 3%}
      d: {type: date, from: 2021-03-05, to: 2024-02-11}
  Dealt: {like: Hashed, rows: 15485863, distribution: round_robin}
workloads:
  w:
    clients: 3
    repeat: 2
    resource_class: xlargerc
    sql: SELECT d, COUNT(*) FROM Hashed GROUP BY d OPTION (LABEL = 'by day')
)";

struct Views : Program {
  Views() { write("a.yaml", scenario); }

  Json view(const std::string& name) const { return json({"show", "a.yaml", name}); }
};

std::vector<std::int64_t> per_distribution(const Json& rows, const std::string& column) {
  std::vector<std::int64_t> sums(60);
  for (const Json& row : rows) {
    sums.at(row.at("distribution_id").get<std::size_t>() - 1) += row.at(column).get<std::int64_t>();
  }
  return sums;
}

double sum(const Json& rows, const std::string& column) {
  double total = 0;
  for (const Json& row : rows) total += row.at(column).get<double>();
  return total;
}

TEST_CASE_METHOD(Views, "the result and the three views of a table count exactly the same rows") {
  const auto [name, rows] =
      GENERATE(table<std::string, double>({{"Hashed", 179424673}, {"Dealt", 15485863}}));
  const Json summary = json({"run", "a.yaml"}).at("tables").at(name);
  const Json space = json({"show", "a.yaml", "space-used", name});
  const Json partitions = json({"show", "a.yaml", "partition-stats", name});
  const Json groups = json({"show", "a.yaml", "row-groups", name});
  const auto expected = summary.at("rows_per_distribution").get<std::vector<std::int64_t>>();
  CHECK(sum(space, "rows") == rows);
  CHECK(per_distribution(space, "rows") == expected);
  CHECK(per_distribution(partitions, "row_count") == expected);
  CHECK(per_distribution(groups, "total_rows") == expected);
  CHECK(number(summary, "/rowgroups/compressed_rows") + number(summary, "/rowgroups/delta_rows") == rows);

  CHECK(partitions.size() == 4 * std::size_t{60});
  CHECK(static_cast<double>(groups.size()) ==
        number(summary, "/rowgroups/compressed") + number(summary, "/rowgroups/open"));
  CHECK(sum(space, "reserved_space") * 1024 == Approx(number(summary, "/size_bytes")).epsilon(0.01));
  // Each row of the view is rounded up to whole pages.
  const double rounding = sum(partitions, "used_page_count") * 8192 - number(summary, "/size_bytes");
  CHECK((rounding >= 0 && rounding <= 8192.0 * static_cast<double>(partitions.size())));
}

// Documented: DW1500c has three nodes and DW2500c five.
TEST_CASE_METHOD(Views, "after a change of level a table lies on the new nodes") {
  write("b.yaml", R"(
pool: {level: DW1500c}
tables: {T: {rows: 1M, columns: {k: int}}}
workloads:
  w: {steps: [sql: DBCC PDW_SHOWSPACEUSED('T'), scale: DW2500c, sql: DBCC PDW_SHOWSPACEUSED('T')]}
)");
  CHECK(json({"show", "b.yaml", "space-used"}).back().at("pdw_node_id") == 5);
  const Json snapshots = json({"run", "b.yaml"}).at("snapshots");
  CHECK(snapshots.at(0).at("rows").back().at("pdw_node_id") == 3);
  CHECK(snapshots.at(1).at("rows").back().at("pdw_node_id") == 5);
}

// The names are from the reference page of each view or DBCC command.
TEST_CASE_METHOD(Views, "the views have the service's column names") {
  const std::map<std::string, Names> columns{
      {"space-used",
       {"rows", "reserved_space", "data_space", "index_space", "unused_space", "pdw_node_id",
        "distribution_id"}},
      {"partition-stats",
       {"partition_number", "used_page_count", "reserved_page_count", "row_count", "pdw_node_id",
        "distribution_id"}},
      {"row-groups",
       {"partition_number", "row_group_id", "state", "state_desc", "total_rows", "deleted_rows",
        "size_in_bytes", "trim_reason_desc", "pdw_node_id", "distribution_id"}},
      {"exec-requests",
       {"request_id", "session_id", "status", "submit_time", "start_time", "end_compile_time", "end_time",
        "total_elapsed_time", "label", "command", "resource_class"}},
      {"request-steps",
       {"request_id", "step_index", "operation_type", "distribution_type", "location_type", "status",
        "total_elapsed_time", "row_count", "estimated_rows", "command"}},
      {"sql-requests",
       {"request_id", "step_index", "pdw_node_id", "distribution_id", "status", "total_elapsed_time",
        "row_count"}},
      {"waits",
       {"wait_id", "session_id", "type", "object_type", "request_id", "request_time", "acquire_time", "state",
        "priority"}}};
  for (const auto& entry : columns) {
    const Json row = view(entry.first).at(0);
    for (const std::string& column : entry.second) {
      CAPTURE(entry.first, column);
      CHECK(row.contains(column));
    }
  }
}

TEST_CASE_METHOD(Views, "the views of requests agree with the run and with each other") {
  const Json workload = json({"run", "a.yaml"}).at("workloads").at("w");
  const Json requests = view("exec-requests");
  REQUIRE(requests.size() == 6);
  CHECK(all_of(requests, "status") == Names{"Completed"});
  CHECK(all_of(requests, "label") == Names{"by day"});
  CHECK(sum(requests, "total_elapsed_time") / 6 ==
        Approx(1000 * number(workload, "/latency_s/mean")).margin(1));

  const Json steps = view("request-steps");
  CHECK(steps.size() == 6 * json({"explain", "a.yaml", "w"}).at("steps").size());
  CHECK(all_of(steps, "operation_type").contains(workload.at("statements").at("step1").at("moves").at(0)));

  std::map<Json, Json> parts;
  for (const Json& part : view("sql-requests")) {
    parts[Json::array({part.at("request_id"), part.at("step_index")})].push_back(part);
  }
  for (const Json& step : steps) {
    if (step.at("operation_type") != "ShuffleMoveOperation") continue;
    const Json& of_step = parts.at(Json::array({step.at("request_id"), step.at("step_index")}));
    CHECK(of_step.size() == 60);
    CHECK(sum(of_step, "row_count") == Approx(number(step, "/row_count")).margin(30));
    for (const Json& part : of_step)
      CHECK(number(part, "/total_elapsed_time") <= number(step, "/total_elapsed_time"));
  }

  Json waits;
  for (const Json& wait : view("waits"))
    if (wait.at("object_type") == "SYSTEM") waits.push_back(wait);
  CHECK(all_of(waits, "request_id") == all_of(requests, "request_id"));
  CHECK(all_of(waits, "acquire_time") == all_of(requests, "start_time"));
  CHECK(all_of(waits, "acquire_time") != all_of(waits, "request_time"));
}

}  // namespace
}  // namespace poolsim::test
