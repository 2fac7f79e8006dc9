#include "models/workload/arrivals.hpp"

#include <cmath>

#include <catch2/catch.hpp>

#include "models/core/diagnostics.hpp"

using namespace poolsim;

namespace {

const Instant midnight = *make_date({2024, 1, 31});
const DailyWindow office{8 * one_hour, 18 * one_hour};
const DailyWindow night{22 * one_hour, 2 * one_hour};

Arrivals arrivals_of(const Timing& timing, std::optional<Seconds> duration, Instant start = midnight) {
  return {Workload{.name = "w", .timing = timing}, 1, start, duration};
}

// Of one client, if each of its rounds takes `round`.
std::vector<double> times_of(const Arrivals& arrivals, Seconds round = {10}, int client = 0) {
  std::vector<double> times;
  for (auto at = arrivals.first(client); at;
       at = arrivals.is_open() ? arrivals.next_open(*at) : arrivals.next_closed(*at, at->at + round, false))
    times.push_back(at->at.value);
  return times;
}

}  // namespace

TEST_CASE("a rate gives exponential gaps") {
  const auto times = times_of(arrivals_of({.first = {1000}, .rate_per_s = 2}, Seconds{11'000}));
  CHECK(times.front() > 1000);
  CHECK(times.size() == Approx(20'000).margin(4 * std::sqrt(20'000)));
  double longer_than_mean = 0;
  for (std::size_t i = 1; i < times.size(); ++i) longer_than_mean += times[i] - times[i - 1] > 0.5 ? 1 : 0;
  CHECK(longer_than_mean / static_cast<double>(times.size()) == Approx(std::exp(-1)).margin(0.015));
}

TEST_CASE("a rate holds inside its window and is zero outside") {
  const Instant start = midnight + 23 * one_hour;
  const auto times = times_of(arrivals_of({.rate_per_s = 0.1, .between = night}, 10 * one_day, start));
  REQUIRE(std::ranges::is_sorted(times));
  std::array<int, 24> by_hour{};
  for (const double time : times)
    ++by_hour.at(static_cast<std::size_t>(time_of_day(start + Seconds{time}) / one_hour));
  for (std::size_t hour = 0; hour < 24; ++hour) {
    const bool open = hour >= 22 || hour < 2;
    CHECK(by_hour[hour] == Approx(open ? 3600 : 0).margin(open ? 240 : 0));
  }
}

TEST_CASE("every follows the clock, and leaves out the end of the run") {
  CHECK(times_of(arrivals_of({.every = Interval{.time = {60}}}, Seconds{180})) ==
        std::vector<double>{0, 60, 120});
  CHECK(times_of(arrivals_of({.first = {5}, .every = Interval{.time = {60}}, .repeat = 2}, one_day)) ==
        std::vector<double>{5, 65});
}

TEST_CASE("every month keeps its day after a short month") {
  const auto times =
      times_of(arrivals_of({.first = 2 * one_hour, .every = Interval{.months = 1}}, 100 * one_day));
  std::vector<std::string> dates;
  dates.reserve(times.size());
  for (const double time : times) dates.push_back(format_timestamp(midnight + Seconds{time}).substr(0, 13));
  CHECK(dates ==
        std::vector<std::string>{"2024-01-31 02", "2024-02-29 02", "2024-03-31 02", "2024-04-30 02"});
}

TEST_CASE("every skips the ticks outside its window") {
  const double period = GENERATE(7.0, 1800.0, 25'200.0, 100'000.0);
  std::vector<double> expected;
  for (int tick = 0; tick * period < 4 * 86'400; ++tick)
    if (const double hour = std::fmod(tick * period, 86'400) / 3600; hour >= 8 && hour < 18)
      expected.push_back(tick * period);
  CHECK(times_of(arrivals_of({.every = Interval{.time = {period}}, .between = office}, 4 * one_day)) ==
        expected);
}

TEST_CASE("a tick that always misses its window never arrives") {
  CHECK(times_of(arrivals_of({.every = Interval{.time = one_day}, .repeat = 1, .between = office}, {}))
            .empty());
}

TEST_CASE("repeat has the documented defaults") {
  CHECK(times_of(arrivals_of({.first = {7}}, one_day)) == std::vector<double>{7});
  CHECK(times_of(arrivals_of({.repeat = 3}, {})) == std::vector<double>{0, 10, 20});
  CHECK(times_of(arrivals_of({.clients = 4}, {})).size() == 1);
  CHECK(times_of(arrivals_of({.clients = 4}, Seconds{100})).size() == 10);
}

TEST_CASE("clients think for the stated mean, each by its own draws") {
  const Arrivals arrivals = arrivals_of({.clients = 2, .think = {30}, .repeat = 10'001}, {});
  CHECK(times_of(arrivals).back() / 10'000 == Approx(10 + 30).margin(4 * 30 / 100.0));
  CHECK(times_of(arrivals, {10}, 0)[1] != times_of(arrivals, {10}, 1)[1]);
  // A slower pool shifts the arrivals, and leaves the pauses as they were.
  CHECK(times_of(arrivals, {11})[100] == Approx(times_of(arrivals, {10})[100] + 100));
}

TEST_CASE("clients send only inside their window") {
  const auto times = times_of(arrivals_of({.clients = 1, .between = office}, 2 * one_day), 4 * one_hour);
  CHECK(times == std::vector<double>{8 * 3600, 12 * 3600, 16 * 3600, 32 * 3600, 36 * 3600, 40 * 3600});
}

TEST_CASE("a closed loop never spins at one instant") {
  const Arrivals arrivals = arrivals_of({.clients = 1}, Seconds{3});
  CHECK(times_of(arrivals, {0}) == std::vector<double>{0, 1, 2});
  CHECK(arrivals.next_closed({}, {0.5}, true)->at == Seconds{1.5});
}

TEST_CASE("a mix picks by weight") {
  const Workload mix{.is_mix = true, .entries = {{.weight = 0}, {.weight = 3}, {.weight = 0}, {.weight = 1}}};
  const Arrivals arrivals(mix, 1, midnight, {});
  std::array<int, 4> picks{};
  for (int number = 0; number < 10'000; ++number) ++picks.at(arrivals.pick({.number = number}));
  CHECK(picks[1] == Approx(7500).margin(4 * std::sqrt(10'000 * 0.75 * 0.25)));
  CHECK(picks[1] + picks[3] == 10'000);
}

TEST_CASE("draws depend on the seed and the workload's name") {
  const auto first_of = [](const std::string& name, std::uint64_t seed) {
    return Arrivals({.name = name, .timing = {.rate_per_s = 1}}, seed, midnight, one_day).first(0)->at.value;
  };
  CHECK(first_of("a", 1) != first_of("a", 2));
  CHECK(first_of("a", 1) != first_of("b", 1));
}

TEST_CASE("too many arrivals are refused at once") {
  CHECK_THROWS_AS(arrivals_of({.rate_per_s = 1e6}, one_day), InputError);
  CHECK_THROWS_AS(arrivals_of({.every = Interval{.time = {1e-6}}}, one_day), InputError);
  CHECK_THROWS_AS(arrivals_of({.clients = 1000, .repeat = 1'000'000}, {}), InputError);
  CHECK_NOTHROW(arrivals_of({.rate_per_s = 1e6, .repeat = 10}, one_day));
}

// 31 January 2024 is a Wednesday.
TEST_CASE("a calendar drops ticks, and a night belongs to the day on which its window opens") {
  const Calendar friday{.weekdays = 1U << 4U};
  CHECK(times_of(arrivals_of({.every = Interval{.time = one_day}, .calendar = friday}, 10 * one_day)) ==
        std::vector<double>{2 * 86'400, 9 * 86'400});
  CHECK(times_of(arrivals_of({.every = Interval{.time = one_hour}, .between = night, .calendar = friday},
                             7 * one_day)) ==
        std::vector<double>{70 * 3600, 71 * 3600, 72 * 3600, 73 * 3600});
}

TEST_CASE("a monthly tick moves to its day of the month") {
  const Timing timing{
      .first = 2 * one_hour, .every = Interval{.months = 1}, .calendar = {.day_of_month = -5}};
  std::vector<std::string> dates;
  for (const double time : times_of(arrivals_of(timing, 100 * one_day)))
    dates.push_back(format_timestamp(midnight + Seconds{time}).substr(0, 13));
  CHECK(dates == std::vector<std::string>{"2024-02-25 02", "2024-03-27 02", "2024-04-26 02"});
}

TEST_CASE("rates and clients skip closed days") {
  const Calendar weekdays{.weekdays = 0x1F};
  const auto times =
      times_of(arrivals_of({.rate_per_s = 0.02, .between = office, .calendar = weekdays}, 14 * one_day));
  CHECK(times.size() == Approx(10 * 720).margin(4 * std::sqrt(7200)));
  CHECK(std::ranges::all_of(times, [](double time) {
    return days_since_monday(midnight + Seconds{time}) < 5 && office.holds(midnight + Seconds{time});
  }));
  CHECK(times_of(arrivals_of({.clients = 1, .calendar = weekdays}, 6 * one_day), 2 * one_day) ==
        std::vector<double>{0, 2 * 86'400, 5 * 86'400});
}

TEST_CASE("a growing rate gives the integral of its curve") {
  const double growth = GENERATE(1.0, -0.5), year = 365 * 86'400;
  const auto times =
      times_of(arrivals_of({.rate_per_s = 10'000 / year, .growth_per_year = growth}, Seconds{2 * year}));
  const double first = 10'000 * growth / std::log1p(growth), second = first * (1 + growth);
  const auto in_first = static_cast<double>(std::ranges::lower_bound(times, year) - times.begin());
  CHECK(in_first == Approx(first).margin(4 * std::sqrt(first)));
  CHECK(static_cast<double>(times.size()) - in_first == Approx(second).margin(4 * std::sqrt(second)));
}
