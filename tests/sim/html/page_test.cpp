#include <ostream>
#include <sstream>

#include <catch2/catch.hpp>
#include <fmt/core.h>

#include "sim/html/axis.hpp"
#include "sim/html/html.hpp"

namespace poolsim::test {
namespace {

using Catch::Contains;
using Texts = std::vector<std::string>;

std::string page_from(const std::string& json) {
  const Report report{.json = [&](std::ostream& out) { out << json; }};
  const std::vector<Skipped> skipped;
  std::ostringstream page;
  html::page_of(report, skipped).write(page);
  return page.str();
}

// `count` copies of `pattern`, with commas between; # stands for the number of each.
std::string numbered(const std::string& pattern, int count) {
  std::string all;
  const std::size_t place = pattern.find('#');
  for (int i = 0; i < count; ++i)
    all += (i > 0 ? "," : "") + std::string(pattern).replace(place, 1, std::to_string(i));
  return all;
}

TEST_CASE("a page of 500 tables and 3,000 statements is bounded, and says what it leaves out") {
  const std::string tables =
      numbered(R"("t#": {"rows": 1770, "rows_per_distribution": [)" + numbered("#", 60) + "]}", 500);
  const std::string statements =
      numbered(R"("s#": {"plan": {"seconds": 1, "steps": [{"seconds": 1}]}})", 3000);
  const std::string page = page_from(fmt::format(
      R"({{"tables": {{{}}}, "workloads": {{"w": {{"statements": {{{}}}}}}}, "assumptions": [{}], "findings": [{}]}})",
      tables, statements, numbered(R"({"object": "o#"})", 4000), numbered(R"({"code": "c#"})", 900)));
  CHECK(page.size() < 2'000'000);
  for (const char* note : {"200 of 500 tables", "200 of 3000 statements", "60 of 3000 statements",
                           "500 of 4000 assumptions", "100 of 900 findings"})
    CHECK(page.find(note) != std::string::npos);
}

TEST_CASE("a saved result that lacks fields, or has them in another type, still gives a page") {
  const std::string result = GENERATE(
      "null", "{}", "7", R"({"pool": [], "tables": {"t": 1}, "workloads": {"w": {"statements": 3}}})",
      R"({"timeline": [{"dwu": "x"}, {"dwu": 5}], "occurrences": [{}], "critical_paths": [1]})");
  const std::string page =
      page_from(R"({"command": "compare", "verdict": ["All is well."], "best": 9, "runs": [{"result": )" +
                result + "}]}");
  CHECK(page.find("<p>All is well.</p>") != std::string::npos);
}

TEST_CASE("a count that no run could give is held within its range") {
  const std::string page = page_from(R"({"pool": {"nodes": -3}})");
  CHECK(page.find(">0 compute nodes") != std::string::npos);
  CHECK(html::time_axis("", {-1e300}).ticks.size() == 2);
}

TEST_CASE("the chosen run of a study is shown in detail, and a crashed one with its error") {
  const std::string page = page_from(R"({"command": "sweep", "baseline": 0, "best": 1, "runs": [
      {"label": "a", "state": "done", "result": {"verdict": ["Of the baseline."]}},
      {"label": "b", "state": "done", "result": {"verdict": ["Of the best."]}},
      {"label": "c", "state": "crashed", "error": "signal <9>", "result": null}]})");
  const std::string body = page.substr(0, page.find("<footer>"));
  CHECK_THAT(body, Contains("Of the best.") && !Contains("Of the baseline.") && Contains("b (chosen)") &&
                       Contains("signal &lt;9&gt;"));
}

TEST_CASE("advice is shown by the total time that chose it, and unfinished work beside each time") {
  const std::string page = page_from(R"({"command": "advise", "baseline": 0, "best": 1, "changes": [],
      "total_time": {"before_s": 50, "after_s": 40}, "runs": [
      {"label": "as given", "state": "done", "total_time_s": {"mean": 50},
       "summary": {"workloads": {"w": {"unfinished_pct": {"mean": 85}}}}},
      {"label": "advised", "state": "done",
       "total_time_s": {"mean": 40, "change": {"pct": {"mean": -20}, "standing": "better"}},
       "summary": {"time_s": {"mean": 9, "change": {"pct": {"mean": 300}, "standing": "worse"}}}}]})");
  CHECK_THAT(page.substr(0, page.find("<footer>")),
             Contains("-20 %, better") && !Contains("+300 %") && Contains("85 % unfinished"));
}

TEST_CASE("axes have round ticks in the units of the text report") {
  CHECK(html::time_axis("", {200}).texts ==
        Texts{"0 s", "30 s", "60 s", "90 s", "2 min", "2.5 min", "3 min", "3.5 min"});
  CHECK(html::log_time_axis("", {0.9}, {25}).texts == Texts{"1 s", "2 s", "5 s", "10 s", "20 s"});
  const Instant late = parse_instant("2025-01-06 22:50").value();
  const html::Axis night = html::clock_axis(late, late + 2 * one_hour);
  CHECK(night.texts == Texts{"23:00", "23:20", "23:40", "00:00", "00:20", "00:40"});
  CHECK(night.ticks.front() == 600);
}

}  // namespace
}  // namespace poolsim::test
