#include <catch2/catch.hpp>

#include "tests/support/scenario_folder.hpp"

using namespace poolsim;
using test::ScenarioFolder;

namespace {

// The keys stand on line 3, from column 7.
std::string workload(const std::string& keys, const std::string& top = "duration: 2d") {
  return top + "\nworkloads:\n  w: {" + keys + "}\n";
}

}  // namespace

TEST_CASE_METHOD(ScenarioFolder, "open, closed and scheduled workloads are read") {
  const auto workloads = read(R"(
duration: 1y
workloads:
  open:
    resource_class: LargeRC
    rate: 3600/h
    between: [22:00, "06:00"]
    mix: [{name: a, weight: 3, sql: SELECT 1}, SELECT 2]
  closed: {clients: 8, think: 30s, repeat: 20, steps: [SELECT 1]}
  monthly: {every: 3mo, sql: SELECT 1}
)")
                             .workloads;
  const Workload& open = workloads.at(0);
  CHECK(open.resource_class == ResourceClass::largerc);
  CHECK(open.timing.rate_per_s == 1);
  CHECK(open.timing.between->start == 22 * one_hour);
  CHECK(open.timing.between->end == 6 * one_hour);
  CHECK(open.is_mix);
  CHECK(open.entries.at(0).weight == 3);
  CHECK(open.entries.at(1).name == "step2");
  CHECK(workloads.at(1).timing.clients == 8);
  CHECK(workloads[1].timing.think.value == 30);
  CHECK(workloads[1].timing.repeat == 20);
  CHECK_FALSE(workloads[1].is_mix);
  CHECK(workloads.at(2).timing.every->months == 3);
}

TEST_CASE_METHOD(ScenarioFolder, "'at' is a time of day, an offset or a date") {
  const auto first = [&](const std::string& at) {
    return read(workload("sql: x, at: " + at, "start: 2024-02-28 08:00")).workloads.at(0).timing.first;
  };
  CHECK(first("08:00") == Seconds{0});
  CHECK(first("'09:30'") == 1.5 * one_hour);
  CHECK(first("02:00") == 18 * one_hour);
  CHECK(first("90s") == Seconds{90});
  CHECK(first("2024-03-01 08:00") == 2 * one_day);
}

TEST_CASE_METHOD(ScenarioFolder, "contradictory timing is refused") {
  check_error(workload("clients: 2, rate: 1/s, think: 1s, sql: x"), "a.yaml:3:7", "contradicts 'rate'");
  check_error(workload("every: 1h, rate: 1/s, sql: x"), "a.yaml:3:7", "contradicts 'rate'");
  check_error(workload("think: 1s, rate: 1/s, sql: x"), "a.yaml:3:7", "only clients think");
  check_error(workload("think: 1s, sql: x"), "a.yaml:3:7", "add 'clients' or 'repeat'");
  check_error(workload("rate: 1/s, sql: x", ""), "a.yaml:3:7", "without a duration");
  check_error(workload("every: 1h, sql: x", ""), "a.yaml:3:7", "without a duration");
  CHECK(errors(workload("every: 1h, repeat: 3, sql: x", "")).empty());
  check_error(workload("repeat: 999, every: 1y, sql: x", ""), "a.yaml:3:7", "would last");
  check_error(workload("at: 3d, sql: x"), "a.yaml:3:11", "the run ends after");
  check_error(workload("at: 2024-12-31, sql: x"), "a.yaml:3:11", "before the start");
  check_error(workload("at: 2025-02-30, sql: x"), "a.yaml:3:11", "date");
  check_error(workload("at: '25:00', sql: x"), "a.yaml:3:11", "time of day");
  check_error(workload("between: '08:00', sql: x"), "a.yaml:3:16", "two times");
  check_error(workload("rate: 100k/s, sql: x"), "a.yaml:3:3", "arrivals");
}

