#include <algorithm>
#include <vector>

#include "models/pool/service_level.hpp"
#include "tests/sim/cli/fixture.hpp"

namespace poolsim::test {
namespace {

// With the luck of the hash stated and no random arrivals, one plain `run` is the whole truth about a level.
constexpr const char* sized_tables = R"(
start: 2025-01-06
placement_seed: 1
tables:
  Orders:
    rows: 3B
    distribution: hash(id)
    columns:
      id: {type: bigint, unique: true}
      customer: {type: int, distinct: 200M}
      coupon: {type: int, distinct: 5M, nulls: 60%}
      amount: {type: int, distinct: 50k}
  Shops: {rows: 500, distribution: replicate, columns: {shop: {type: int, unique: true}}}
)";

constexpr const char* sized_night = R"(
duration: 2d
workloads:
  night:
    at: "02:00"
    every: 1d
    steps:
      - {name: rank, sql: "SELECT TOP 9 customer, SUM(amount) s FROM Orders GROUP BY customer ORDER BY s"}
)";

constexpr const char* sized_scan = "workloads: {scan: {sql: \"SELECT SUM(amount) FROM Orders\"}}\n";

struct Sizer : Program {
  void scenario(const std::string& rest) const { write("a.yaml", sized_tables + rest); }

  Json report(const std::string& command, Arguments options, int status = -1) const {
    options.insert(options.begin(), {command, "a.yaml", "--format", "json"});
    const Outcome outcome = run(options);
    INFO(outcome.err);
    REQUIRE((status < 0 ? outcome.status <= 1 : outcome.status == status));
    Json json = Json::parse(outcome.out);
    json["status"] = outcome.status;
    return json;
  }

  Json size(Arguments options = {}, int status = 0) const {
    options.insert(options.end(), {"--replications", "2"});
    return report("size", options, status);
  }

  Json run_with(const std::vector<std::string>& settings) const {
    Arguments options;
    for (const std::string& setting : settings) options.insert(options.end(), {"--set", setting});
    return report("run", options);
  }

  // The results of the levels that meet the targets, smallest first.
  std::vector<Json> exhaust(std::vector<std::string> settings = {}) const {
    std::vector<Json> meeting;
    settings.emplace_back();
    for (const ServiceLevel& level : service_levels()) {
      settings.back() = "pool.level=" + level.name();
      if (Json result = run_with(settings); result["status"] == 0) meeting.push_back(std::move(result));
    }
    return meeting;
  }
};

double monthly_bill(const Json& result) {
  return number(result, "/pool/cost_usd_per_month");
}

const Json& sized_best(const Json& study) {
  return study.at("runs").at(study.at("best").get<std::size_t>()).at("result");
}

std::string level_run(const Json& result) {
  return result.at("pool").at("level");
}

std::string cheapest_level(const std::vector<Json>& results) {
  REQUIRE_FALSE(results.empty());
  return level_run(*std::ranges::min_element(results, {}, monthly_bill));
}

TEST_CASE_METHOD(Sizer, "size finds the level that exhaustive search does, and its range", "[size]") {
  scenario(sized_night + std::string("targets: [{workload: night, max: 8min}]\n"));
  const std::vector<Json> meeting = exhaust();
  const Json study = size();
  CHECK(level_run(sized_best(study)) == cheapest_level(meeting));
  CHECK(study["limited_by"]["target"] == "night max <= 8 min");
  CHECK(study["limited_by"]["cause"] == "cpu");
  const std::size_t best = study["best"];
  CHECK(study["limited_by"]["run"] == best - 1);
  CHECK(study["runs"][best]["outcome"] == "confirmed");

  const auto first_where = [&](const char* end) {
    for (const ServiceLevel& level : service_levels()) {
      if (run_with({"pool.level=" + level.name()})["targets"][0]["actual_range"][end] <= 480)
        return level.name();
    }
    return std::string();
  };
  CHECK(study["best_range"] == Json{{"low", first_where("low")}, {"high", first_where("high")}});
  CHECK(size({"--jobs", "1"}) == size({"--jobs", "5"}));
}

