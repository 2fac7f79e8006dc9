#include "models/core/calendar.hpp"

#include <catch2/catch.hpp>
#include <rapidcheck/catch.h>

using namespace poolsim;

namespace {

Instant day(int year, int month, int of_month) {
  return make_date({year, month, of_month}).value();
}

}  // namespace

TEST_CASE("dates agree with Unix time") {
  CHECK(day(1970, 1, 1).seconds == 0);
  CHECK(day(2000, 3, 1).seconds == 951'868'800);
  CHECK(day(2038, 1, 19).seconds + 3 * 3600 + 14 * 60 + 7 == 0x7FFFFFFF);
  CHECK(days_since_monday(day(1970, 1, 1)) == 3);
  CHECK(time_of_day(Instant{-1}).value == 86'399);
}

TEST_CASE("a date has many spellings") {
  for (const char* text : {"2024-02-29", "2024/2/29", "2024.02.29", "20240229", "29 Feb 2024", "29-FEB-2024",
                           "February 29, 2024", "feb 29 2024", "29/02/2024", "02/29/2024", " 2024-02-29 "}) {
    CAPTURE(text);
    CHECK(parse_instant(text) == day(2024, 2, 29));
  }
  for (const char* text : {"2024-02-29 20:30", "2024-02-29T20:30:00Z", "20240229 8:30 PM"}) {
    CAPTURE(text);
    CHECK(parse_instant(text) == day(2024, 2, 29) + 20.5 * one_hour);
  }
}

TEST_CASE("impossible and ambiguous dates are refused") {
  for (const char* text :
       {"2023-02-29", "1900-02-29", "2023-04-31", "2023-13-01", "20231301", "0000-01-01", "01/02/2025",
        "01/02/03", "2023-01", "202301", "2023-01-011", "2023-01-01 24:00", "2023-01-01 08:60",
        "2023-01-01 soon", "2023-257-01", "2023-01-257", "", "today"}) {
    CAPTURE(text);
    CHECK_FALSE(parse_instant(text));
  }
  CHECK(parse_instant("01/02/2025", DayOrder::month_first) == day(2025, 1, 2));
  CHECK(parse_instant("03/03/2025") == day(2025, 3, 3));
  CHECK_FALSE(parse_instant("13/02/2025", DayOrder::month_first));
  CHECK_FALSE(make_date({10'000, 1, 1}));
  CHECK(calendar_start == day(1, 1, 1));
  CHECK(calendar_end == day(9999, 12, 31) + one_day);
  CHECK_FALSE(from_yyyymmdd(20'230'229));
  CHECK_FALSE(from_yyyymmdd(20'230'101.5));
}

TEST_CASE("times of day") {
  CHECK(parse_time_of_day("08:00:30.5") == Seconds{28'830.5});
  CHECK(parse_time_of_day("12:15 am") == Seconds{900});
  CHECK(parse_time_of_day("12 PM") == 12 * one_hour);
  CHECK(parse_time_of_day("24:00") == one_day);
  for (const char* text : {"8", "24:01", "13:00 pm", "-1:00", "8.5:00", "1:2:3:4", ":", ""}) {
    CAPTURE(text);
    CHECK_FALSE(parse_time_of_day(text));
  }
}

TEST_CASE("months are added as DATEADD does") {
  CHECK(add_months(day(2024, 1, 31), 1) == day(2024, 2, 29));
  CHECK(add_months(day(2024, 2, 29), 12) == day(2025, 2, 28));
  CHECK(add_months(day(2024, 3, 31) + one_hour, -4) == day(2023, 11, 30) + one_hour);
}

TEST_CASE("periods start where the calendar says") {
  const Instant thursday = day(2023, 11, 30) + 5 * one_hour;
  const auto check = [&](Period period, Instant start, Instant next) {
    CHECK(start_of(period, thursday) == start);
    CHECK(start_of_next(period, thursday) == next);
  };
  check(Period::day, day(2023, 11, 30), day(2023, 12, 1));
  check(Period::week, day(2023, 11, 27), day(2023, 12, 4));
  check(Period::month, day(2023, 11, 1), day(2023, 12, 1));
  check(Period::quarter, day(2023, 10, 1), day(2024, 1, 1));
  check(Period::year, day(2023, 1, 1), day(2024, 1, 1));
  CHECK(format_timestamp(thursday + Seconds{61.25}) == "2023-11-30 05:01:01.250");
  CHECK(format_timestamp(day(2024, 1, 1) + Seconds{-0.0001}) == "2024-01-01 00:00:00.000");
}

TEST_CASE("any day survives being written and read") {
  rc::prop("round trips", [] {
    const Instant at = day(1000, 1, 1) + *rc::gen::resize(100, rc::gen::inRange(0, 3'287'000)) * one_day;
    RC_ASSERT(parse_instant(format_date(at)) == at);
    RC_ASSERT(from_yyyymmdd(to_yyyymmdd(at)) == at);
    const Period period =
        *rc::gen::element(Period::day, Period::week, Period::month, Period::quarter, Period::year);
    RC_ASSERT(start_of(period, at) <= at && at < start_of_next(period, at));
  });
}