TEST_CASE_METHOD(ScenarioFolder, "faulty entries are refused") {
  check_error(workload("steps: [x], mix: [y]"), "a.yaml:3:7", "contradicts 'mix'");
  check_error(workload("steps: [{weight: 2, sql: x}]"), "a.yaml:3:16", "use 'mix'");
  check_error(workload("repeat: 2"), "a.yaml:3:3", "nothing to run");
  check_error(workload("steps: []"), "a.yaml:3:3", "nothing to run");
  check_error(workload("steps: [{name: a}]"), "a.yaml:3:15", "nothing to run");
  check_error(workload("steps: [' ']"), "a.yaml:3:15", "empty");
  check_error(workload("steps: [q.sql]"), "a.yaml:3:15", "file: q.sql");
  check_error(workload("steps: [{file: a, sql: x}]"), "a.yaml:3:16", "two entries");
  check_error(workload("mix: [{weight: 0, sql: x}]"), "a.yaml:3:3", "every weight");
  check_error(workload("mix: [{name: a, sql: x}, {name: A, sql: y}]"), "a.yaml:3:39", "second entry");
}

TEST_CASE_METHOD(ScenarioFolder, "each measure of a target is one Target") {
  const auto targets = read(R"(
workloads: {a: {sql: x}, b: {steps: [x, {name: q, sql: y}]}}
targets:
  - {workload: B, mean: 1s, p50: 2s, p95: 3s, p99: 4s, max: 1min, failed: 2}
  - {statement: Q, failed: 1%}
)")
                           .targets;
  const std::vector<std::pair<Measure, double>> expected{
      {Measure::mean, 1}, {Measure::p50, 2},    {Measure::p95, 3},      {Measure::p99, 4},
      {Measure::max, 60}, {Measure::failed, 2}, {Measure::failed, 0.01}};
  REQUIRE(targets.size() == expected.size());
  for (std::size_t i = 0; i < targets.size(); ++i) {
    const bool is_last = i + 1 == targets.size();
    CHECK(std::pair(targets[i].measure, targets[i].limit) == expected[i]);
    CHECK(targets[i].workload == 1);
    CHECK(targets[i].is_share == is_last);
    CHECK(targets[i].entry.has_value() == is_last);
  }
  CHECK(targets.back().entry == 1U);
}

TEST_CASE_METHOD(ScenarioFolder, "a target must name something and limit it") {
  const std::string head = "workloads: {night: {sql: x}, day: {sql: y}}\ntargets:\n- ";
  check_error(head + "{workload: nigth, p95: 1s}", "a.yaml:3:14", "did you mean 'night'");
  check_error(head + "{statement: zzz, workload: day, p95: 1s}", "a.yaml:3:15", "no entry 'zzz'");
  check_error(head + "{statement: step1, p95: 1s}", "a.yaml:3:15", "several workloads");
  check_error(head + "{p95: 1s}", "a.yaml:3:3", "names nothing");
  check_error(head + "{workload: day}", "a.yaml:3:3", "no limit");
  check_error(head + "{failed: -1, workload: day}", "a.yaml:3:12", "out of range");
}

TEST_CASE_METHOD(ScenarioFolder, "one slip draws one error") {
  const std::string target = "targets: [{workload: w, statement: q, p95: 1s}]";
  const std::string steps = "steps: [{name: q, sql: x}]";
  check_error(workload("rate: 1/s, " + steps, "durration: 1h") + target, "a.yaml:1:1", "'duration'");
  check_error(workload("rate: 1/s, " + steps, "duration: 5m") + target, "a.yaml:1:11", "ambiguous");
  check_error(workload("at: 2020-01-01, " + steps, "start: 2019-02-29") + target, "a.yaml:1:8", "date");
  check_error(workload("clints: 2, think: 1s, " + steps) + target, "a.yaml:3:7", "'clients'");
  check_error(workload("stepz: [x]") + target, "a.yaml:3:7", "'steps'");
  check_error(workload("steps: [x, {file: q.sql}]") + target, "a.yaml:3:25", "no file");
  check_error(workload("steps: [{name: q, scale: 1}]") + target, "a.yaml:3:32", "level");
  check_error("worklods: {}\n" + target, "a.yaml:1:1", "'workloads'");
}
