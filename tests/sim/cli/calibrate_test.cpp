#include <cmath>
#include <map>

#include <fmt/core.h>

#include "models/cost/profile.hpp"
#include "tests/sim/cli/fixture.hpp"

namespace poolsim::test {
namespace {

constexpr const char* timed_mart = R"yaml(
pool: {level: DW500c}
tables:
  Fact: {rows: 2B, distribution: hash(Id), columns: {Id: {type: bigint, unique: true}, Shop: {type: int, distinct: 500}, Who: {type: int, distinct: 5M}}}
  Stage: {like: Fact, rows: 0, index: heap}
workloads:
  w:
    steps:
      - {name: tiny, sql: "SELECT COUNT(*) FROM Stage OPTION (LABEL = 'one')"}
      - {name: shops, sql: "SELECT Shop, COUNT(*) FROM Fact GROUP BY Shop OPTION (LABEL = 'two')"}
      - {name: people, sql: "SELECT COUNT(DISTINCT Who) FROM Fact OPTION (LABEL = 'three')"}
      - {name: few, sql: "SELECT Shop, MAX(Who) FROM Fact WHERE Shop < 100 GROUP BY Shop"}
      - {name: csv, load: {into: Stage, rows: 200M, format: csv, files: 60}}
      - {name: parquet, load: {into: Stage, rows: 500M, format: parquet, files: 60}}
      - {name: gzip, load: {into: Stage, rows: 100M, format: gzip, files: 60}}
)yaml";

struct TimedMart : Program {
  using Times = std::map<std::string, double>;

  TimedMart() { write("a.yaml", timed_mart); }

  // Writes truth.yaml: the built-in profile, slower by this much in the areas that pass the test.
  template <class Test>
  void slow_down(double factor, Test test) const {
    std::string yaml;
    for (const ProfileConstant& constant : profile_constants()) {
      if (constant.area == CostArea::none || !test(constant.area)) continue;
      const double scale = constant.key.ends_with("_per_s") ? 1 / factor : factor;
      yaml += fmt::format("{}: {}\n", constant.key, default_profile().*constant.member * scale);
    }
    write("truth.yaml", yaml);
  }

  Times times_with(const std::string& profile) const {
    const Json statements =
        json({"run", "a.yaml", "--set", "pool.profile=" + profile})["workloads"]["w"]["statements"];
    Times times;
    for (const auto& one : statements.items()) times[one.key()] = number(one.value(), "/latency_s/mean");
    return times;
  }

  Outcome calibrate(const std::string& csv) const {
    write("t.csv", csv);
    Outcome outcome = run({"calibrate", "a.yaml", "--observed", "t.csv"});
    write("fitted.yaml", outcome.out);
    return outcome;
  }

  // From the true times of some statements, each times its noise.
  Outcome check_recovery(const Times& noise) const {
    const Times truth = times_with("truth.yaml");
    std::string csv = "name,seconds\n";
    for (const auto& [name, factor] : noise) csv += fmt::format("{},{}\n", name, truth.at(name) * factor);
    Outcome outcome = calibrate(csv);
    INFO(outcome.err);
    REQUIRE(outcome.status == 0);
    for (const auto& one : times_with("fitted.yaml")) {
      CAPTURE(one.first);
      CHECK(one.second == Approx(truth.at(one.first)).epsilon(0.1));
    }
    return outcome;
  }
};

}  // namespace

TEST_CASE_METHOD(TimedMart,
                 "three noisy timings of a pool that is twice as slow predict its other statements") {
  slow_down(2, [](CostArea) { return true; });
  const Outcome outcome = check_recovery({{"shops", 1.1}, {"people", 0.92}, {"few", 1.02}});
  CHECK_THAT(outcome.err, Catch::Contains("Leave-one-out") && Catch::Contains("everything: 2.0"));
  CHECK_THAT(outcome.out, Catch::Contains("# Median error") && Catch::Contains("\nformat: 1\n"));
}

TEST_CASE_METHOD(TimedMart, "slow loads leave the costs of queries alone") {
  slow_down(3, [](CostArea area) { return area == CostArea::files; });
  const Outcome outcome =
      check_recovery({{"tiny", 1.05}, {"shops", 0.9}, {"people", 1.1}, {"csv", 1.08}, {"parquet", 0.94}});
  CHECK_THAT(outcome.out, Catch::Contains("text_byte_ns") && !Catch::Contains("group_ns"));
}

TEST_CASE_METHOD(TimedMart, "an export of the built-in profile's own requests moves nothing") {
  const Outcome outcome = calibrate(output({"show", "a.yaml", "exec-requests", "--format", "csv"}));
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.err,
             Catch::Contains("Nothing moved") && Catch::Contains("three") && Catch::Contains("(no label)"));
}

TEST_CASE_METHOD(TimedMart, "bad timings are named, and no profile is written") {
  using Fault = std::pair<const char*, const char*>;
  const Fault fault =
      GENERATE(Fault{"shops,1\nw.people,2\nfew,3\nshopz,4", "t.csv:4:1: 'shopz' matches no statement"},
               Fault{"shops,1\npeople,0\nfew,3", "'people', '0', is not positive"},
               Fault{"shops,1\nSHOPS,2\nw.few,3", "too few timings: they cover 2 statements"},
               Fault{"shops,1e6\npeople,2e6\nfew,1e6", "no profile explains these timings"});
  const Outcome outcome = calibrate(fault.first);
  CHECK(outcome.status == 2);
  CHECK(outcome.out.empty());
  CHECK_THAT(outcome.err, Catch::Contains(fault.second));
}

}  // namespace poolsim::test
