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

TEST_CASE_METHOD(TimedMart, "skewed timings that have the predicted mean move nothing") {
  const Times truth = times_with("{}");
  std::string csv;
  for (const char* name : {"shops", "people", "few"}) {
    for (const double share : {0.1, 0.1, 2.8}) csv += fmt::format("{},{}\n", name, truth.at(name) * share);
  }
  CHECK_THAT(calibrate(csv).err, Catch::Contains("Nothing moved"));
}

TEST_CASE_METHOD(TimedMart, "one wild timing is refused with its line") {
  const Times truth = times_with("{}");
  using Wild = std::pair<double, int>;  // its factor, and how many sound repeats follow it
  const Wild wild = GENERATE(Wild{1000, 0}, Wild{1e300, 0}, Wild{0.001, 0}, Wild{100, 9});
  std::string csv = fmt::format("csv,{}\n", truth.at("csv") * wild.first);
  for (int i = 0; i < wild.second; ++i) csv += fmt::format("csv,{}\n", truth.at("csv"));
  for (const char* name : {"shops", "people", "few"}) csv += fmt::format("{},{}\n", name, truth.at(name));
  const Outcome outcome = calibrate(csv);
  CHECK(outcome.status == 2);
  CHECK(outcome.out.empty());
  CHECK_THAT(outcome.err, Catch::Contains("t.csv:1:1") && Catch::Contains("'w.csv' took"));
}

TEST_CASE_METHOD(TimedMart, "a factor that reaches its limit is refused") {
  const Times truth = times_with("{}");
  std::string csv;
  for (const auto& [name, seconds] : truth) csv += fmt::format("{},{}\n", name, seconds * 29.99);
  const Outcome outcome = calibrate(csv);
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, Catch::Contains("reaches its limit"));
}

TEST_CASE_METHOD(TimedMart, "a second calibration warns, and does not inherit the errors of the first") {
  const Times truth = times_with("{}");
  std::string csv;
  for (const char* name : {"shops", "people", "few"}) csv += fmt::format("{},{}\n", name, truth.at(name));
  write("t.csv", csv);
  write("p.yaml", "errors: {queries: {median: 1, p90: 1}}\npause_s: 77");
  const Json fitted = Json::parse(
      run({"calibrate", "a.yaml", "--observed", "t.csv", "--set", "pool.profile=p.yaml", "--format", "json"})
          .out);
  // Three exact timings weigh as much as the built-in errors.
  const double built_in = default_profile().errors.at(static_cast<std::size_t>(WorkKind::queries)).p90;
  CHECK(number(fitted, "/profile/errors/queries/p90") == Approx(std::sqrt(built_in)).epsilon(0.01));
  CHECK_THAT(fitted["remarks"].dump(), Catch::Contains("did not start from the built-in profile"));
}

TEST_CASE_METHOD(TimedMart, "the empty file that a refusal leaves is not a profile") {
  REQUIRE(calibrate("shops,1").status == 2);
  const Outcome outcome = run({"run", "a.yaml", "--set", "pool.profile=fitted.yaml"});
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, Catch::Contains("the profile 'fitted.yaml' is empty"));
}

TEST_CASE_METHOD(TimedMart, "an unmatched label, among too many names to list, is told how to match") {
  std::string yaml = timed_mart;
  for (int i = 0; i < 40; ++i) yaml += fmt::format("      - {{name: extra{}, sql: SELECT 1}}\n", i);
  write("a.yaml", yaml);
  CHECK_THAT(calibrate("label,total_elapsed_time\nunheard_of,5").err,
             Catch::Contains("OPTION (LABEL") && !Catch::Contains("poolsim check"));
}

TEST_CASE_METHOD(TimedMart, "bad timings are named, and no profile is written") {
  using Fault = std::pair<const char*, const char*>;
  const Fault fault =
      GENERATE(Fault{"shops,1\nw.people,2\nfew,3\nshopz,4", "t.csv:4:1: 'shopz' matches no statement"},
               Fault{"shops,1\npeople,0\nfew,3", "'people', '0', is not positive"},
               Fault{"shops,1\nSHOPS,2\nw.few,3", "too few timings: they cover 2 statements"},
               Fault{"shops,1\ntwo,1\nfew,3", "too few timings: they cover 2 statements"},
               Fault{"shops,1e6\npeople,2e6\nfew,1e6", "no profile explains these timings"});
  const Outcome outcome = calibrate(fault.first);
  CHECK(outcome.status == 2);
  CHECK(outcome.out.empty());
  CHECK_THAT(outcome.err, Catch::Contains(fault.second));
}

}  // namespace poolsim::test
