#include "sim/sheet/moments.hpp"

#include <algorithm>
#include <vector>

#include <fmt/core.h>

#include "models/core/text.hpp"

namespace poolsim::sheet {
namespace {

constexpr std::string_view date_digits = "0123456789";

// SQL Server's default cutoff: 49 is 2049, and 50 is 1950.
int full_year(int year) {
  return year >= 100 ? year : year + (year < 50 ? 2000 : 1900);
}

DateReadings in_any_order(std::optional<Instant> date) {
  return {date, date, date};
}

// Spreadsheets count days from 1899-12-30, and Unix seconds or milliseconds from 1970. From 1982 to 2064 the
// three cannot be mistaken for each other, nor for yyyymmdd.
std::optional<Instant> from_serial(double number) {
  constexpr double days_to_1970 = 25'569, first = 3.8e8, last = 3e9;
  for (const double seconds : {(number - days_to_1970) * one_day.value, number, number / 1000}) {
    if (seconds >= first && seconds <= last) return Instant{seconds};
  }
  return from_yyyymmdd(number);
}

std::vector<std::string> date_words(std::string_view text) {
  std::vector<std::string> words;
  while (!text.empty()) {
    const std::size_t size = std::min(text.find_first_of("/-., "), text.size());
    if (size > 0) words.push_back(lower(text.substr(0, size)));
    text.remove_prefix(std::min(size + 1, text.size()));
  }
  for (const char* weekday : {"mon", "tue", "wed", "thu", "fri", "sat", "sun"}) {
    if (words.size() == 4 && words.front().starts_with(weekday)) words.erase(words.begin());
  }
  return words;
}

bool is_date_number(const std::string& word) {
  return word.size() <= 4 && word.find_first_not_of(date_digits) == std::string::npos;
}

std::optional<Instant> with_month_name(std::vector<std::string> words) {
  if (!is_date_number(words[0])) std::swap(words[0], words[1]);
  if (words[0].size() == 4) std::swap(words[0], words[2]);
  if (!is_date_number(words[2])) return std::nullopt;
  return parse_instant(fmt::format("{} {} {}", words[0], words[1], full_year(std::stoi(words[2]))));
}

// Takes Z, UTC, +01, +0100 or -05:00 off the end.
std::optional<Seconds> take_offset(std::string_view& clock) {
  for (const std::string_view zone : {"Z", "UTC", "GMT"}) {
    if (clock.ends_with(zone)) clock.remove_suffix(zone.size());
  }
  const std::size_t sign = clock.find_first_of("+-");
  if (sign == std::string_view::npos) return Seconds{};
  std::string offset(clock.substr(sign + 1));
  if (offset.find(':') == std::string::npos) offset.insert(std::min<std::size_t>(2, offset.size()), ":0");
  const double direction = clock[sign] == '-' ? -1 : 1;
  clock = clock.substr(0, sign);
  const auto size = parse_time_of_day(offset);
  return size ? std::optional(direction * *size) : std::nullopt;
}

// Most logs write hh:mm:ss.fff, a million times.
std::optional<Seconds> read_clock(std::string_view clock) {
  if (clock.size() >= 8 && clock[2] == ':' && clock[5] == ':') {
    const double hours = parse_number(clock.substr(0, 2)).value_or(-1),
                 minutes = parse_number(clock.substr(3, 2)).value_or(-1),
                 seconds = parse_number(clock.substr(6)).value_or(-1);
    if (std::min({hours, minutes, seconds}) >= 0 && hours < 24 && std::max(minutes, seconds) < 60)
      return hours * one_hour + minutes * one_minute + Seconds{seconds};
  }
  std::string text(clock);
  std::ranges::replace(text, ',', '.');
  if (std::ranges::count(text, ':') == 3) text[text.rfind(':')] = '.';  // CONVERT's styles 9 and 13
  if (const std::size_t gap = text.find("\u202F"); gap != std::string::npos) text.erase(gap, 3);
  return parse_time_of_day(text);
}

}  // namespace

DateReadings read_date(std::string_view text) {
  std::string serial(text);
  std::ranges::replace(serial, ',', '.');
  if (const auto number = parse_number(serial)) return in_any_order(from_serial(*number));
  const std::vector<std::string> words = date_words(text);
  if (words.size() != 3) return {};
  if (!std::ranges::all_of(words, is_date_number)) return in_any_order(with_month_name(words));
  const int a = std::stoi(words[0]), b = std::stoi(words[1]), c = std::stoi(words[2]);
  if (words[0].size() == 4) return in_any_order(make_date({a, b, c}));
  if (words[2].size() % 2 != 0) return {};
  // Teradata's default format is YY/MM/DD.
  const bool may_lead = words[0].size() == 2 && words[1].size() == 2 && words[2].size() == 2;
  return {make_date({full_year(c), a, b}), make_date({full_year(c), b, a}),
          may_lead ? make_date({full_year(a), b, c}) : std::nullopt};
}

MomentParts split_moment(std::string_view text) {
  const std::size_t colon = text.find(':');
  if (colon == std::string_view::npos || colon == 0) return {text, Seconds{}};
  const std::size_t start = text.find_last_not_of(date_digits, colon - 1) + 1;
  std::string_view date = text.substr(0, start), clock = text.substr(start);
  date = date.substr(0, date.find_last_not_of(" T,:_") + 1);
  const auto offset = take_offset(clock);
  const auto time = read_clock(trim(clock));
  return {date, offset && time ? std::optional(*time - *offset) : std::nullopt};
}

}  // namespace poolsim::sheet
