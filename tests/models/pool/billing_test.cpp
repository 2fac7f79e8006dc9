#include "models/pool/billing.hpp"

#include <catch2/catch.hpp>
#include <rapidcheck/catch.h>

#include "tests/support/schedule_lines.hpp"

namespace poolsim::test {
namespace {

using Schedule = std::vector<ScheduledAction>;
constexpr unsigned on_mondays = 1, on_fridays = 16, on_saturdays = 32;

std::vector<std::string> dates_due(const Schedule& lines, Instant start, Seconds end) {
  std::vector<std::string> dates;
  for (Timetable timetable(lines, start, end); timetable.next(); timetable.pass())
    dates.push_back(format_timestamp(start + timetable.next()->at).substr(5, 11));
  return dates;
}

TEST_CASE("a timetable gives the ticks on which its calendars hold, in order") {
  using Dates = std::vector<std::string>;
  const Schedule week{daily(20, pausing, on_fridays), daily(6, resuming, on_mondays), once(one_day, pausing)};
  CHECK(dates_due(week, a_monday(), 8 * one_day) ==
        Dates{"01-01 06:00", "01-02 00:00", "01-05 20:00", "01-08 06:00"});
  CHECK(dates_due({daily(0, pausing)}, a_monday(), one_day) == Dates{"01-01 00:00"});

  ScheduledAction monthly{.first = 2 * one_hour, .every = Interval{.months = 1}, .action = pausing};
  CHECK(dates_due({monthly}, *make_date({2024, 1, 31}), 70 * one_day) ==
        Dates{"01-31 02:00", "02-29 02:00", "03-31 02:00"});
  monthly.calendar.day_of_month = -2;
  CHECK(dates_due({monthly}, *make_date({2024, 1, 31}), 70 * one_day) == Dates{"02-28 02:00", "03-30 02:00"});
}

TEST_CASE("the pool starts as its schedule would have left it") {
  const Schedule nights{daily(1.5, resuming), daily(20, pausing)};
  CHECK(starts_paused(nights, a_monday()));
  CHECK_FALSE(starts_paused(Schedule{daily(8, pausing), daily(13.5, resuming)}, a_monday()));

  // A resume each morning changes nothing until the pause on Friday.
  const Schedule weekends{daily(6, resuming), daily(20, pausing, on_fridays)};
  for (int day = 0; day < 7; ++day) CHECK(starts_paused(weekends, a_monday() + day * one_day) == (day == 5));

  CHECK(starts_paused(Schedule{once(one_hour, resuming)}, a_monday()));
  CHECK_FALSE(starts_paused(Schedule{once(one_hour, pausing), once(2 * one_hour, resuming)}, a_monday()));
  CHECK_FALSE(starts_paused(Schedule{daily(20, pausing)}, a_monday()));
  CHECK_FALSE(starts_paused(Schedule{daily(7, scaling("DW100c"))}, a_monday()));
  // This rhythm begins only after ten days.
  CHECK_FALSE(starts_paused(Schedule{daily(260, pausing), daily(270, resuming)}, a_monday()));
}

TEST_CASE("an hour is billed at its highest level, by the clock") {
  BilledHours hours(a_monday() + 50 * one_minute);
  hours.use({}, 15 * one_minute, 1000);                // 00:50 to 01:05
  hours.use(15 * one_minute, 16 * one_minute, 3000);   // for a minute
  hours.use(16 * one_minute, 130 * one_minute, 500);   // until 03:00 sharp
  hours.use(130 * one_minute, 300 * one_minute, 0);    // paused
  hours.use(300 * one_minute, 300 * one_minute, 100);  // for no time
  CHECK(hours.hours_by_level() == std::map<int, double>{{500, 1}, {1000, 1}, {3000, 1}});
  CHECK(hours.mean_dwu({}, 200 * one_minute) == Approx((10 * 1000 + 60 * 3000 + 60 * 500) / 200.0));
}

TEST_CASE("billed hours agree with a count of minutes") {
  rc::prop("at any levels and lengths", [] {
    const int first = *rc::gen::element(0, 1, 30, 59), stretches = *rc::gen::inRange(1, 30);
    BilledHours hours(a_monday() + first * one_minute);
    std::map<int, int> highest;  // by clock hour
    for (int i = 0, minute = 0; i < stretches; ++i) {
      const int length = *rc::gen::element(0, 1, 10, 30, 59, 60, 150),
                dwu = *rc::gen::element(0, 100, 200, 500);
      hours.use(minute * one_minute, (minute + length) * one_minute, dwu);
      for (const int end = minute + length; minute < end; ++minute)
        highest[(first + minute) / 60] = std::max(highest[(first + minute) / 60], dwu);
    }
    std::map<int, double> expected;
    for (const auto& hour : highest)
      if (hour.second > 0) ++expected[hour.second];
    RC_ASSERT(hours.hours_by_level() == expected);
  });
}

TEST_CASE("storage is billed in whole terabytes") {
  CHECK(billed_terabytes(gigabyte) == 1);
  CHECK(billed_terabytes(2000 * gigabyte) == 2);
  CHECK(billed_terabytes(2001 * gigabyte) == 3);
}

TEST_CASE("a schedule's mean level is that of its rhythm") {
  const auto mean = [](const Schedule& lines) {
    const OperationTimes times{2 * one_minute, 4 * one_minute, 5 * one_minute};
    return scheduled_dwu(lines, a_monday(), parse_service_level("DW1000c", {}), times);
  };
  CHECK(mean({}) == 1000);
  CHECK(mean({daily(1.5, resuming), daily(20, pausing)}) == Approx(1000 * 19 / 24.0));
  CHECK(mean({daily(0, pausing, on_saturdays), daily(0, resuming, on_mondays)}) == Approx(1000 * 5 / 7.0));
  CHECK(mean({daily(7, scaling("DW2000c")), daily(19.5, scaling("DW500c"))}) ==
        Approx((13 * 2000 + 11 * 500) / 24.0));
  // Nothing brings the starting level back.
  CHECK(mean({daily(7, scaling("DW2000c"))}) == Approx(2000));

  const auto on_day = [](int day, const std::string& level) {
    ScheduledAction line = daily(0, scaling(level));
    line.calendar.day_of_month = day;
    return line;
  };
  CHECK(mean({on_day(-3, "DW3000c"), on_day(1, "DW1000c")}) ==
        Approx(1000 + 2000 * 72 / 730.0).epsilon(0.005));
}

}  // namespace
}  // namespace poolsim::test
