#include <catch2/catch.hpp>

#include "sim/findings/rules.hpp"

namespace poolsim::test {
namespace {

using Catch::Contains;

// At DW1000c, where 1 % is 100 MB a distribution. Workload bi waits 30 s of 40 s; 6 are queued at the peak.
Result waiting_in(const std::string& group, const std::vector<WorkloadGroup>& groups, int running,
                  WaitCauses waits) {
  Result result{.pool = {.level = parse_service_level("DW1000c", {}), .peak_queued = 6}};
  const auto effective = effective_groups(groups, result.pool.level);
  result.pool.groups.assign(effective.begin() + resource_class_count, effective.end());
  result.workloads = {
      {.name = "bi",
       .completed = 1,
       .peak_running = running,
       .times = {.latency = TimeSummary{.mean = {40}},
                 .queue_wait = TimeSummary{.mean = Seconds{30} - waits.locks - waits.connections},
                 .lock_wait = TimeSummary{.mean = waits.locks}},
       .waited_for = waits,
       .placement = {.group = group}}};
  return result;
}

Finding queueing_of(const Result& result) {
  Findings findings;
  add_queueing_finding(result, result.workloads.front(), findings);
  REQUIRE(findings.size() == 1);
  return findings.front();
}

StatementResult statement_sending(const std::string& name, const Request& request) {
  return {.name = name,
          .completed = 1,
          .times = {.latency = TimeSummary{.mean = {120}}},
          .requests = {std::make_shared<const Request>(request)}};
}

TEST_CASE("a cap is lifted by a higher cap, or by a smaller grant in which nothing spills") {
  Result result = waiting_in("wg", {{"wg", 0, 20, 10, 10}}, 2, {.group_cap = {30}});
  result.workloads[0].statements = {statement_sending("q", {.observed = {.memory_needed = 450 * megabyte}})};
  const Finding finding = queueing_of(result);
  CHECK_THAT(finding.message, Contains("capped at 20 %") && Contains("at most 2"));
  CHECK_THAT(finding.fix, Contains("CAP_PERCENTAGE_RESOURCE of wg to 80, which runs 8") &&
                              Contains("GRANT_PERCENT of wg to 5, which runs 4"));
}

TEST_CASE("a reservation that holds others back is named with its use") {
  Result result = waiting_in("smallrc", {{"etl", 70, 100, 10, 10}}, 10, {.reservations = {30}});
  result.workloads.push_back({.name = "loads", .peak_running = 2, .placement = {.group = "etl"}});
  const Finding finding = queueing_of(result);
  CHECK_THAT(finding.message, Contains("70 % for etl") && Contains("At most 10 smallrc"));
  CHECK_THAT(finding.fix, Contains("guarantees 7 at once and ran at most 2"));
  result.workloads.pop_back();
  CHECK_THAT(queueing_of(result).fix, Contains("guarantees 7 at once and ran no request"));
}

TEST_CASE("advice is for the level at which the requests waited") {
  // DW100c raises the grant of 5 % to 25 %.
  const Result result =
      waiting_in("wg", {{"wg", 0, 40, 5, 5}}, 1, {.group_cap = {30}, .in_queue = {100, 10}});
  CHECK_THAT(queueing_of(result).message, Contains("25 % at DW100c, so at most 1 can"));
}

TEST_CASE("CPUs that are busy during the waits rule out admitting more") {
  const WaitConditions busy{1000, 99};
  for (const WaitCauses& waits :
       {WaitCauses{.query_limit = {30}, .in_queue = busy}, WaitCauses{.group_cap = {30}, .in_queue = busy},
        WaitCauses{.reservations = {30}, .in_queue = busy},
        WaitCauses{.connections = {30}, .at_connection_limit = busy}}) {
    const Finding finding = queueing_of(waiting_in("wg", {{"wg", 0, 20, 10, 10}}, 1, waits));
    CHECK_THAT(finding.fix, Contains("99 % busy") && Catch::EndsWith("scale to DW1500c or above."));
    CHECK_THAT(finding.message, !Contains("1 requests") && !Contains("1 running requests"));
  }
}

TEST_CASE("flexible grants that fill the pool are named") {
  const Finding finding =
      queueing_of(waiting_in("wg", {{"wg", 0, 100, 5, 50}}, 9, {.memory = {30}, .largest_grant_pct = 50}));
  CHECK_THAT(finding.message,
             Contains("REQUEST_MAX_RESOURCE_GRANT_PERCENT let one take 50 %") && Contains("only 2"));
  CHECK_THAT(finding.fix, Contains("lower REQUEST_MAX_RESOURCE_GRANT_PERCENT of wg"));
}

TEST_CASE("a workload that another starves is offered a reservation") {
  Result result = waiting_in("smallrc", {}, 2, {.memory = {30}});
  result.workloads.push_back({.name = "loads", .resource_class = ResourceClass::largerc, .peak_running = 4});
  CHECK_THAT(
      queueing_of(result).fix,
      Contains(
          "MIN_PERCENTAGE_RESOURCE = 24 and REQUEST_MIN_RESOURCE_GRANT_PERCENT = 3, which guarantees 8"));
}

TEST_CASE("each large cause has its share and its advice") {
  Result result = waiting_in("smallrc", {}, 4, {.importance = {18}, .connections = {12}});
  result.workloads.push_back({.name = "ceo", .placement = {.importance = Importance::above_normal}});
  const Finding finding = queueing_of(result);
  CHECK_THAT(finding.message, Contains("importance 60 %, connections 40 %") &&
                                  Contains("ceo (above_normal)") && Contains("12 s for a connection"));
  CHECK_THAT(finding.fix, Contains("IMPORTANCE = ABOVE_NORMAL") && Contains("Raise max_connections") &&
                              Contains("up to 32"));
}

TEST_CASE("a wait for locks names the statement that clashes") {
  Result result = waiting_in("smallrc", {}, 1, {.locks = {30}});
  result.workloads[0].statements = {
      statement_sending("switch", {.locks = {{"dbo.sales", LockMode::exclusive}}})};
  result.workloads.push_back({.name = "adhoc",
                              .statements = {statement_sending("other", {.locks = {{"dbo.dates"}}}),
                                             statement_sending("scan", {.locks = {{"dbo.sales"}}})}});
  const Finding finding = queueing_of(result);
  CHECK_THAT(finding.message, Contains("30 s for locks") && Contains("bi.switch on dbo.sales") &&
                                  Contains("Shared lock of adhoc.scan, which runs for 2 min"));
  CHECK_THAT(finding.fix, Contains("IMPORTANCE = HIGH"));
}

}  // namespace
}  // namespace poolsim::test
