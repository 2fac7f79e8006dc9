#include <algorithm>

#include <catch2/catch.hpp>
#include <rapidcheck/catch.h>

#include "sim/report/doubt_fields.hpp"
#include "sim/report/terminal.hpp"
#include "sim/report/text_sections.hpp"
#include "tests/sim/report/fixtures.hpp"

namespace poolsim::test {
namespace {

using Catch::Contains;

template <class Subject>
std::string text_of(const Subject& subject) {
  return written(report_of(subject).text);
}

TEST_CASE("a run's report opens with the verdict and closes with the caveats") {
  const std::string text = text_of(sample_result());
  const std::vector<std::string> lines = lines_of(text);
  CHECK(lines.at(1).starts_with("2 of 2 targets missed. 598 statements completed in 60 min, 2 failed."));
  CHECK(lines.at(2) == "  MISSED   dashboard p95 <= 5 s: actual 6.5 s");
  CHECK_THAT(text, Contains("skew 100.0 %, max/mean 2.00 (luck 1.90-2.20)") && Contains("1 shuffle") &&
                       Contains("failed 2 times: Divide by zero") && Contains("Fix: Rehash it.") &&
                       Contains("1 assumption, 1 skipped"));
  CHECK(lines.back().starts_with("Times are estimates"));
  CHECK(fits_the_page(text));
}

TEST_CASE("the verdict counts statements, and a repeated fix is given once") {
  Result result = sample_result();
  result.workloads.front().statements.push_back({.name = "second_step", .completed = 2});
  result.findings.push_back(result.findings.front());
  const std::string text = text_of(result);
  CHECK_THAT(text, Contains("600 statements completed") && Contains("Fix: As above."));
  CHECK(text.find("Rehash it.") == text.rfind("Rehash it."));
}

TEST_CASE("a check lists assumptions and skips") {
  Result result = sample_result();
  result.simulated = false;
  result.assumptions.push_back({"Sales.Orders.StoreID", "nulls", "0", "not stated"});
  CHECK_THAT(text_of(result), Contains("Sales.Orders.StoreID: distinct = 500, nulls = 0 (not stated)") &&
                                  Contains("etl.sql:12:1: MERGE: not supported yet"));
}

TEST_CASE("bars are scaled from zero") {
  CHECK(bar_picture(sample_table().rows_per_distribution).starts_with("█·▄▄"));
  RowsPerDistribution rows{};
  rows.fill(1000);
  rows[1] = 990;
  rows[2] = 1;
  CHECK(bar_picture(rows).starts_with("██▁█"));
}

TEST_CASE("a large result keeps what matters and counts the rest") {
  Result result = sample_result();
  result.tables.front().size = megabyte;
  for (int i = 1; i < 200; ++i) {
    result.tables.push_back({.name = "table" + std::to_string(i), .size = i * gigabyte});
    result.workloads.front().statements.push_back(
        {.name = "q" + std::to_string(i), .times = {.latency = TimeSummary{.mean = i * one_minute}}});
    result.findings.push_back({.code = "spill"});
  }
  const std::string text = text_of(result);
  CHECK(lines_of(text).size() < 100);
  CHECK_THAT(text, Contains("hash(CustomerID)") && Contains("table199") && Contains("188 more tables"));
  CHECK_THAT(text, Contains("175 faster statements") && Contains("192 more (192 spill)"));
  CHECK(text.find("q199") < text.find("q198"));
}

TEST_CASE("an explanation wraps its reasons") {
  const std::string text = text_of(sample_explanation());
  CHECK_THAT(
      text,
      Contains("takes 2.75 s alone on DW1000c") &&
          Contains("1  ShuffleMoveOperation   30k  360 kB   2.5 s    1.3-5 s      2.00  groups by StoreID"));
  CHECK(fits_the_page(text));
}

TEST_CASE("what writes leave behind is shown only where there is any") {
  Result result = sample_result();
  CHECK_THAT(text_of(result),
             !Contains("logged") && !Contains("locks") && !Contains("deleted") && !Contains("closed"));
  result.tables[0].rowgroups.deleted_rows = 3'000'000;
  result.tables[0].rowgroups.closed = 60;
  StatementResult& statement = result.workloads[0].statements[0];
  statement.times.failed_after = TimeSummary{.mean = {30}};
  statement.rollback = Seconds{20};
  CHECK_THAT(text_of(result), Contains("fails after 30 s and spends 20 s rolling back"));
  statement.logged = 7 * gigabyte;
  statement.times.lock_wait = TimeSummary{.mean = {2}, .max = {9}};
  const std::string text = text_of(result);
  CHECK_THAT(text, Contains("3M deleted rows") && Contains("60 closed rowgroups") && Contains("logged") &&
                       Contains("7 GB") && Contains("waited for locks: 2 s on average, 9 s at most") &&
                       Contains("2 lines, 12 rows in all, 5 to 7 in each"));
  CHECK(fits_the_page(text));
}

TEST_CASE("a long script's explanation keeps its failures and its slowest statements") {
  Explanation explanation = sample_explanation();
  for (int i = 0; i < 300; ++i)
    explanation.requests.push_back({sample_request(), {{0}, {i == 150 ? 99.0 : 1.0}, {0}}});
  explanation.requests.push_back(
      {std::make_shared<const Request>(Request{.command = "ALTER TABLE t", .error = "not empty"})});
  const std::string text = text_of(explanation);
  CHECK_THAT(text, Contains("ALTER TABLE t\n    Fails: not empty") && Contains("\n152. SELECT") &&
                       Contains("and 262 more statements"));
  CHECK(lines_of(text).size() < 120);
  CHECK(fits_the_page(text));
}

TEST_CASE("a range has two digits, and its unit once") {
  CHECK(range_text({{1.234}, {4.876}}) == "1.2-4.9 s");
  CHECK(range_text({{0.3456}, {1.5}}) == "350 ms-1.5 s");
  CHECK(range_text({{30}, {30}}) == "30 s");
  CHECK(range_text({{30}, {std::numeric_limits<double>::infinity()}}) == "over 30 s");
}

TEST_CASE("a view is aligned by display width") {
  const Grid view = grid_of({"name", "rows"}, {{"顧客台", std::int64_t{5}}, {"é", Grid::Field()}});
  CHECK(written(report_of(view, "view").text) == "name    rows\n顧客台     5\né       NULL\n");
}

TEST_CASE("control characters are replaced") {
  CHECK(printable("a\x1B[2Jb\n\xC2\x9B\x9B é") == "a\uFFFD[2Jb \uFFFD\uFFFD é");
  rc::prop("whatever the names hold", [](const std::string& name) {
    Result result = sample_result();
    result.simulated = *rc::gen::arbitrary<bool>();
    result.name = result.tables[0].name = result.tables[0].distribution = result.workloads[0].name = name;
    result.targets[0].target = result.findings[0].message = result.findings[0].object = name;
    result.assumptions[0].value = result.skipped[0].reason = name;
    RC_ASSERT(std::ranges::none_of(
        text_of(result), [](unsigned char byte) { return (byte < 0x20 && byte != '\n') || byte == 0x7F; }));
  });
}

}  // namespace
}  // namespace poolsim::test
