#include <functional>

#include "tests/sim/findings/fixtures.hpp"

namespace poolsim::test {
namespace {

using Catch::Contains;
using HourTest = std::function<bool(int day, int hour)>;

// From a Monday's midnight at DW1000c, which costs $12 an hour.
Result billed_run(
    int hours, const HourTest& is_busy, const HourTest& is_paused = [](int, int) { return false; }) {
  Result result = result_with({});
  result.simulated = true;
  result.start = *make_date({2025, 1, 6});
  result.pool.simulated = hours * one_hour;
  Bill& bill = result.pool.bill;
  bill.has_weekly_rhythm = bill.has_working_hours = true;
  int in_a_row = 0;
  for (int hour = 0; hour < hours; ++hour) {
    if (is_paused(hour / 24 % 7, hour % 24)) {
      bill.paused += one_hour;
      in_a_row = 0;
      continue;
    }
    const int empty = is_busy(hour / 24 % 7, hour % 24) ? 0 : 1;
    Bill::HourOfWeek& slot = bill.week.at(static_cast<std::size_t>(hour % 168));
    ++slot.billed;
    slot.empty += empty;
    ++bill.hours_by_level[1000];
    bill.compute += 12;
    bill.empty_hours += empty;
    in_a_row = empty * (in_a_row + 1);
    bill.longest_empty_hours = std::max(bill.longest_empty_hours, in_a_row);
    bill.empty_hours_cost += 12 * empty;
  }
  return result;
}

bool in_office_hours(int day, int hour) {
  return day < 5 && hour >= 8 && hour < 18;
}

TEST_CASE("an idle night is priced, less the hour in which the pool resumes") {
  const Finding finding = the_finding(billed_run(48, in_office_hours), "idle-pool");
  // 13 of each 24 hours, at $12, over 730 hours.
  CHECK_THAT(finding.message, Contains("28 of its 48 billed hours") && Contains("$336") &&
                                  Contains("save 26") && Contains("$4,745 a month"));
  CHECK_THAT(
      finding.fix,
      Contains(R"([{at: "18:00", every: 1d, action: pause}, {at: "07:30", every: 1d, action: resume}])"));
  CHECK(finding.severity == Severity::warning);
}

TEST_CASE("a week's schedule leaves the pool paused at the weekend") {
  const Finding finding = the_finding(billed_run(168, in_office_hours), "idle-pool");
  CHECK_THAT(finding.message, Contains("save 113"));  // 168 - 5 x 11
  CHECK_THAT(finding.fix, Contains(R"({at: "07:30", days: [mon, tue, wed, thu, fri], action: resume})"));
  const auto at_night = [](int, int hour) { return hour < 7 || hour >= 18; };
  CHECK_THAT(the_finding(billed_run(168, in_office_hours, at_night), "idle-pool").message,
             Contains("save 22"));
}

TEST_CASE("without a weekly rhythm the pool resumes every day") {
  Result result = billed_run(168, [](int day, int hour) { return day == 2 && hour == 2; });
  result.pool.bill.has_weekly_rhythm = result.pool.bill.has_working_hours = false;
  const Finding finding = the_finding(result, "idle-pool");
  CHECK_THAT(finding.fix, Contains(R"({at: "01:30", every: 1d, action: resume})") && !Contains("days"));
  CHECK(finding.severity == Severity::info);
  result.targets = {{.measure = Measure::cost_per_month}};
  CHECK(the_finding(result, "idle-pool").severity == Severity::warning);
}

TEST_CASE("empty days are found in less than a week, and empty hours in less than a day") {
  Result days = billed_run(72, [](int day, int) { return day == 0; });
  const Finding weekly = the_finding(days, "idle-pool");
  // 47 of each 168 hours, at $12, over 730 hours.
  CHECK_THAT(weekly.message, Contains("48 of its 72") && Contains("$2,451 a month"));
  CHECK_THAT(weekly.fix,
             Contains(R"("00:00", days: [tue], action: pause)") && Contains(R"("23:30", days: [wed])"));
  days.pool.bill.has_weekly_rhythm = false;
  CHECK_THAT(the_finding(days, "idle-pool").message, Contains("longest spell lasts 48 hours"));

  const Finding hours = the_finding(billed_run(12, [](int, int hour) { return hour == 0; }), "idle-pool");
  CHECK_THAT(hours.message, Contains("11 of its 12"));
  CHECK(hours.severity == Severity::info);
}

TEST_CASE("a pool is not called idle if a pause would not pay, or the run cannot tell") {
  CHECK(codes_of(billed_run(7, [](int, int hour) { return hour == 0; })).empty());
  CHECK(codes_of(billed_run(168, [](int, int hour) { return hour % 3 == 0; })).empty());
  CHECK(codes_of(billed_run(168, [](int, int hour) { return hour < 20; })).empty());
  const auto as_advised = [](int day, int hour) { return day >= 5 || hour < 7 || hour >= 18; };
  CHECK(codes_of(billed_run(336, in_office_hours, as_advised)).empty());
}

TEST_CASE("a change of the pool that cancels requests is reported once for whoever asked") {
  Result result = billed_run(12, [](int, int) { return true; });
  const PoolAction down{PoolAction::Kind::scale, parse_service_level("DW500c", {})};
  result.pool.timeline.events = {{.action = down, .asked_by = "schedule"}};
  CHECK(codes_of(result).empty());
  result.pool.timeline.events.push_back({down, "schedule", 6 * one_hour, 7 * one_hour, 10 * one_minute, 1});
  result.pool.timeline.events.push_back({down, "schedule", 9 * one_hour, 10 * one_hour, {}, 3});
  CHECK_THAT(the_finding(result, "cancelled-requests").message,
             Contains("Scaling to DW500c at Mon 2025-01-06 06:00 cancelled 1 request.") &&
                 Contains("2 changes cancelled 4") && Contains("10 min"));
}

TEST_CASE("a materialized view is judged for its overhead and state, not as a small columnstore") {
  Result result = result_with({hashed_table("mv", 6'000'000)});
  std::optional<ViewState>& view = result.tables[0].view = ViewState{.base_rows = 5'000'000};
  CHECK(codes_of(result).empty());
  view->base_rows = 2'000'000;
  CHECK_THAT(the_finding(result, "view-overhead").message, Contains("3.0 times the 2M"));
  view->status = ViewState::Status::disabled_by_write;
  CHECK(codes_of(result) == Codes{"view-disabled"});
  view->status = ViewState::Status::disabled;
  CHECK(codes_of(result).empty());
}

TEST_CASE("a spill in a user's group is cured by that group's grant") {
  Result result = result_with({});
  add_statement(result, "q",
                {.spills = {{.needed = 250 * megabyte, .granted = 100 * megabyte, .spilled = gigabyte}}});
  result.workloads[0].placement = {"wgBI", "wcBI"};
  result.pool.groups = {{.stated = {.name = "wgBI"}}};
  result.pool.groups[0].min_grant.memory_pct = 5;
  result.pool.groups[0].min_grant.per_distribution = 100 * megabyte;
  CHECK_THAT(the_finding(result, "spill").fix,
             Contains("REQUEST_MIN_RESOURCE_GRANT_PERCENT of the group wgBI to 13"));
}

}  // namespace
}  // namespace poolsim::test
