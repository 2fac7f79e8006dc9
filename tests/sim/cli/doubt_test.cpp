#include <string>

#include <fmt/core.h>

#include "tests/sim/cli/fixture.hpp"

namespace poolsim::test {
namespace {

using Catch::Contains;

constexpr const char* doubted_sum = "SELECT k, SUM(v) FROM Sales GROUP BY k";

// Each kind of work has an error of its own.
struct Doubted : Program {
  void write_with(const std::string& rest) const {
    write("a.yaml", R"yaml(pool:
  level: DW500c
  profile:
    errors: {queries: {median: 1.1, p90: 2}, concurrent: {median: 1.1, p90: 2}, loads: {median: 1.1, p90: 3},
             writes: {median: 1.1, p90: 4}, overheads: {median: 1.1, p90: 5}}
tables:
  Sales:
    rows: 600M
    distribution: hash(id)
    columns: {id: {type: bigint, unique: true}, k: {type: int, distinct: 1000}, v: {type: int, distinct: 99},
              day: {type: date, from: 2023-01-01, to: 2023-12-31}}
  Stage: {like: Sales, rows: 0, index: heap}
)yaml" + rest + "\n");
  }

  void write_entry(const std::string& entry) const {
    write_with(fmt::format("workloads: {{w: {{steps: [{{name: s, {}}}]}}}}", entry));
  }

  void write_sql(const std::string& sql) const { write_entry("sql: \"" + sql + "\""); }

