#include <algorithm>
#include <cmath>

#include <catch2/catch.hpp>

#include "tests/support/scenario_folder.hpp"

using namespace poolsim;
using test::ScenarioFolder;

namespace {

// The default start, 1 January 2025, is a Wednesday. The keys stand on line 3.
std::string timed_by(const std::string& keys) {
  return "duration: 1y\nworkloads: {w: {sql: x,\n" + keys + "}}";
}

// The lines stand on lines 3 and 4.
std::string scheduled(const std::string& first, const std::string& second = "") {
  return "duration: 60d\npool: {schedule: [\n{" + first + "},\n" +
         (second.empty() ? "" : "{" + second + "}") + "]}";
}

}  // namespace

TEST_CASE_METHOD(ScenarioFolder, "days are read as people write them") {
  const auto [days, bits] = GENERATE(table<std::string, unsigned>({{"mon", 0b1},
                                                                   {"Sunday", 0b1000000},
                                                                   {"[Tues, THURS]", 0b1010},
                                                                   {"mon-fri", 0b11111},
                                                                   {"Monday to Friday", 0b11111},
                                                                   {"weekdays", 0b11111},
                                                                   {"[weekends, wed]", 0b1100100},
                                                                   {"fri - mon", 0b1110001},
                                                                   {"'mon, wed'", 0b101}}));
  CHECK(read(timed_by("rate: 1/h, days: " + days)).workloads[0].timing.calendar.weekdays == bits);
}

TEST_CASE_METHOD(ScenarioFolder, "a calendar is met by daily ticks, or by a first tick on its day") {
  const auto timing = [&](const std::string& keys) { return read(timed_by(keys)).workloads[0].timing; };
  for (const char* keys :
       {"days: sun", "every: 1w, days: sun", "every: 1mo, day_of_month: -5", "day_of_month: last"}) {
    const Timing daily = timing(std::string("at: '02:00', ") + keys);
    CHECK((daily.first == 2 * one_hour && daily.every->months == 0 && daily.every->time == one_day));
  }
  CHECK(timing("days: sun, between: ['08:00', '09:00']").first == 8 * one_hour);
  CHECK(timing("every: 2w, days: sun").first == 4 * one_day);
  const Timing quarterly = timing("every: 3mo, day_of_month: 15");
  CHECK((quarterly.first == 14 * one_day && quarterly.every->months == 3));
  CHECK(timing("every: 3mo, day_of_month: -1").first == 30 * one_day);
  CHECK(timing("every: 1h, days: sun").every->time == one_hour);
  CHECK_FALSE(timing("clients: 2, days: sun").every);
}

TEST_CASE_METHOD(ScenarioFolder, "a calendar that cannot be met is refused") {
  check_error(timed_by("days: [mon, fryday]"), "a.yaml:3:13", "did you mean 'friday'");
  check_error(timed_by("days: [1]"), "a.yaml:3:8", "not a day of the week");
  check_error(timed_by("days: []"), "a.yaml:3:7", "empty");
  check_error(timed_by("day_of_month: 0, every: 1mo"), "a.yaml:3:15", "-1 is the last");
  check_error(timed_by("day_of_month: [1, 15], every: 1mo"), "a.yaml:3:15", "takes one day");
  check_error(timed_by("day_of_month: '1, 15', every: 1mo"), "a.yaml:3:15", "for each day");
  check_error(timed_by("days: mon, every: 1mo"), "a.yaml:3:1", "use 'day_of_month'");
  check_error(timed_by("day_of_month: 3, every: 1w"), "a.yaml:3:1", "every: 1mo");
  check_error(timed_by("days: mon"), "a.yaml:3:1", "never ends", {"duration=null"});
  read(timed_by("days: mon"), {"duration=1d"});
  CHECK(notes.assumptions().back().reason == "none of its days falls in this run");
}

