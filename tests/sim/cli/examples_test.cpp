#include <algorithm>
#include <filesystem>

#include "tests/sim/cli/fixture.hpp"

namespace poolsim::test {
namespace {

const Json& orders(const Json& result) {
  return result.at("tables").at("Sales.Orders");
}

Names codes(const Json& result) {
  return all_of(result.at("findings"), "code");
}

double of_report(const Json& result, const std::string& name, const std::string& figure) {
  return number(result, "/workloads/reports/statements/" + name + "/" + figure);
}

TEST_CASE_METHOD(Program,
                 "every example runs in silence, and none of its SQL is skipped or fails by accident") {
  int examples = 0;
  for (const auto& file : std::filesystem::recursive_directory_iterator(POOLSIM_SOURCE_DIR "/scenarios")) {
    if (file.path().extension() != ".yaml") continue;
    ++examples;
    CAPTURE(file.path());
    // These have tests of their own, and runs that take seconds.
    if (file.path().string().find("/scenarios/retail/") != std::string::npos) {
      CHECK(number(json({"check", file.path(), "--strict"}), "/read/coverage_pct") == 100);
      continue;
    }
    const Json result = json({"run", file.path(), "--strict"});
    if (file.path().stem() == "split-too-late" || file.path().stem() == "cancelled")
      continue;  // meant to fail
    for (const Json& workload : result.at("workloads")) {
      CHECK(number(workload, "/failed") == 0);
      for (const Json& statement : workload.at("statements")) CHECK(number(statement, "/completed") > 0);
    }
  }
  CHECK(examples >= 20);
}

TEST_CASE_METHOD(Program, "yearly partitions give 600 rowgroups of a million rows and no finding") {
  const Json result = json({"run", example("partitions/year")});
  CHECK(number(orders(result), "/partitions") == 10);
  CHECK(number(orders(result), "/rowgroups/compressed") == 10 * 60);
  CHECK(number(orders(result), "/rowgroups/mean_compressed_rows") == 600e6 / 600);
  CHECK(codes(result).empty());
  // Both read the same columns of the one partition of 2024.
  CHECK(of_report(result, "one_month", "scanned_bytes") == of_report(result, "one_year", "scanned_bytes"));
  CHECK(of_report(result, "one_year", "scanned_bytes") <
        of_report(result, "everything", "scanned_bytes") / 5);
}

TEST_CASE_METHOD(Program, "quarterly partitions compress into small rowgroups") {
  const Json result = json({"run", example("partitions/quarter")});
  CHECK(number(orders(result), "/rowgroups/compressed") == 40 * 60);
  CHECK(number(orders(result), "/rowgroups/mean_compressed_rows") == 600e6 / 2400);
  CHECK(codes(result) == Names{"over-partitioned"});
}

TEST_CASE_METHOD(Program, "monthly and daily partitions leave every row in a delta store") {
  const auto [grain, partitions] = GENERATE(table<std::string, int>({{"month", 120}, {"day", 3650 + 3}}));
  const Json result = json({"run", example("partitions/" + grain)});
  CHECK(number(orders(result), "/partitions") == partitions);
  CHECK(number(orders(result), "/rowgroups/open") == partitions * 60);
  CHECK(number(orders(result), "/rowgroups/delta_rows") == 600e6);
  CHECK(codes(result) == Names{"delta-store", "over-partitioned"});
  CHECK(of_report(result, "everything", "latency_s/mean") >
        of_report(json({"run", example("partitions/year")}), "everything", "latency_s/mean"));
}

TEST_CASE_METHOD(Program, "each bad hash key raises its finding, and its fix is faster and raises none") {
  const auto [name, code] = GENERATE(table<std::string, std::string>({{"date", "date-hash-key"},
                                                                      {"few-values", "few-hash-keys"},
                                                                      {"nulls", "null-hash-key"},
                                                                      {"hot-value", "data-skew"}}));
  CAPTURE(name);
  const Json bad = json({"run", example("skew/" + name)});
  const Json fixed = json({"run", example("skew/" + name + "-fixed")});
  CHECK(codes(bad).contains(code));
  CHECK(codes(fixed).empty());
  for (const char* query : {"all_time", "one_day"}) {
    CHECK(of_report(fixed, query, "latency_s/mean") < of_report(bad, query, "latency_s/mean"));
  }
}

TEST_CASE_METHOD(Program, "bad hash keys are as uneven as their shares imply") {
  const auto figure = [&](const std::string& name, const std::string& pointer) {
    return number(orders(json({"check", example("skew/" + name)})), pointer);
  };
  // The fullest distribution holds the one value and a sixtieth of the rest.
  CHECK(figure("nulls", "/max_over_mean") == Approx(60 * 0.6 + 0.4).epsilon(0.001));
  CHECK(figure("hot-value", "/max_over_mean") == Approx(60 * 0.25 + 0.75).epsilon(0.001));
  CHECK(figure("few-values", "/empty_distributions") >= 60 - 12);
  CHECK(figure("few-values", "/placement/floor") == Approx(60.0 / 12));

  const Json plan = json({"explain", example("skew/date"), "one_day"});
  double worst = 0;
  for (const Json& step : plan.at("steps")) worst = std::max(worst, number(step, "/max_over_mean"));
  CHECK(worst == Approx(60));
}

TEST_CASE_METHOD(Program, "a scan that one distribution does alone is told to change the hash key") {
  const Json findings = json({"check", example("skew/date")}).at("findings");
  const auto skew = std::find_if(findings.begin(), findings.end(),
                                 [](const Json& each) { return each.at("code") == "processing-skew"; });
  REQUIRE(skew != findings.end());
  CHECK_THAT(skew->at("fix").get<std::string>(), Catch::StartsWith("Hash the table on"));
}

TEST_CASE_METHOD(Program, "a small class spills and a large one queues") {
  const Json small = json({"run", example("concurrency/smallrc")});
  const Json large = json({"run", example("concurrency/xlargerc")});
  const std::string spilled = "/workloads/analysts/statements/repeat_buys/spilled_bytes";
  CHECK(codes(small) == Names{"spill"});
  CHECK(number(small, spilled) > 0);
  CHECK(number(small, "/workloads/analysts/queue_wait_s/max") == 0);
  CHECK(codes(large) == Names{"queueing"});
  CHECK(number(large, spilled) == 0);
  // 28 of DW1000c's 40 slots admit one of the twelve, who all begin at once.
  CHECK(number(large, "/pool/peak_running") == 1);
  CHECK(number(large, "/pool/peak_queued") == 11);
  CHECK(codes(json({"run", example("concurrency/base")})).empty());
}

TEST_CASE_METHOD(Program, "the TPC-H example asks 22 questions of 8 tables") {
  const Json result = json({"run", example("tpch/tpch")});
  CHECK(result.at("tables").size() == 8);
  CHECK(result.at("workloads").at("questions").at("statements").size() == 22);
  CHECK(number(result, "/read/coverage_pct") == 100);
}

}  // namespace
}  // namespace poolsim::test
