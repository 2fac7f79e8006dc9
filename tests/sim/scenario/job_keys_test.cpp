#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include "models/core/text.hpp"
#include "tests/support/scenario_folder.hpp"

using namespace poolsim;
using test::ScenarioFolder;

namespace {

const std::string job_graph = R"(duration: 2d
workloads:
  last: {after: [B, a, a], sql: x, on_failure: continue, retries: 2}
  a: {every: 1d, overlap: queue, sql: x, user: "[etl]", roles: loaders, label: night, context: adf}
  b: {after: a, steps: [{scale: 3000}, {pause: true}], max_connections: 4}
targets: [{workload: last, done_by: "6:00"}, {cost_per_month: "$15,000"}]
)";

const std::string two_pages = R"(workloads:
  bi:
    mix:
      - name: sales
        weight: 3
        cancel_after: 1min
        params: {"@who": {from_column: S.C.id}, since: $today-1d}
        parallel: [{name: total, sql: x, params: {SINCE: [1, 2]}}, {name: top, sql: x}, x]
      - {name: total, sql: x}
)";

// The keys stand on line 2, from column 2.
std::string entry_with(const std::string& keys) {
  return "workloads: {w: {mix: [\n{" + keys + "}]}}";
}

}  // namespace

TEST_CASE_METHOD(ScenarioFolder, "a graph of jobs is read with its policies and targets") {
  const Scenario scenario = read(job_graph);
  const Workload &last = scenario.workloads[0], &a = scenario.workloads[1], &b = scenario.workloads[2];
  CHECK(last.timing.after == std::vector<std::size_t>{2, 1});
  CHECK((last.continues_on_failure && last.retries == 2 && last.retry_after == Seconds{30}));
  CHECK((!a.continues_on_failure && a.overlap == Overlap::queue && b.overlap == Overlap::allow));
  CHECK(join({a.identity.user, a.identity.roles.at(0), a.identity.label, a.identity.context}, " ") ==
        "etl loaders night adf");
  CHECK(b.max_connections == 4);
  CHECK(b.entries[0].pool_action->level->dwu == 3000);
  CHECK(b.entries[1].pool_action->kind == PoolAction::Kind::pause);
  CHECK((scenario.targets[0].measure == Measure::done_by && scenario.targets[0].limit == 6 * 3600));
  CHECK((scenario.targets[1].measure == Measure::cost_per_month && scenario.targets[1].limit == 15'000));
}

TEST_CASE_METHOD(ScenarioFolder, "a faulty graph or target is refused with its place and cause") {
  const auto refused = [&](const std::string& path, const std::string& value, const std::string& words) {
    check_error(job_graph, "--set " + path, words, {path + "=" + value});
  };
  refused("workloads.b.after", "last", "cycle: b after last after b");
  refused("workloads.b.after", "b", "cycle: b after b");
  refused("workloads.b.after", "lsat", "did you mean 'last'");
  refused("workloads.b.at", "1h", "contradicts 'after'");
  refused("workloads.b.retries", "-1", "out of range");
  refused("workloads.b.retry_after", "1s", "without 'retries'");
  refused("workloads.b.max_connections", "0", "out of range");
  refused("workloads.b.steps.1.pause", "false", "pool.schedule");
  refused("targets.0.done_by", "25:00", "time of day");
  refused("targets.0.workload", "nobody", "no workload");
  check_error(job_graph, "a.yaml:6:47", "of its own", {"targets.1.workload=a"});
  check_error("workloads: {w: {overlap: skip, clients: 2, sql: x}}", "a.yaml:1:17", "add 'every'");
}

TEST_CASE_METHOD(ScenarioFolder,
                 "a page is followed by its parts, which have its parameters and unique names") {
  const std::vector<Entry> entries = read(two_pages).workloads[0].entries;
  std::vector<std::string> names;
  names.reserve(entries.size());
  for (const Entry& entry : entries) names.push_back(entry.name + (entry.is_part ? "*" : ""));
  REQUIRE(join(names, " ") == "sales sales.total* top* sales.part3* total");
  CHECK((entries[0].parts == 3 && entries[0].weight == 3 && entries[1].weight == 0));
  CHECK(entries[2].cancel_after == one_minute);
  CHECK(entries[2].params.at(0).name.value == "who");
  CHECK(entries[2].params.at(0).from_column->value == "S.C.id");
  CHECK(entries[2].params.at(1).values.at(0).value == "$today-1d");
  CHECK((entries[1].params.size() == 2 && entries[1].params[1].values.size() == 2));
  CHECK(entries[4].params.empty());
}

TEST_CASE_METHOD(ScenarioFolder, "paths reach parts and parameters, and the echo shows them") {
  const Scenario scenario = read(
      two_pages, {"workloads.bi.mix.sales.params.who=7", "workloads.bi.mix.sales.parallel.part3.name=map"});
  const Entry& part = scenario.workloads[0].entries[3];
  CHECK((part.name == "map" && part.params.size() == 2 && part.params[0].values.at(0).value == "7"));
  CHECK(scenario.resolved->at("workloads")["bi"]["mix"][0]["params"]["@who"] == 7);
  const Scenario secret = read(entry_with("sql: EXEC make_credential @p, params: {p: hunter2}"));
  CHECK_THAT(secret.resolved->dump(), !Catch::Contains("hunter2"));
}

TEST_CASE_METHOD(ScenarioFolder, "keys of an entry that cannot act together are refused") {
  check_error(entry_with("parallel: []"), "a.yaml:2:12", "empty");
  check_error(entry_with("parallel: [{parallel: [x]}]"), "a.yaml:2:14", "outer");
  check_error(entry_with("parallel: [{pause: true}]"), "a.yaml:2:14", "step of its own");
  check_error(entry_with("parallel: [{name: a, sql: x}, {name: A, sql: x}]"), "a.yaml:2:39", "second entry");
  check_error(entry_with("scale: 100, sql: x"), "a.yaml:2:2", "one action");
  check_error(entry_with("params: {a: 1}, slide: T"), "a.yaml:2:2", "only SQL");
  check_error(entry_with("params: {a: $todya}, sql: x"), "a.yaml:2:14", "'$today'");
  check_error(entry_with("params: {a: []}, sql: x"), "a.yaml:2:14", "no values");
  check_error(entry_with("params: {a b: 1}, sql: x"), "a.yaml:2:11", "cannot name");
  check_error(entry_with("params: {a: {from_column: id}}, sql: x"), "a.yaml:2:28", "table's column");
  check_error("procedures: {p: {steps: [{parallel: [x]}]}}", "a.yaml:1:27", "stand-in");
}
