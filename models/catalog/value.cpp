#include "models/catalog/value.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "models/catalog/unnamed.hpp"
#include "models/core/overloaded.hpp"
#include "models/core/text.hpp"

namespace poolsim {
namespace {

// Documented: numbers convert to datetime as days since 1900-01-01.
constexpr Instant day_zero{-25'567 * one_day.value};

std::optional<double> as_number(const Value& value) {
  if (const auto* text = std::get_if<std::string>(&value)) {
    if (trim(*text).empty() || same_name(*text, "false")) return 0;
    return same_name(*text, "true") ? 1 : parse_number(*text);
  }
  if (const auto* at = std::get_if<Instant>(&value)) return (*at - day_zero) / one_day;
  return std::get<double>(value);
}

std::optional<Instant> as_instant(const Value& value, DayOrder order) {
  if (const auto* text = std::get_if<std::string>(&value)) {
    if (trim(*text).empty()) return day_zero;
    if (const auto time = parse_time_of_day(*text)) return Instant{} + *time;
    return parse_instant(*text, order);
  }
  if (const auto* days = std::get_if<double>(&value)) {
    constexpr double first_day = -53'690, last_day = 2'958'463;  // a datetime's 1753-01-01 and 9999-12-31
    return *days >= first_day && *days < last_day + 1 ? std::optional(day_zero + *days * one_day)
                                                      : std::nullopt;
  }
  return std::get<Instant>(value);
}

std::optional<Value> to_number_type(double number, const DataType& type) {
  if (type.kind == TypeKind::bit) return number != 0 ? 1.0 : 0.0;
  if (is_integer(type)) {
    const double whole = std::trunc(number) + 0.0;  // never -0
    const double span = std::exp2(8 * declared_bytes(type));
    const double least = type.kind == TypeKind::tinyint ? 0 : -span / 2;
    return whole >= least && whole <= least + span - 1 ? std::optional<Value>(whole) : std::nullopt;
  }
  if (type.kind != TypeKind::decimal) return number;
  const double unit = std::pow(10.0, type.scale);
  const double digits = std::round(number * unit) + 0.0;
  return std::abs(digits) < std::pow(10.0, type.size) ? std::optional<Value>(digits / unit) : std::nullopt;
}

// The first characters of UTF-8 text.
std::string cut_to(std::string text, int characters) {
  const auto end = std::ranges::find_if(
      text, [&](unsigned char byte) { return (byte & 0xC0U) != 0x80U && characters-- == 0; });
  text.erase(end, text.end());
  return text;
}

}  // namespace

std::optional<Value> convert(const Value& value, const DataType& type, DayOrder order) {
  if (is_null(value)) return value;
  if (is_number(type)) {
    const auto number = as_number(value);
    return number ? to_number_type(*number, type) : std::nullopt;
  }
  if (is_date(type) || type.kind == TypeKind::time) {
    const auto at = as_instant(value, order);
    if (!at) return std::nullopt;
    if (type.kind == TypeKind::time) return Instant{} + time_of_day(*at);
    return type.kind == TypeKind::date ? start_of(Period::day, *at) : *at;
  }
  const std::string text = to_string(value);
  return is_string(type) && type.size > 0 && !unnamed_index(text) ? cut_to(text, type.size) : text;
}

std::partial_ordering compare(const Value& a, const Value& b) {
  const auto order = [](const auto& x, const auto& y) -> std::partial_ordering {
    return x && y ? *x <=> *y : std::partial_ordering::unordered;
  };
  if (is_null(a) || is_null(b)) return std::partial_ordering::unordered;
  if (std::holds_alternative<Instant>(a) || std::holds_alternative<Instant>(b)) {
    return order(as_instant(a, DayOrder::month_first), as_instant(b, DayOrder::month_first));
  }
  if (std::holds_alternative<double>(a) || std::holds_alternative<double>(b)) {
    return order(as_number(a), as_number(b));
  }
  return collated(std::get<std::string>(a)) <=> collated(std::get<std::string>(b));
}

std::string collated(std::string_view text) {
  return lower(text.substr(0, text.find_last_not_of(' ') + 1));
}

std::string to_string(const Value& value) {
  return std::visit(Overloaded{[](Null) { return std::string("NULL"); },
                               [](double number) { return fmt::format("{:.15g}", number); },
                               [](Instant at) {
                                 return time_of_day(at).value == 0 ? format_date(at) : format_timestamp(at);
                               },
                               [](const std::string& text) { return text; }},
                    value);
}

}  // namespace poolsim
