#include "sim/import/profile_values.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/sheet/numbers.hpp"

namespace poolsim::importing {
namespace {

bool is_spelt_as_number(std::string_view text) {
  return sheet::starts_as_number(text) &&
         text.find_first_not_of("0123456789.,eE+", 1) == std::string_view::npos;
}

InputError bad_value(const Word& written, const Column& column, std::string_view fault, std::string advice) {
  return {written.where,
          fmt::format("the value '{}' of {} {}", written.value.substr(0, 40), column.name, fault),
          std::move(advice)};
}

}  // namespace

ProfileValues::ProfileValues(const std::vector<ColumnProfile>& profiles) {
  for (const ColumnProfile& profile : profiles) {
    if (!profile.least || !profile.greatest) continue;  // text shows nothing of the locale
    learn_from(profile.least->value);
    learn_from(profile.greatest->value);
    for (const auto& top : profile.top) learn_from(top.first.value);
  }
}

void ProfileValues::learn_from(const std::string& text) {
  const sheet::DateReadings readings = sheet::read_date(sheet::split_moment(text).date);
  const auto possible =
      std::ranges::count_if(readings, [](const auto& reading) { return reading.has_value(); });
  if (possible > 0 && text.find_first_of("./-", 1) != text.find_last_of("./-")) {
    for (std::size_t order = 0; order < readings.size(); ++order)
      may_be_.at(order) = may_be_.at(order) && readings.at(order);
  } else if (decimal_mark_ == 0 && is_spelt_as_number(text)) {
    decimal_mark_ = sheet::evident_mark(text);
  }
}

std::string ProfileValues::number(const Word& written, const Column& column) const {
  const std::string text = sheet::without_gaps(lower(written.value));
  if (column.type.kind == TypeKind::bit) {
    if (text == "t" || text == "true") return "1";
    if (text == "f" || text == "false") return "0";
  }
  char mark = sheet::evident_mark(text);
  if (sheet::may_group_thousands(text)) {
    const char seen = text[text.find_first_of(".,")];
    mark = is_integer(column.type) ? sheet::other_mark(seen) : decimal_mark_ != 0 ? decimal_mark_ : '.';
    if (seen == ',' && !is_integer(column.type) && decimal_mark_ == 0)
      throw bad_value(written, column, "may have a decimal comma or a thousands mark",
                      "export numbers with a decimal point");
  }
  const auto value = parse_number(sheet::with_decimal_point(text, mark));
  if (!value) throw bad_value(written, column, "is not a number", "check the export against the definition");
  return is_integer(column.type) ? fmt::format("{:.0f}", *value) : fmt::format("{}", *value);
}

std::string ProfileValues::moment(const Word& written, const Column& column) const {
  const sheet::MomentParts parts = sheet::split_moment(written.value);
  if (parts.date.empty())
    throw bad_value(written, column, "has lost its date",
                    "export it again, and do not save it from a spreadsheet");
  const sheet::DateReadings readings = sheet::read_date(parts.date);
  std::set<Instant> possible, settled;
  for (std::size_t order = 0; order < readings.size(); ++order) {
    if (!readings.at(order)) continue;
    possible.insert(*readings.at(order));
    if (may_be_.at(order)) settled.insert(*readings.at(order));
  }
  if (possible.empty()) throw bad_value(written, column, "is not a date", "write dates as 2031-02-03");
  if (settled.empty()) settled = possible;
  if (settled.size() > 1)
    throw bad_value(written, column, "may give the day or the month first", "write dates as 2031-02-03");
  const Instant at = *settled.begin() + parts.clock.value_or(Seconds{});
  return time_of_day(at).value == 0 ? format_date(at) : format_timestamp(at).substr(0, 19);
}

std::string ProfileValues::respelt(const Word& written, const Column& column) const {
  if (is_number(column.type)) return number(written, column);
  if (is_date(column.type)) return moment(written, column);
  // A scenario has no spelling for these as text.
  const std::string text = lower(written.value);
  return text.empty() || text == "null" || text == "~" ? fmt::format("({})", text.empty() ? "blank" : text)
                                                       : written.value;
}

bool is_profiled_by_range(const DataType& type) {
  return (is_number(type) || is_date(type)) && type.kind != TypeKind::bit;
}

DataType likely_type(const ColumnProfile& profile) {
  DataType type{TypeKind::varchar,
                static_cast<int>(std::clamp(2 * profile.avg_length.value_or(0), 100.0, 8000.0))};
  if (profile.type && Notes().attempt([&] { type = parse_type(*profile.type, {}); })) return type;
  if (!profile.least || !profile.greatest) return type;
  const std::string both = profile.least->value + profile.greatest->value;
  if (parse_number(profile.least->value) && parse_number(profile.greatest->value))
    return both.find('.') == std::string::npos ? DataType{TypeKind::bigint}
                                               : DataType{TypeKind::decimal, 18, 4};
  if (!parse_instant(profile.least->value) || !parse_instant(profile.greatest->value)) return type;
  return both.find(':') == std::string::npos ? DataType{TypeKind::date} : DataType{TypeKind::datetime};
}

}  // namespace poolsim::importing
