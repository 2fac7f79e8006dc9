#include "sim/scenario/days.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/scenario/limits.hpp"

namespace poolsim::reader {
namespace {

constexpr Seconds one_week = 7 * one_day;
constexpr unsigned monday_to_friday = 0x1F;
constexpr const char* one_day_each = "write a workload, or a line of the schedule, for each day";

unsigned parse_weekday(std::string_view text, const Position& where) {
  static const std::vector<std::string> names{"monday", "tuesday",  "wednesday", "thursday",
                                              "friday", "saturday", "sunday"};
  const std::string name = lower(trim(text));
  for (unsigned day = 0; day < names.size(); ++day) {
    if (name.size() >= 2 && (names[day] + "s").starts_with(name)) return day;
  }
  throw InputError(where, fmt::format("'{}' is not a day of the week", excerpt(trim(text))),
                   near_miss(name, names, "write it like mon, Monday, mon-fri, weekdays or weekends"));
}

// One day, a range that may pass Sunday, or a word for several.
unsigned parse_day_range(std::string_view text, const Position& where) {
  const std::string name = lower(trim(text));
  if (name == "weekdays" || name == "weekday") return monday_to_friday;
  if (name == "weekends" || name == "weekend") return Calendar::all_week & ~monday_to_friday;
  if (name == "daily" || name == "all") return Calendar::all_week;
  for (const std::string_view dash : {"-", "–", " to "}) {
    const std::size_t split = name.find(dash);
    if (split == std::string::npos || split == 0) continue;
    unsigned day = parse_weekday(name.substr(0, split), where);
    const unsigned last = parse_weekday(name.substr(split + dash.size()), where);
    unsigned days = 1U << last;
    for (; day != last; day = (day + 1) % 7) days |= 1U << day;
    return days;
  }
  return 1U << parse_weekday(text, where);
}

unsigned parse_days(const Word& word) {
  const std::string_view text = word.value;
  unsigned days = 0;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(',', start), text.size());
    days |= parse_day_range(text.substr(start, end - start), word.where);
    start = end + 1;
  }
  return days;
}

int parse_day_of_month(const Word& word) {
  if (same_name(trim(word.value), "last")) return -1;
  if (word.value.find(',') != std::string::npos)
    throw InputError(word.where, "'day_of_month' takes one day, not a list", one_day_each);
  const double day = parse_number(word.value).value_or(0);
  if (day != 0 && std::abs(day) <= 31 && day == std::floor(day)) return static_cast<int>(day);
  throw InputError(word.where, fmt::format("'{}' is not a day of the month", excerpt(word.value)),
                   "use 1 to 31, or count from the end: -1 is the last day");
}

// The day comes within a month, unless the calendar ends first.
void move_onto(const Calendar& calendar, Instant start, Seconds& first) {
  for (int days = 0; days < 31 && !calendar.holds(start + first); ++days) first += one_day;
}

void fit_months(const Members& members, const Calendar& calendar, Instant start, Seconds& first,
                Interval& every) {
  if (!calendar.day_of_month) {
    if (!members.lacks("day_of_month")) return;
    members.refuse("days", "'days' does not say which day of each month is meant",
                   "use 'day_of_month', or every: 1w");
  } else if (every.months == 1) {
    every = {.time = one_day};
  } else {
    move_onto({.day_of_month = calendar.day_of_month}, start, first);
  }
}

void fit_days(const Members& members, const Calendar& calendar, Instant start, Seconds& first,
              Interval& every) {
  if (calendar.day_of_month) {
    members.refuse("day_of_month",
                   fmt::format("ticks {} apart would mostly miss that day", format_time(every.time)),
                   "use every: 1mo");
  } else if (every.time == one_week) {
    every = {.time = one_day};
  } else if (std::fmod(every.time.value, one_week.value) != 0) {
    return;
  } else if (std::has_single_bit(calendar.weekdays)) {
    move_onto(calendar, start, first);
  } else {
    members.refuse("days", fmt::format("ticks {} apart fall on one weekday only", format_time(every.time)),
                   "name one day, or use every: 1w");
  }
}

}  // namespace

Calendar read_calendar(const Members& members, Notes& notes) {
  Calendar calendar;
  if (const auto words = members.words("days")) {
    if (words->value.empty())
      notes.error(words->where, "'days' is an empty list", "name a day, or remove it");
    unsigned days = 0;
    for (const Word& word : words->value) notes.attempt([&] { days |= parse_days(word); });
    if (days != 0) calendar.weekdays = days;
  }
  if (const Node* list = members.node("day_of_month"); list != nullptr && list->is(Node::Kind::list))
    notes.error(list->where, "'day_of_month' takes one day, not a list", one_day_each);
  else if (const auto day = members.parsed("day_of_month", parse_day_of_month))
    calendar.day_of_month = day->value;
  return calendar;
}

void fit_to_calendar(const Members& members, const Calendar& calendar, const RunSpan& run, Seconds& first,
                     std::optional<Interval>& every) {
  if (!members.has("days") && !members.has("day_of_month")) return;
  if (!every) every = Interval{.time = one_day};
  if (!calendar.day_of_month && (!members.has("days") || members.has("day_of_month")))
    return;  // it is faulty
  if (every->months > 0) {
    fit_months(members, calendar, run.start, first, *every);
  } else if (every->time > one_day) {
    fit_days(members, calendar, run.start, first, *every);
  }
}

bool has_day_in_run(const Calendar& calendar, const RunSpan& run) {
  const Instant end = run.start + run.duration.value_or(longest_run);
  for (Instant day = start_of(Period::day, run.start); day < end; day = day + one_day) {
    if (calendar.holds(day)) return true;
  }
  return false;
}

}  // namespace poolsim::reader
