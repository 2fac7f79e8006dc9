#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include "sim/result/wording.hpp"
#include "tests/sim/report/fixtures.hpp"

namespace poolsim::test {
namespace {

using Catch::Contains;

std::string repeated(const std::string& text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

TEST_CASE("dollars and clock times are written for people") {
  CHECK(dollars_text(0.00421) == "$0.0042");
  CHECK(dollars_text(12.5) == "$12.50");
  CHECK(dollars_text(262'800) == "$262,800");
  CHECK(dollars_text(1'234'567.8) == "$1,234,568");
  CHECK(clock_text({20'530}) == "05:42:10");
  CHECK(moment_text(*make_date({2025, 1, 5}) + Seconds{86'399.7}) == "Mon 2025-01-06 00:00");
}

TEST_CASE("a day's text has its bill, jobs, groups, waits and caches") {
  const std::string text = written(report_of(sample_day()).text);
  CHECK_THAT(text, Contains("done by 06:00: actual 05:30") && Contains("cost: actual $6,593"));
  CHECK_THAT(text, Contains("598 statements completed") && Contains("(page of 1 part)") &&
                       Contains("\n    dashboard.by_store"));
  CHECK_THAT(text, Contains("Cost: $6,593 a month") && Contains("$217, for 18 h at DW1000c") &&
                       Contains("Paused for 6 h"));
  CHECK_THAT(text, Contains("wgBI, high") && Contains("so nothing is reserved"));
  CHECK_THAT(text, Contains("75 % for its group's cap, 25 % for its own connections"));
  CHECK_THAT(text,
             Contains("answered 150 of 600") && Contains("40 requests read the materialized view mvSales"));
  CHECK_THAT(text, Contains("began on Mon 2025-01-06 01:00 and took 4.5 h") && Contains("04:00   05:30"));
  CHECK(fits_the_page(text));
}

TEST_CASE("the strips have three columns for each hour of a day") {
  const std::string text = written(report_of(sample_day()).text);
  CHECK_THAT(text, Contains("running  " + repeated("·", 24) + "███▄▄▄" + repeated("·", 42) + "  peak 8"));
  CHECK_THAT(text, Contains("level    " + repeated("█", 54) + repeated("·", 18) + "  up to DW1000c"));
  CHECK_THAT(text, Contains("1 pause took 2 min and cancelled 2 requests") && !Contains("\n  queued"));
}

TEST_CASE("a section with nothing to say is left out") {
  const std::string section =
      GENERATE("Workload groups", "Waits", "Jobs", "Critical path", "Caches", "Timeline", "saturated");
  CHECK_THAT(written(report_of(sample_result()).text), !Contains(section));
}

TEST_CASE("saturation and materialized views are named in text and JSON") {
  Result result = sample_result();
  result.pool.saturated = true;
  result.pool.timeline.saturation = "the backlog grows";
  result.tables[0].view = ViewState{.base_rows = 400'000'000};
  CHECK_THAT(written(report_of(result).text),
             Contains("is saturated: the backlog grows.") && Contains("materialized view, overhead 1.5"));
  auto json = nlohmann::ordered_json::parse(written(report_of(result).json));
  CHECK(json["pool"]["saturated"] == true);
  CHECK(json["tables"]["Sales.Orders"]["materialized_view"]["overhead_ratio"] == 1.5);
}

TEST_CASE("a snapshot of one short line is printed whole") {
  Result result = sample_result();
  result.snapshots = {{.grid = grid_of({"total_rows", "overhead_ratio"}, {{std::int64_t{9}, 4.5}})}};
  CHECK_THAT(written(report_of(result).text), Contains("total_rows 9, overhead_ratio 4.5"));
}

TEST_CASE("a day's JSON dates its events, and links pages to their parts") {
  auto json = nlohmann::ordered_json::parse(written(report_of(sample_day()).json));
  CHECK(json["pool"]["cost_usd"] == 216.75);
  CHECK(json["pool"]["billed_hours"].dump() == R"({"DW1000c":18})");
  CHECK(json["workloads"]["land"]["cost_usd"] == 36);
  CHECK(json["workloads"]["dashboard"]["waited_for_s"]["group_cap"] == 90);
  CHECK(json["workloads"]["dashboard"]["statements"]["page"]["parts"].dump() == R"(["by_store"])");
  CHECK(json["workloads"]["dashboard"]["statements"]["by_store"]["page"] == "page");
  CHECK(json["targets"][0]["actual_clock"] == "05:30");
  CHECK(json["pool_events"][0]["at"] == "2025-01-06 18:00:00.000");
  CHECK(json["timeline"].size() == 24);
  CHECK(json["critical_paths"][0]["seconds"] == 4.5 * 3600);
  CHECK(json["occurrences"][0]["end"] == "2025-01-06 04:00:00.000");
  CHECK(json["occurrences"][1].at("end").is_null());
}

}  // namespace
}  // namespace poolsim::test
