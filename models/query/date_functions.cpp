#include <algorithm>
#include <array>
#include <cmath>

#include "models/core/text.hpp"
#include "models/query/cast.hpp"
#include "models/query/functions.hpp"

namespace poolsim {
namespace {

using Result = Function::Result;

// A part spans either whole months or a fixed time.
struct DatePart {
  std::string_view name, short_name, shortest_name;
  int months;
  double seconds;
};

// Documented: "DATEPART (Transact-SQL)". Weeks start on Sunday, as under the default DATEFIRST 7.
constexpr std::array<DatePart, 15> date_parts{{
    {"year", "yyyy", "yy", 12, 0},
    {"quarter", "qq", "q", 3, 0},
    {"month", "mm", "m", 1, 0},
    {"dayofyear", "dy", "y", 0, one_day.value},
    {"day", "dd", "d", 0, one_day.value},
    {"week", "wk", "ww", 0, 7 * one_day.value},
    {"iso_week", "isowk", "isoww", 0, 7 * one_day.value},
    {"weekday", "dw", "w", 0, one_day.value},
    {"hour", "hh", "hh", 0, one_hour.value},
    {"minute", "mi", "n", 0, one_minute.value},
    {"second", "ss", "s", 0, 1},
    {"millisecond", "ms", "ms", 0, 1e-3},
    {"microsecond", "mcs", "mcs", 0, 1e-6},
    {"nanosecond", "ns", "ns", 0, 1e-9},
    {"tzoffset", "tz", "tz", 0, one_minute.value},
}};

const DatePart& part_of(const CallValues& args) {
  return *std::ranges::find(date_parts, std::string_view(args.text(0)), &DatePart::name);
}

int days_since_sunday(Instant at) {
  return (days_since_monday(at) + 1) % 7;
}

double days_into_year(Instant at) {
  return std::floor((at - start_of(Period::year, at)) / one_day);
}

Instant truncated(const DatePart& part, Instant at) {
  if (part.months > 0) {
    return start_of(part.months == 12  ? Period::year
                    : part.months == 3 ? Period::quarter
                                       : Period::month,
                    at);
  }
  if (part.name == "iso_week") return start_of(Period::week, at);
  if (part.name == "week") return start_of(Period::day, at) + -days_since_sunday(at) * one_day;
  return {std::floor(at.seconds / part.seconds) * part.seconds};
}

double part_number(const DatePart& part, Instant at) {
  const CivilDate day = civil_date(at);
  if (part.name == "year") return day.year;
  if (part.months > 0) return std::ceil(static_cast<double>(day.month) / part.months);
  if (part.name == "day") return day.day;
  if (part.name == "dayofyear") return days_into_year(at) + 1;
  if (part.name == "weekday") return days_since_sunday(at) + 1;
  if (part.name == "week") {
    return std::floor((days_into_year(at) + days_since_sunday(start_of(Period::year, at))) / 7) + 1;
  }
  // An ISO week belongs to the year of its Thursday.
  if (part.name == "iso_week") return std::floor(days_into_year(truncated(part, at) + 3 * one_day) / 7) + 1;
  if (part.name == "tzoffset") return 0;
  const double seconds = time_of_day(at).value;
  if (part.seconds < 1) return std::round(std::fmod(seconds, 1) / part.seconds);
  return std::fmod(std::floor(seconds / part.seconds), 60);
}

Result date_add(const CallValues& args) {
  const DatePart& part = part_of(args);
  if (part.months == 0)
    return within_calendar(args.date(2) + Seconds{std::trunc(args.number(1)) * part.seconds});
  constexpr int months_in_calendar = 12 * 10'000;
  const int count = std::clamp(args.whole(1), -months_in_calendar, months_in_calendar);
  return within_calendar(add_months(args.date(2), count * part.months));
}

// Counts the boundaries crossed, not the time elapsed.
Result date_diff(const CallValues& args) {
  const DatePart& part = part_of(args);
  const Instant from = truncated(part, args.date(1)), to = truncated(part, args.date(2));
  if (part.months == 0) return std::round((to - from).value / part.seconds);
  const CivilDate a = civil_date(from), b = civil_date(to);
  return static_cast<double>(12 * (b.year - a.year) + b.month - a.month) / part.months;
}

Result date_name(const CallValues& args) {
  constexpr std::array<const char*, 7> days{"Sunday",   "Monday", "Tuesday", "Wednesday",
                                            "Thursday", "Friday", "Saturday"};
  const double number = part_number(part_of(args), args.date(1));
  if (args.text(0) == "month") return month_name(static_cast<int>(number));
  if (args.text(0) == "weekday") return std::string(days.at(static_cast<std::size_t>(number) - 1));
  return to_string(Value(number));
}

Result end_of_month(const CallValues& args) {
  const Instant moved = add_months(args.date(0), args.values.size() > 1 ? args.whole(1) : 0);
  return within_calendar(start_of_next(Period::month, moved) + -1 * one_day);
}

// Year, month and day, then perhaps hour, minute and second. Fractions of a second are dropped.
Result from_parts(const CallValues& args) {
  auto at = make_date({args.whole(0), args.whole(1), args.whole(2)});
  if (!at) return std::nullopt;
  Seconds unit = one_hour;
  for (std::size_t i = 3; i < std::min<std::size_t>(args.values.size(), 6); ++i, unit = unit / 60) {
    if (args.whole(i) < 0 || args.whole(i) >= (i == 3 ? 24 : 60)) return std::nullopt;
    at = *at + args.whole(i) * unit;
  }
  return *at;
}

template <int CivilDate::*Field>
Result civil_field(const CallValues& args) {
  return static_cast<double>(civil_date(args.date(0)).*Field);
}

template <std::size_t Index>
DataType date_argument(const Function::Args& args) {
  return conversion_for('d', args[Index]->type).value_or(args[Index]->type);
}

}  // namespace

Function::Result within_calendar(Instant at) {
  return at >= calendar_start && at < calendar_end ? Result(at) : std::nullopt;
}

std::optional<std::string> canonical_date_part(std::string_view word) {
  const std::string wanted = lower(word);
  for (const DatePart& part : date_parts) {
    if (wanted == part.name || wanted == part.short_name || wanted == part.shortest_name) {
      return std::string(part.name);
    }
  }
  return std::nullopt;
}

std::vector<std::string> date_part_names() {
  std::vector<std::string> names;
  names.reserve(date_parts.size());
  for (const DatePart& part : date_parts) names.emplace_back(part.name);
  return names;
}

std::vector<Function> date_functions() {
  using enum TypeKind;
  // Those without parameters read the clock, so the binder supplies their value.
  return {
      {"current_timestamp", "", returns<datetime>},
      {"current_date", "", returns<date>},
      {"getdate", "", returns<datetime>},
      {"getutcdate", "", returns<datetime>},
      {"sysdatetime", "", returns<datetime2, 0, 7>},
      {"sysutcdatetime", "", returns<datetime2, 0, 7>},
      {"sysdatetimeoffset", "", returns<datetimeoffset, 0, 7>},
      {"year", "d", returns<integer>, civil_field<&CivilDate::year>},
      {"month", "d", returns<integer>, civil_field<&CivilDate::month>},
      {"day", "d", returns<integer>, civil_field<&CivilDate::day>},
      {"dateadd", "pnd", date_argument<2>, date_add},
      {"datediff", "pdd", returns<integer>, date_diff},
      {"datediff_big", "pdd", returns<bigint>, date_diff},
      {"datename", "pd", returns<nvarchar, 30>, date_name},
      {"datepart", "pd", returns<integer>,
       [](const CallValues& args) -> Result { return part_number(part_of(args), args.date(1)); }},
      {"datetrunc", "pd", date_argument<1>,
       [](const CallValues& args) -> Result { return truncated(part_of(args), args.date(1)); }},
      {"date_bucket", "pndD", date_argument<2>},
      {"eomonth", "dN", returns<date>, end_of_month},
      {"datefromparts", "nnn", returns<date>, from_parts},
      {"smalldatetimefromparts", "nnnnn", returns<smalldatetime>, from_parts},
      {"datetimefromparts", "nnnnnnn", returns<datetime>, from_parts},
      {"datetime2fromparts", "nnnnnnnn", returns<datetime2, 0, 7>, from_parts},
      {"datetimeoffsetfromparts", "nnnnnnnnnn", returns<datetimeoffset, 0, 7>},
      {"timefromparts", "nnnnn", returns<time, 0, 7>},
      {"switchoffset", "da", returns<datetimeoffset, 0, 7>},
      {"todatetimeoffset", "da", returns<datetimeoffset, 0, 7>},
      {"at_time_zone", "ds", returns<datetimeoffset, 0, 7>},
  };
}

}  // namespace poolsim