  Json workload(Arguments arguments = {}) const {
    arguments.insert(arguments.begin(), {"run", "a.yaml"});
    return json(arguments).at("workloads").at("w");
  }
};

TEST_CASE_METHOD(Doubted, "each kind of work has the range of its own errors") {
  const auto [entry, factor] = GENERATE(table<std::string, double>({
      {fmt::format("sql: '{}'", doubted_sum), 2},
      {"load: {into: Stage, rows: 10M, method: copy}", 3},
      {"sql: 'INSERT INTO Stage SELECT * FROM Sales'", 4},
      {"sql: 'CREATE TABLE T (a int)'", 5},
      {"scale: DW1000c", 5},
      {"sql: \"WAITFOR DELAY '00:01:00'\"", 1},
  }));
  CAPTURE(entry);
  write_entry(entry);
  const Json whole = workload();
  for (const Json& subject : {whole, whole.at("statements").at("s")}) {
    const double seconds = number(subject, "/latency_s/p95");
    CHECK(number(subject, "/latency_range_s/p95/low") == Approx(seconds / factor));
    CHECK(number(subject, "/latency_range_s/p95/high") == Approx(seconds * factor));
    double parts = 0;
    for (const Json& part : subject.at("split_s")) parts += part.get<double>();
    CHECK(parts == Approx(seconds));
  }
}

TEST_CASE_METHOD(Doubted,
                 "an explanation has the range and the split of a lone run, and no doubt of WAITFOR") {
  write_sql(fmt::format("WAITFOR DELAY '00:01:00'; {}", doubted_sum));
  const Json run = workload(), plan = json({"explain", "a.yaml", "s"});
  const double query = number(plan, "/seconds") - 60;
  CHECK(number(plan, "/seconds_range/low") == Approx(60 + query / 2));
  CHECK(number(plan, "/seconds_range/high") == Approx(60 + query * 2));
  CHECK(number(plan, "/steps/0/seconds_range/high") == 60);
  CHECK(number(plan, "/split_s/stated") == Approx(60));
  CHECK(number(plan, "/split_s/shrinks") == Approx(number(run, "/split_s/shrinks")));
  double shrinks = 0;
  for (const Json& step : plan.at("steps")) shrinks += number(step, "/split_s/shrinks");
  CHECK(shrinks == Approx(number(plan, "/split_s/shrinks")));
}

TEST_CASE_METHOD(Doubted, "what stays is what a run at the highest level takes") {
  const std::string entry =
      GENERATE(fmt::format("sql: '{}'", doubted_sum), std::string("sql: 'SELECT * FROM Sales WHERE k = 7'"),
               std::string("sql: 'SELECT * FROM Sales WHERE v = 7'"),
               std::string("sql: 'INSERT INTO Stage SELECT * FROM Sales'"),
               std::string("load: {into: Stage, rows: 100M, method: copy, format: gzip, files: 1}"),
               std::string("load: {into: Stage, rows: 600M, method: copy, format: gzip, files: 600}"),
               std::string("load: {into: Stage, rows: 100M, method: copy, format: gzip, files: 60, values: "
                           "{id: {top: {1: 90%}}}}"));
  CAPTURE(entry);
  write_entry(entry);
  const Json low = workload();
  const double stays = number(low, "/split_s/stays"), shrinks = number(low, "/split_s/shrinks");
  const auto at = [&](const std::string& level) {
    return number(workload({"--set", "pool.level=" + level}), "/latency_s/mean");
  };
  CAPTURE(stays, shrinks);
  CHECK(at("DW30000c") == Approx(stays).epsilon(0.1).margin(0.02 * shrinks));
  CHECK(at("DW2000c") >= 0.95 * stays);
}

// A pool that is k times slower is one whose arrivals come k times as often, seen in slow motion.
TEST_CASE_METHOD(Doubted, "the range of open arrivals follows a pool that is slower or faster") {
  write_sql(doubted_sum);
  const double work = number(workload(), "/split_s/shrinks");
  const auto at_load = [&](double load) {
    write_with(fmt::format("duration: {:.0f}s\nworkloads: {{w: {{rate: {:.3f}/h, sql: '{}'}}}}",
                           2000 * work / load, 3600 * load / work, doubted_sum));
    return workload({"--set", "pool.profile.stream_weight=1"});  // so that all work shares alike
  };
  const Json middle = at_load(0.35), slower = at_load(0.7), faster = at_load(0.175);
  CHECK(number(middle, "/latency_range_s/mean/high") > 2.5 * number(middle, "/latency_s/mean"));
  CHECK(number(middle, "/latency_range_s/mean/high") ==
        Approx(2 * number(slower, "/latency_s/mean")).epsilon(0.25));
  CHECK(number(middle, "/latency_range_s/mean/low") ==
        Approx(number(faster, "/latency_s/mean") / 2).epsilon(0.25));
  CHECK(slower.at("latency_range_s").at("mean").at("high").is_null());
  at_load(0.7);
  CHECK_THAT(output({"run", "a.yaml"}), Contains("may not keep up"));
}

TEST_CASE_METHOD(Doubted, "a target near its limit is met or missed within the doubt, and keeps its status") {
  write_sql(doubted_sum);
  const double seconds = number(workload(), "/latency_s/max");
  const double by = GENERATE(0.4, 0.6, 1.9, 2.1);
  CAPTURE(by);
  write_with(fmt::format("workloads: {{w: {{sql: '{}'}}}}\ntargets: [{{workload: w, max: {:.4f}s}}]",
                         doubted_sum, by * seconds));
  const Outcome outcome = run({"run", "a.yaml", "--format", "json"});
  CHECK(outcome.status == (by < 1 ? 1 : 0));
  const Json target = Json::parse(outcome.out).at("targets").at(0);
  const bool is_close = by > 0.5 && by < 2;
  CHECK(number(target, "/actual_range/high") == Approx(2 * seconds));
  CHECK(target.at("within_doubt") == is_close);
  CHECK((run({"run", "a.yaml"}).out.find("within the doubt") != std::string::npos) == is_close);
}

TEST_CASE_METHOD(Doubted, "a finish is in doubt by its jobs' work, and not by the clock") {
  write_with(fmt::format(R"yaml(workloads:
  first: {{at: "02:00", sql: "WAITFOR DELAY '01:00:00'"}}
  w: {{after: [first], sql: '{}'}}
targets: [{{workload: w, done_by: "04:00"}}])yaml",
                         doubted_sum));
  const Json result = json({"run", "a.yaml"});
  const double work = number(result, "/workloads/w/latency_s/max");
  CHECK(number(result, "/targets/0/actual_range/low") == Approx(3 * 3600 + work / 2).epsilon(1e-7));
  CHECK(number(result, "/targets/0/actual_range/high") == Approx(3 * 3600 + work * 2).epsilon(1e-7));
  CHECK(result.at("targets").at(0).at("within_doubt") == false);
  CHECK(number(result, "/critical_paths/0/seconds_range/high") == Approx(3600 + work * 2).epsilon(1e-7));
}

TEST_CASE_METHOD(Doubted, "a statement names the unmeasured mechanisms that it rests on") {
  const auto [sql, setting, mechanism] = GENERATE(table<std::string, std::string, std::string>({
      {doubted_sum, "seed=1", ""},
      {doubted_sum, "pool.level=DW6000c", "high_level"},
      {doubted_sum, "workloads.w.resource_class=largerc", "resource_class"},
      {doubted_sum, "tables.Sales.columns.id={unique: false, distinct: 3}", "skew"},
      {doubted_sum, "tables.Sales.partition={column: day, by: day}", "delta_stores"},
      {"SELECT MAX(n) FROM (SELECT ROW_NUMBER() OVER (PARTITION BY id ORDER BY v) n FROM Sales) t", "seed=1",
       "windows"},
      {"SELECT MAX(a.v + b.v) FROM Sales a JOIN Sales b ON a.id = b.id", "pool.level=DW100c", "spills"},
      {"UPDATE Sales SET v = 1 WHERE k < 100", "seed=1", "updates"},
      {"ALTER INDEX ALL ON Sales REBUILD", "seed=1", "maintenance"},
      {"BEGIN TRAN; DELETE FROM Sales WHERE k < 100; ROLLBACK", "seed=1", "rollback"},
  }));
  CAPTURE(sql, setting);
  write_sql(sql);
  const Json found = workload({"--set", setting}).at("statements").at("s").at("unmeasured_pct");
  CAPTURE(found);
  CHECK((mechanism.empty() ? found.empty() : found.contains(mechanism)));
  CHECK(json({"explain", "a.yaml", "s", "--set", setting}).at("unmeasured_pct").size() == found.size());
  const std::string text = output({"run", "a.yaml", "--set", setting});
  CHECK((text.find("Never measured") == std::string::npos) == mechanism.empty());
}

}  // namespace
}  // namespace poolsim::test
