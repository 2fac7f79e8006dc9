#include "models/catalog/axis.hpp"

#include <algorithm>
#include <cmath>

#include "models/catalog/unnamed.hpp"
#include "models/core/random.hpp"
#include "models/core/text.hpp"

namespace poolsim {
namespace {

// A yyyymmdd column often holds -1 or 0 for "unknown". Such numbers sit this far below the earliest date.
constexpr double least_yyyymmdd = 1e7;
constexpr double placeholder_shift = 2e7;

// A bound such as 20190132 or 20191300 is no date, but it lies between two.
double day_of_yyyymmdd(double number) {
  if (number < least_yyyymmdd) return number - placeholder_shift;
  if (const auto day = from_yyyymmdd(number)) return day->seconds / one_day.value;
  const auto digits = static_cast<int>(std::min(number, 99'999'999.0));
  const int month = digits / 100 % 100;
  const bool past_month_end = month > 12 || (month > 0 && digits % 100 > 0);
  const Instant first = make_date({digits / 10'000, std::clamp(month, 1, 12), 1}).value();
  return (past_month_end ? add_months(first, 1) : first).seconds / one_day.value - 0.5;
}

// Division leaves 0.07 / 0.01 a hair away from 7.
double snapped(double tick) {
  const double whole = std::round(tick);
  const double near = std::abs(tick - whole) <= 1e-6 + 1e-15 * std::abs(tick) ? whole : tick;
  return std::clamp(near, -largest_tick, largest_tick);
}

}  // namespace

std::optional<double> Axis::tick_of(const Value& value) const {
  if (is_null(value)) return std::nullopt;
  if (kind == Kind::text) {
    const std::string text = to_string(value);
    if (const auto index = unnamed_index(text)) return first_unnamed + *index;
    return static_cast<double>(Key(0).with(collated(text)).bits() >> 14U);
  }
  if (const auto* at = std::get_if<Instant>(&value)) {
    return holds_dates() ? std::optional(snapped(at->seconds / step)) : std::nullopt;
  }
  if (kind == Kind::date) {
    const auto at = convert(value, {TypeKind::datetime2});
    return at ? tick_of(*at) : std::nullopt;
  }
  const auto* text = std::get_if<std::string>(&value);
  const auto number = text != nullptr ? parse_number(*text) : std::get<double>(value);
  if (!number) return std::nullopt;
  return snapped(kind == Kind::yyyymmdd ? day_of_yyyymmdd(*number) : *number / step);
}

Value Axis::value_at(double tick) const {
  if (kind == Kind::date) return date_at(tick);
  if (kind == Kind::number) return tick / std::round(1 / step);
  return tick < least_yyyymmdd - placeholder_shift ? tick + placeholder_shift : to_yyyymmdd(date_at(tick));
}

Axis axis_of(const DataType& type) {
  constexpr int finest_scale = 6;  // keeps amounts up to a billion within the range of ticks
  switch (type.kind) {
    case TypeKind::decimal:
      return {Axis::Kind::number, std::pow(10.0, -std::min(type.scale, finest_scale))};
    case TypeKind::money:
    case TypeKind::smallmoney:
      return {Axis::Kind::number, 1e-4};
    case TypeKind::real:
    case TypeKind::floating:
      return {Axis::Kind::number, std::pow(10.0, -finest_scale)};
    case TypeKind::date:
      return {Axis::Kind::date, one_day.value};
    case TypeKind::smalldatetime:
      return {Axis::Kind::date, one_minute.value};
    default:
      if (is_integer(type)) return {};
      return {is_date(type) || type.kind == TypeKind::time ? Axis::Kind::date : Axis::Kind::text};
  }
}

}  // namespace poolsim