TEST_CASE_METHOD(Sizer, "size does not take a higher level to be better or dearer", "[size]") {
  const std::string pausing = sized_night + std::string("      - pause: true\n");
  const std::string resuming = "pool: {schedule: [{at: \"01:50\", every: 1d, action: resume}]}\n";

  SECTION("a fast pool is paused before the report comes") {
    scenario(pausing + "  report: {at: \"02:06:30\", every: 1d, sql: SELECT COUNT(*) FROM Shops}\n" +
             resuming + "targets: [{workload: night, max: 20min}, {workload: report, failed: 0}]\n");
    const std::vector<Json> meeting = exhaust();
    REQUIRE(meeting.size() < 7);  // a bisection would begin above them all
    CHECK(level_run(sized_best(size())) == cheapest_level(meeting));
  }
  SECTION("a faster level saves a billed hour") {
    scenario(pausing + resuming + "targets: [{workload: night, max: 15min}]\n");
    const Arguments late{"workloads.night.at=02:53:30", "pool.schedule.0.at=02:40",
                         "targets=[{workload: night, max: 12min}]"};
    const std::vector<Json> meeting = exhaust(late);
    REQUIRE(cheapest_level(meeting) != level_run(meeting.front()));
    const Json study = size({"--set", late[0], "--set", late[1], "--set", late[2]});
    CHECK(level_run(sized_best(study)) == cheapest_level(meeting));
    CHECK(study["limited_by"]["cause"] == "cost");
  }
}

TEST_CASE_METHOD(Sizer, "size names the cause when no level helps", "[size]") {
  const auto [rest, setting, cause,
              words] = GENERATE(table<std::string, std::string, std::string, std::string>({
      {"targets: [{workload: scan, max: 2s}]", "tables.Orders={rows: 60B, distribution: hash(coupon)}",
       "skew", "hash(id)"},
      {"targets: [{workload: scan, max: 100ms}]", "seed=1", "fixed_time", "no level"},
      {"targets: [{workload: scan, max: 2s}, {cost_per_month: 1000}]", "seed=1", "cost", "Raise that limit"},
  }));
  scenario(sized_scan + rest);
  const Json study = size({"--set", setting}, 1);
  CHECK(study["best"].is_null());
  CHECK(study["limited_by"]["cause"] == cause);
  CHECK_THAT(study["verdict"].dump(), Catch::Contains(words));
}

TEST_CASE_METHOD(Sizer, "size sees a queue, and tries other classes as exhaustive search does", "[size]") {
  // In xlargerc one request runs at a time at every level. In smallrc, all four do at DW100c.
  scenario(R"(
workloads: {crowd: {clients: 4, resource_class: xlargerc, sql: SELECT COUNT(*) FROM Shops}}
targets: [{workload: crowd, max: 1s}]
)");
  CHECK(Names{"slots", "memory"}.contains(size({}, 1)["limited_by"]["cause"]));  // it takes 70 % of both
  REQUIRE(run_with({"pool.level=100", "workloads.crowd.resource_class=smallrc"})["status"] == 0);
  const Json study = size({"--try", "classes"});
  CHECK(level_run(sized_best(study)) == "DW100c");
  CHECK(run_with(study["answers"][0]["apply"])["status"] == 0);
}

TEST_CASE_METHOD(Sizer, "size goes past levels that cannot do the work", "[size]") {
  SECTION("for lack of tempdb") {
    scenario(R"(
workloads: {scan: {sql: "SELECT COUNT(*) FROM Orders a JOIN Orders b ON a.customer = b.id"}}
targets: [{workload: scan, max: 30h}]
)");
    const Json study = size({"--set", "tables.Orders.rows=60B"});
    CHECK(level_run(sized_best(study)) == cheapest_level(exhaust({"tables.Orders.rows=60B"})));
    CHECK(study["limited_by"]["cause"] == "tempdb");
  }
  SECTION("for a group's cap, which holds two of the level's smallest grants only from DW500c") {
    scenario(R"(
sql: |
  CREATE WORKLOAD GROUP g WITH (MIN_PERCENTAGE_RESOURCE = 10, CAP_PERCENTAGE_RESOURCE = 10,
                                REQUEST_MIN_RESOURCE_GRANT_PERCENT = 5);
  CREATE WORKLOAD CLASSIFIER c WITH (WORKLOAD_GROUP = 'g', MEMBERNAME = 'u');
workloads: {pair: {user: u, clients: 2, sql: SELECT COUNT(*) FROM Shops}}
targets: [{workload: pair, max: 800ms}]
)");
    const Json study = size();
    CHECK(level_run(sized_best(study)) == "DW500c");
    CHECK(study["limited_by"]["cause"] == "group_cap");
  }
}

