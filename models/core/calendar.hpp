#pragma once

#include <compare>
#include <optional>
#include <string>
#include <string_view>

#include "models/core/units.hpp"

namespace poolsim {

// A moment in UTC.
struct Instant {
  double seconds{};  // since 1970-01-01
  auto operator<=>(const Instant&) const = default;
  friend constexpr Instant operator+(Instant at, Seconds delay) { return {at.seconds + delay.value}; }
  friend constexpr Seconds operator-(Instant a, Instant b) { return {a.seconds - b.seconds}; }
};

struct CivilDate {
  int year = 1970, month = 1, day = 1;
};

// Calendar months, or a fixed time.
struct Interval {
  int months = 0;
  Seconds time;
};

// Times of day; a window whose end is not after its start crosses midnight.
struct DailyWindow {
  Seconds start, end;

  bool holds(Instant at) const;
};

// The days on which something happens.
struct Calendar {
  static constexpr unsigned all_week = 0x7F;

  unsigned weekdays = all_week;     // bit 0 is Monday
  std::optional<int> day_of_month;  // -1 is the last; one that a month lacks is its nearest

  bool holds(Instant at) const;
};

enum class Period { day, week, month, quarter, year };

// The service's range: the first moment of the year 1, and the first after the year 9999.
inline constexpr Instant calendar_start{-719'162 * one_day.value}, calendar_end{2'932'897 * one_day.value};

// Nothing for an impossible date, or one outside the years 1 to 9999.
std::optional<Instant> make_date(CivilDate date);
CivilDate civil_date(Instant at);
Seconds time_of_day(Instant at);
int days_since_monday(Instant at);

// As DATEADD does: 31 January and a month is the last of February.
Instant add_months(Instant at, int months);
Instant start_of(Period period, Instant at);  // weeks start on Monday
Instant start_of_next(Period period, Instant at);

// How to read 02/01/2031. T-SQL's default is month first; in a scenario it would be a guess.
enum class DayOrder { unknown, month_first };

// Year-first dates with -, / or . or as yyyymmdd; dates with a month's name; and year-last dates whose
// order is known or evident. A time of day may follow. Nothing if impossible or ambiguous.
std::optional<Instant> parse_instant(std::string_view text, DayOrder order = DayOrder::unknown);

// 8:00, 08:00:30.5 or 8:00 PM.
std::optional<Seconds> parse_time_of_day(std::string_view text);

std::optional<Instant> from_yyyymmdd(double number);
double to_yyyymmdd(Instant at);

std::string format_date(Instant at);       // 2023-11-01
std::string format_timestamp(Instant at);  // 2023-11-01 08:00:00.000

}  // namespace poolsim
