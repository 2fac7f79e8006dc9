#include "sim/sizing/hours.hpp"

#include <algorithm>
#include <array>
#include <random>

#include <catch2/catch.hpp>

#include "models/pool/timetable.hpp"
#include "tests/support/scenario_folder.hpp"

namespace poolsim::sizing {
namespace {

// The level of each hour of a second week, once the reader and the timetable have had their say.
HourlyDwu hours_as_run(const Scenario& scenario) {
  PoolState state{scenario.level};
  Timetable timetable(scenario.schedule, scenario.start, *scenario.duration);
  HourlyDwu dwu;
  for (int hour = 0; hour < 2 * 168; ++hour) {
    for (; timetable.next() && timetable.next()->at <= hour * one_hour; timetable.pass())
      state = state.after(timetable.next()->line->action);
    if (hour >= 168) dwu.push_back(state.billed_dwu());
  }
  return dwu;
}

TEST_CASE_METHOD(test::ScenarioFolder, "a printed schedule gives each hour its level") {
  std::mt19937 random(GENERATE(range(0U, 30U)));
  HourlyDwu dwu(random() % 2 == 0 ? 24 : 168, 500);
  constexpr std::array levels{0, 500, 2000};
  const std::size_t kinds = 2 + random() % 2;
  for (std::size_t hour = 1; hour < dwu.size(); ++hour)
    dwu[hour] = random() % 4 == 0 ? levels.at(random() % kinds) : dwu[hour - 1];
  const std::string yaml = schedule_yaml(dwu);
  CAPTURE(yaml);
  const HourlyDwu run =
      hours_as_run(read("start: 2025-01-06\nduration: 14d\npool: {level: 500, schedule: " + yaml + "}"));
  for (std::size_t hour = 0; hour < run.size(); ++hour) REQUIRE(run[hour] == dwu[hour % dwu.size()]);
}

TEST_CASE_METHOD(test::ScenarioFolder, "days differ only under a weekly rhythm that the run shows whole") {
  const auto [duration, timing, hours, busy] = GENERATE(table<std::string, std::string, std::size_t, int>({
      {"7d", R"(rate: 1/h, between: ["09:00", "17:00"], days: weekdays)", 168, 5 * 9},
      {"2d", R"(rate: 1/h, between: ["09:00", "17:00"], days: weekdays)", 24, 9},
      {"7d", R"(rate: 1/h, between: ["22:30", "01:00"])", 24, 3},
      {"7d", "rate: 1/d", 24, 24},
      {"40d", "every: 1mo, day_of_month: 3", 24, 0},
  }));
  const Scenario scenario =
      read("start: 2025-01-06\nduration: " + duration + "\nworkloads: {w: {sql: SELECT 1, " + timing + "}}");
  std::vector<Moment> idle;  // so that only the scenario's own hours count
  for (Seconds at; at < scenario.duration; at += 0.5 * one_hour) idle.push_back({at, 0.5 * one_hour});
  const std::vector<UsualHour> usual = usual_hours(idle, scenario);
  CHECK(usual.size() == hours);
  CHECK(std::ranges::count(usual, true, &UsualHour::is_busy) == busy);
}

}  // namespace
}  // namespace poolsim::sizing
