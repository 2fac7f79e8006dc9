#include "models/core/calendar.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <sstream>

#include <date/date.h>
#include <fmt/core.h>

#include "models/core/text.hpp"

namespace poolsim {
namespace {

// Arithmetic on wild input stays inside the calendar.
date::sys_days day_of(Instant at) {
  const double seconds = std::clamp(at.seconds, calendar_start.seconds, calendar_end.seconds - 1);
  const double days = std::floor(seconds / one_day.value);
  return date::sys_days(date::days(static_cast<int>(days)));
}

Instant midnight_of(date::sys_days day) {
  return {day.time_since_epoch().count() * one_day.value};
}

// The date at the start of `text` in this format, and the time of day after it, if any.
std::optional<Instant> read_as(const std::string& text, const char* format) {
  std::istringstream in(text);
  date::year_month_day day{};
  date::from_stream(in, format, day);
  // %Y also takes one to three digits, which would turn 01/02/03 into a date of the first century.
  const bool four_digit_year = text.find(fmt::format("{:04}", int{day.year()})) != std::string::npos;
  if (in.fail() || !day.ok() || !four_digit_year || int{day.year()} < 1) return std::nullopt;
  std::string rest;
  std::getline(in, rest, '\0');
  if (rest.empty()) return midnight_of(day);
  if (rest.front() != ' ' && rest.front() != 'T') return std::nullopt;
  if (rest.ends_with('Z')) rest.pop_back();
  const auto time = parse_time_of_day(rest.substr(1));
  if (!time || *time >= one_day) return std::nullopt;
  return midnight_of(day) + *time;
}

}  // namespace

std::optional<Instant> make_date(CivilDate date) {
  if (date.year < 1 || date.year > 9999 || date.month < 1 || date.month > 12 || date.day < 1 ||
      date.day > 31) {
    return std::nullopt;
  }
  const date::year_month_day day = date::year(date.year) / date.month / date.day;
  return day.ok() ? std::optional(midnight_of(day)) : std::nullopt;
}

CivilDate civil_date(Instant at) {
  const date::year_month_day day(day_of(at));
  return {int{day.year()}, static_cast<int>(unsigned{day.month()}), static_cast<int>(unsigned{day.day()})};
}

Seconds time_of_day(Instant at) {
  return {at.seconds - std::floor(at.seconds / one_day.value) * one_day.value};
}

int days_since_monday(Instant at) {
  return static_cast<int>(date::weekday(day_of(at)).iso_encoding()) - 1;
}

Instant add_months(Instant at, int months) {
  constexpr int whole_range = 12 * 10'000;
  const auto day =
      date::year_month_day(day_of(at)) + date::months(std::clamp(months, -whole_range, whole_range));
  const date::sys_days moved = day.ok() ? date::sys_days(day) : day.year() / day.month() / date::last;
  return midnight_of(moved) + time_of_day(at);
}

Instant start_of(Period period, Instant at) {
  const CivilDate today = civil_date(at);
  const auto first_of = [&](int month) { return midnight_of(date::year(today.year) / month / 1); };
  switch (period) {
    case Period::day:
      break;
    case Period::week:
      return midnight_of(day_of(at) - date::days(days_since_monday(at)));
    case Period::month:
      return first_of(today.month);
    case Period::quarter:
      return first_of((today.month - 1) / 3 * 3 + 1);
    case Period::year:
      return first_of(1);
  }
  return midnight_of(day_of(at));
}

Instant start_of_next(Period period, Instant at) {
  const Instant start = start_of(period, at);
  if (period == Period::day) return start + one_day;
  if (period == Period::week) return start + 7 * one_day;
  return add_months(start, period == Period::month ? 1 : period == Period::quarter ? 3 : 12);
}

std::optional<Instant> parse_instant(std::string_view text, DayOrder order) {
  const std::string trimmed(trim(text));
  for (const char* format :
       {"%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%d %b %Y", "%d-%b-%Y", "%b %d, %Y", "%b %d %Y"}) {
    if (const auto at = read_as(trimmed, format)) return at;
  }
  if (std::min(trimmed.find_first_not_of("0123456789"), trimmed.size()) == 8)
    return read_as(trimmed, "%4Y%2m%2d");
  constexpr std::array<std::array<const char*, 2>, 3> year_last{
      {{"%m/%d/%Y", "%d/%m/%Y"}, {"%m-%d-%Y", "%d-%m-%Y"}, {"%m.%d.%Y", "%d.%m.%Y"}}};
  for (const auto& formats : year_last) {
    const auto month_first = read_as(trimmed, formats[0]);
    const auto day_first = order == DayOrder::unknown ? read_as(trimmed, formats[1]) : std::nullopt;
    if (month_first && day_first && *month_first != *day_first) return std::nullopt;
    if (month_first || day_first) return month_first ? month_first : day_first;
  }
  return std::nullopt;
}

std::optional<Seconds> parse_time_of_day(std::string_view text) {
  std::string clock = lower(trim(text));
  const bool afternoon = clock.ends_with("pm");
  const bool twelve_hour = afternoon || clock.ends_with("am");
  if (twelve_hour) clock.resize(clock.size() - 2);
  std::vector<double> parts;
  std::istringstream in(clock);
  for (std::string part; std::getline(in, part, ':');) {
    const auto number = parse_number(part);
    if (!number || *number < 0 || *number >= 60) return std::nullopt;
    parts.push_back(*number);
  }
  if (parts.size() < (twelve_hour ? 1 : 2) || parts.size() > 3) return std::nullopt;
  parts.resize(3);
  if (parts[0] != std::floor(parts[0]) || parts[1] != std::floor(parts[1])) return std::nullopt;
  if (twelve_hour) {
    if (parts[0] > 12) return std::nullopt;
    parts[0] = std::fmod(parts[0], 12) + (afternoon ? 12 : 0);
  }
  const Seconds time = parts[0] * one_hour + parts[1] * one_minute + Seconds{parts[2]};
  return time <= one_day ? std::optional(time) : std::nullopt;
}

std::optional<Instant> from_yyyymmdd(double number) {
  if (number < 1e7 || number >= 1e8 || number != std::floor(number)) return std::nullopt;
  const auto digits = static_cast<int>(number);
  return make_date({digits / 10'000, digits / 100 % 100, digits % 100});
}

double to_yyyymmdd(Instant at) {
  const CivilDate day = civil_date(at);
  return day.year * 10'000 + day.month * 100 + day.day;
}

std::string format_date(Instant at) {
  const CivilDate day = civil_date(at);
  return fmt::format("{:04}-{:02}-{:02}", day.year, day.month, day.day);
}

std::string format_timestamp(Instant at) {
  const Instant rounded = at + Seconds{0.0005};
  const auto ms = static_cast<int>(time_of_day(rounded).value * 1000);
  return fmt::format("{} {:02}:{:02}:{:02}.{:03}", format_date(rounded), ms / 3'600'000, ms / 60'000 % 60,
                     ms / 1000 % 60, ms % 1000);
}

bool DailyWindow::holds(Instant at) const {
  const Seconds time = time_of_day(at);
  return start < end ? start <= time && time < end : start <= time || time < end;
}

bool Calendar::holds(Instant at) const {
  if ((weekdays >> static_cast<unsigned>(days_since_monday(at)) & 1U) == 0) return false;
  if (!day_of_month) return true;
  const int last = civil_date(start_of_next(Period::month, at) + -1.0 * one_day).day;
  return civil_date(at).day ==
         std::clamp(*day_of_month < 0 ? last + 1 + *day_of_month : *day_of_month, 1, last);
}

}  // namespace poolsim
