#include <numeric>

#include "tests/sim/cli/fixture.hpp"

namespace poolsim::test {
namespace {

constexpr const char* outlined_scenario = R"yaml(
pool: {level: DW200c}
tables:
  T:
    rows: 600M
    columns: {K: {type: int, distinct: 5M}, D: {type: date, from: 2023-01-01, to: 2023-12-31}}
workloads:
  w:
    steps:
      - {name: small, sql: "SELECT TOP 5 K FROM T GROUP BY K ORDER BY COUNT(*)"}
      - scale: DW2000c
      - {name: large, sql: "SELECT TOP 5 K FROM T GROUP BY K ORDER BY COUNT(*)"}
)yaml";

TEST_CASE_METHOD(Program,
                 "a statement's plan has the times that the simulator gives it alone, at its own level") {
  write("a.yaml", outlined_scenario);
  const std::string distribution = GENERATE("round_robin", "hash(D)");  // 365 keys lie unevenly
  const Json statements = json({"run", "a.yaml", "--set", "tables.T.distribution=" + distribution})
                              .at("workloads")
                              .at("w")
                              .at("statements");
  CHECK(statements.at("small").at("plan").at("level") == "DW200c");
  CHECK(statements.at("large").at("plan").at("level") == "DW2000c");
  for (const char* name : {"small", "large"}) {
    const Json& statement = statements.at(name);
    CHECK(number(statement, "/plan/seconds") == Approx(number(statement, "/latency_s/mean")).epsilon(0.05));
    CHECK(all_of(statement.at("plan").at("steps"), "operation").contains("ShuffleMoveOperation"));
  }
}

TEST_CASE_METHOD(Program, "the rowgroup map grades each cell, and puts many partitions in few bands") {
  write("a.yaml", outlined_scenario);
  const auto map_by = [&](const std::string& grain) {
    return json({"check", "a.yaml", "--set", "tables.T.partition={column: D, by: " + grain + "}"})
        .at("tables")
        .at("T")
        .at("rowgroup_map");
  };
  // A distribution gets 10M / 365 = 27k rows a day, which stay in the delta store. January's 849k are 8
  // tenths of a full rowgroup, and February's 767k are 7.
  const Json daily = map_by("day"), monthly = map_by("month");
  CHECK(daily.at("partitions_per_band") == 8);
  CHECK(daily.at("bands") == Json(std::vector(46, std::string(60, 'd'))));
  CHECK(monthly.at("bands").at(0) == std::string(60, '8'));
  CHECK(monthly.at("bands").at(1) == std::string(60, '7'));
  CHECK(monthly.at("boundaries").size() == 11);
  CHECK_THAT(monthly.at("boundaries").at(0).get<std::string>(), Catch::EndsWith("-02-01"));
  CHECK_THAT(daily.at("boundaries").at(1).get<std::string>(), Catch::EndsWith("-01-17"));
}

TEST_CASE_METHOD(Program, "the latency histogram holds all that completed, and agrees with the percentiles") {
  write("a.yaml", outlined_scenario);
  // More than 2,048 are no longer kept one by one.
  const std::string duration = GENERATE("10min", "8h");
  const Json workload =
      json({"run", "a.yaml", "--set", "duration=" + duration, "--set", "tables.T.rows=50M", "--set",
            "workloads={w: null, q: {rate: 300/h, mix: [{sql: 'SELECT SUM(K) FROM T'}]}}"})
          .at("workloads")
          .at("q");
  const std::vector<double> edges = workload.at("latency_histogram").at("edges_s"),
                            counts = workload.at("latency_histogram").at("counts");
  REQUIRE(edges.size() == counts.size() + 1);
  CHECK(counts.size() <= 33);
  CHECK(std::accumulate(counts.begin(), counts.end(), 0.0) == number(workload, "/completed"));
  std::size_t bin = 0;
  for (double seen = counts[0]; seen < 0.95 * number(workload, "/completed"); seen += counts.at(bin)) ++bin;
  CHECK(edges[bin] < number(workload, "/latency_s/p95"));
  CHECK(edges[bin + 1] >= number(workload, "/latency_s/p95"));
}

}  // namespace
}  // namespace poolsim::test