TEST_CASE_METHOD(Sizer, "size answers for each combination", "[size]") {
  scenario(sized_scan + std::string("targets: [{workload: scan, max: 12s}]\n"));
  const Json study = size({"--set", "tables.Orders.growth=100%/y", "--vary", "project=3y,0y"});
  REQUIRE(study["answers"].size() == 2);
  for (const Json& answer : study["answers"]) {
    const std::string project = answer["settings"]["project"];
    CHECK(answer["level"] == cheapest_level(exhaust({"tables.Orders.growth=100%/y", "project=" + project})));
  }
  CHECK(study["answers"][0]["level"] != study["answers"][1]["level"]);
  CHECK(study["best"] == study["answers"][1]["best"]);

  const Json narrowed = size({"--vary", "pool.level=6000,DW3000c"});
  CHECK(level_run(sized_best(narrowed)) == "DW3000c");
  CHECK(narrowed["limited_by"].is_null());
}

TEST_CASE_METHOD(Sizer, "size pauses and scales around the busy hours", "[size]") {
  scenario(sized_night +
           std::string(R"(  day: {rate: 2/h, between: ["09:00", "17:00"], sql: SELECT COUNT(*) FROM Shops}
targets: [{workload: night, done_by: "02:20"}, {workload: day, p95: 20s}]
)"));
  REQUIRE(size()["answers"][0]["level"] == "DW200c");
  // The pool is on from 01:00 to 03:00 and from 08:00 to 17:00, at $1.20 for 100 DWU, with $23 of storage.
  const auto [tried, dwu_hours] = GENERATE(table<std::string, double>(
      {{"pause", 11 * 200}, {"scale", 2 * 200 + 22 * 100}, {"pause,scale", 2 * 200 + 9 * 100}}));
  const Json pasted = run_with(size({"--try", tried})["answers"][0]["apply"]);
  CHECK(pasted["status"] == 0);
  CHECK(monthly_bill(pasted) == Approx(dwu_hours / 24 * 730 * 0.012 + 23));
  CHECK(pasted["workloads"]["day"]["failed"] == 0);
}

TEST_CASE_METHOD(Sizer, "size moves the schedule's levels along", "[size]") {
  scenario(sized_night + std::string(R"(targets: [{workload: night, done_by: "02:12"}]
pool:
  level: DW500c
  schedule: [{at: "01:00", every: 1d, level: DW1500c}, {at: "04:00", every: 1d, level: DW500c}]
)"));
  const std::string needed = cheapest_level(exhaust({"pool.schedule=null"}));
  REQUIRE(needed == "DW300c");
  CHECK(size()["answers"][0]["apply"] ==
        Json{"pool.level=DW100c", "pool.schedule.0.level=" + needed, "pool.schedule.1.level=DW100c"});
  CHECK(size({"--keep-levels"})["answers"][0]["apply"] == Json::array({"pool.level=DW100c"}));
}

TEST_CASE_METHOD(Sizer, "size passes over a level that one seed flatters", "[size]") {
  scenario(R"(
duration: 10min
workloads: {open: {rate: 4/min, sql: "SELECT SUM(amount) FROM Orders"}}
targets: [{workload: open, mean: 1h}]
)");
  // Of some seeds, the luckiest meets a limit that the others miss.
  std::vector<double> means;
  for (int seed = 1; seed <= 8; ++seed)
    means.push_back(run_with({"seed=" + std::to_string(seed), "pool.level=1000"})["targets"][0]["actual"]);
  const auto luckiest = std::ranges::min_element(means);
  const Json study =
      report("size",
             {"--seed", std::to_string(luckiest - means.begin() + 1), "--set",
              "targets.0.mean=" + std::to_string(*luckiest * 1.001) + "s", "--vary", "pool.level=1000,3000"},
             0);
  CHECK(study["runs"][0]["result"]["targets"][0]["met"] == true);
  CHECK(study["runs"][0]["outcome"] == "unsteady");
  CHECK(level_run(sized_best(study)) == "DW3000c");

  // Nor is that level what the work would cost, when the bill is limited to less than either.
  const Json limited = report(
      "size",
      {"--seed", std::to_string(luckiest - means.begin() + 1), "--set",
       "targets=[{workload: open, mean: " + std::to_string(*luckiest * 1.001) + "s}, {cost_per_month: 1000}]",
       "--vary", "pool.level=1000,3000"},
      1);
  CHECK(limited["limited_by"]["level"] == "DW3000c");
  CHECK(limited["limited_by"]["cause"] == "cost");
}

TEST_CASE_METHOD(Sizer, "size claims no more than it saw", "[size]") {
  scenario(sized_night + std::string("targets: [{workload: night, done_by: \"02:00:01\"}]\n"));
  const auto finish = [&](const std::string& level) {
    return number(run_with({"pool.level=" + level}), "/targets/0/actual");
  };
  REQUIRE(finish("DW30000c") < finish("DW15000c") - 1);
  CHECK(size({}, 1)["limited_by"]["level"] == "DW30000c");
  CHECK_THAT(size({"--vary", "pool.level=100,1000"}, 1)["verdict"].dump(),
             Catch::Contains("No level of those named"));

  // The run ends at 02:05, before the deadline and before a small level has finished.
  const std::string cut_short =
      size({"--set", "duration=125min", "--set", "targets.0.done_by=06:00"})["verdict"].dump();
  CHECK_THAT(cut_short, Catch::Contains("can be shown to meet") && Catch::Contains("A longer duration") &&
                            !Catch::Contains("either way"));
}

TEST_CASE_METHOD(Sizer, "size says that a --set of the level does not hold, however it is spelt", "[size]") {
  scenario(sized_scan + std::string("targets: [{workload: scan, p95: 1h}]\n"));
  const std::string setting = GENERATE("pool.level=DW200c", "Pool.Level=DW200c");
  CHECK(all_of(size({"--set", setting})["assumptions"], "field").contains("--set pool.level"));
}

TEST_CASE_METHOD(Sizer, "size bisects for the top of its range", "[size]") {
  scenario(R"(
workloads: {scan: {sql: "SELECT COUNT(*) FROM Shops"}}
targets: [{workload: scan, max: 1h}]
pool: {level: DW100c}
)");
  // Every level takes the same fixed time, which the model's error could put over this limit.
  const double limit = 1.05 * number(run_with({}), "/targets/0/actual");
  const std::string target = "targets.0.max=" + std::to_string(limit) + "s";
  REQUIRE(run_with({target, "pool.level=30000"})["targets"][0]["within_doubt"] == true);
  const Json study = size({"--set", target});
  CHECK(study["best_range"] == Json{{"low", "DW100c"}, {"high", nullptr}});
  CHECK(study["runs"].size() <= 3 + 4);  // the answer, the two above it, and log2 of the other 13
}

TEST_CASE_METHOD(Sizer, "size refuses what it cannot search", "[size]") {
  const auto [options, words] = GENERATE(table<Arguments, std::string>({
      {{"--set", "targets=null"}, "there are no targets"},
      {{"--try", "pauses"}, "did you mean 'pause'"},
      {{"--try", "pause"}, "need to see a whole day"},
      {{"--try", "scale", "--set", "duration=1d", "--set", "pool.schedule=[{at: 1h, level: 200}]"},
       "write their own schedule"},
      {{"--vary", "pool.level=100,150"}, "150"},
      {{"--vary", "pool.levle=100,200"}, "did you mean 'level'"},
  }));
  scenario(sized_scan + std::string("targets: [{workload: scan, max: 12s}]\n"));
  Arguments arguments{"size", "a.yaml"};
  arguments.insert(arguments.end(), options.begin(), options.end());
  const Outcome outcome = run(arguments);
  CHECK(outcome.status == 2);
  CHECK(outcome.out.empty());
  CHECK_THAT(outcome.err, Catch::Contains(words));
}

}  // namespace
}  // namespace poolsim::test