TEST_CASE_METHOD(ScenarioFolder, "the pool's schedule, caches and prices are read and set") {
  const Scenario scenario =
      read(scheduled("at: '07:30', days: weekdays, action: Resume", "at: '7:30', every: 1d, level: 2000"),
           {"pool.schedule.1.level=dw3000c", "pool.cache=cold", "pool.result_cache=on",
            "pool.price_per_100_dwu_hour=$1.51", "pool.price_per_tb_month=0"});
  REQUIRE(scenario.schedule.size() == 2);
  CHECK(scenario.schedule[0].action.kind == PoolAction::Kind::resume);
  CHECK((scenario.schedule[0].first == 7.5 * one_hour && scenario.schedule[0].every->time == one_day));
  CHECK((scenario.schedule[1].action.kind == PoolAction::Kind::scale &&
         scenario.schedule[1].action.level->dwu == 3000));
  CHECK((scenario.starts_cold && scenario.result_cache == true));
  CHECK((scenario.prices.per_100_dwu_hour == 1.51 && scenario.prices.per_tb_month == 0));
}

TEST_CASE_METHOD(ScenarioFolder, "a schedule may not contradict itself at any instant of the run") {
  // The first Saturday that is the first of a month.
  const std::string rare =
      scheduled("at: '20:00', days: sat, action: pause", "at: '20:00', day_of_month: 1, level: 500");
  check_error(
      rare, "a.yaml:4:1",
      "at 2025-02-01 20:00:00: this line scales the pool to DW500c, and the one at a.yaml:3:1 pauses");
  CHECK(errors(rare, {"duration=31d"}).empty());
  check_error(scheduled("at: 0s, every: 5h, level: 100", "at: 1h, every: 7h, level: 200"), "a.yaml:4:1",
              "2025-01-01 15:00");
  check_error(scheduled("at: 1h, action: pause", "at: '01:00', action: resume"), "a.yaml:4:1", "contradicts");
  check_error(scheduled("level: 100, at: 1h, action: pause"), "a.yaml:3:2", "takes no 'level'");
  check_error(scheduled("at: 1h, action: scale"), "a.yaml:3:1", "no 'level'");
  check_error(scheduled("at: 1h"), "a.yaml:3:1", "does nothing");
  check_error(scheduled("action: pause"), "a.yaml:3:1", "no 'at'");
  check_error(scheduled("every: 1d, at: 1h, action: pause"), "a.yaml:3:2", "never ends", {"duration=null"});
  check_error(scheduled("every: 1min, at: 1h, action: pause"), "a.yaml:3:1", "more than 1M",
              {"duration=100y"});
}

TEST_CASE_METHOD(ScenarioFolder, "a day is not sought past the end of the calendar") {
  // 31 December 9999 is a Friday.
  for (const char* keys :
       {"at: 9999-12-31, every: 2w, days: mon", "at: 9000y, every: 2mo, day_of_month: 5"}) {
    read(scheduled(std::string("action: pause, ") + keys));
    CHECK(std::ranges::count(notes.assumptions(), "never acts", &Assumption::value) == 1);
  }
  check_error(scheduled("at: 1e308y, every: 1mo, action: pause"), "a.yaml:3:6", "beyond the year 9999");
}

TEST_CASE_METHOD(ScenarioFolder, "growth compounds to a year") {
  const auto growth = [&](const std::string& text) {
    return read("tables: {T: {growth: " + text + "}}").tables[0].growth->value;
  };
  CHECK(growth("30%/y") == Approx(0.3));
  CHECK(growth("2 % per month") == Approx(std::pow(1.02, 12) - 1));
  CHECK(growth("100%/2y") == Approx(std::sqrt(2) - 1));
  CHECK(growth("-0.1/year") == Approx(-0.1));
  CHECK(growth("0") == 0);
  check_error("tables: {T: {growth: 30%}}", "a.yaml:1:22", "30%/y");
  check_error("tables: {T: {growth: 30/y}}", "a.yaml:1:22", "write 30%");
  check_error("tables: {T: {growth: 50%/d}}", "a.yaml:1:22", "out of range");
  check_error(timed_by("growth: 5%/y, every: 1d"), "a.yaml:3:1", "'rate' or 'clients'");
  const Scenario scenario = read(timed_by("rate: 1/h"), {"project=2y", "workloads.w.growth=10%/y"});
  CHECK(scenario.project->value.months == 24);
  CHECK(scenario.workloads[0].timing.growth_per_year == Approx(0.1));
}
