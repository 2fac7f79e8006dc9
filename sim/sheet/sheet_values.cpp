#include <algorithm>

#include <fmt/core.h>

#include "models/core/credentials.hpp"
#include "models/core/text.hpp"
#include "sim/sheet/numbers.hpp"
#include "sim/sheet/sheet.hpp"

namespace poolsim::sheet {

InputError Sheet::fault(const Row& row, Column column, std::string_view what, std::string advice) const {
  // A ruined row may have put part of a statement here, and that may be part of a credential.
  const std::string& value = row.field(column);
  const bool is_shown = value.size() <= 40 && value.find_first_of("'=\n") == std::string::npos;
  return {row.where,
          fmt::format("{} in the column '{}' {}", is_shown ? "'" + mask_credentials(value) + "'" : "the text",
                      header_.field(column), what),
          std::move(advice)};
}

std::optional<std::string> Sheet::text(const Row& row, Column column) const {
  const std::string& field = row.field(column);
  if (is_null(field)) return std::nullopt;
  if (field.find(replaced_byte) == std::string::npos) return field;
  throw fault(row, column, "has bytes that are not UTF-8 text", std::string(encoding_advice));
}

void Sheet::Spelling::see_number(std::string_view field) {
  if (!starts_as_number(field) || field.find(':') != std::string_view::npos) return;
  const char mark = evident_mark(field);
  has_point |= mark == '.';
  has_comma |= mark == ',';
  has_thousands |= may_group_thousands(field) && !field.ends_with("000");
}

bool Sheet::Spelling::see_date(std::string_view date) {
  if (date != last_date) {
    last_date = date;
    last_readings = read_date(date);
  }
  std::array<bool, 3> left = may_be;
  for (std::size_t order = 0; order < left.size(); ++order) left[order] &= last_readings[order].has_value();
  if (std::ranges::count(left, true) == 0) return false;
  may_be = left;
  return true;
}

const Sheet::Spelling& Sheet::survey(std::size_t column, bool of_dates) {
  Spelling& spelling = spellings_[column];
  if (spelling.is_surveyed) return spelling;
  spelling.is_surveyed = true;
  Sheet again(file_, {}, is_header_);
  // The first reading will come to any fault itself, and report it.
  Notes().attempt([&] {
    for (Row row; again.next(row) && std::ranges::count(spelling.may_be, true) > 1;) {
      if (of_dates)
        spelling.see_date(split_moment(row.field(column)).date);
      else
        spelling.see_number(without_gaps(row.field(column)));
    }
  });
  return spelling;
}

char Sheet::decimal_mark(const Row& row, std::size_t column, const std::string& digits, bool counts) {
  if (!may_group_thousands(digits)) return evident_mark(digits);
  const char only = digits[digits.find_first_of(".,")];
  const Spelling& spelling = survey(column, false);
  if (spelling.has_point != spelling.has_comma) return spelling.has_point ? '.' : ',';
  if (!spelling.has_point) {
    // Where the comma is the decimal mark, spreadsheets separate by semicolons.
    const bool is_usual_decimal = only == (separator_ == ';' ? ',' : '.');
    if (counts && (spelling.has_thousands || !is_usual_decimal)) return other_mark(only);
    if (!counts && is_usual_decimal) return only;
  }
  throw fault(row, column, "may have a decimal mark or count thousands", "write it without thousands marks");
}

std::optional<double> Sheet::read_number(const Row& row, Column column, bool counts) {
  const std::string& field = row.field(column);
  if (!column || is_null(field)) return std::nullopt;
  const bool has_marks = field.find_first_not_of("0123456789") != std::string::npos;
  const std::string digits = has_marks ? without_gaps(field) : "";
  const auto value = parse_number(
      has_marks ? with_decimal_point(digits, decimal_mark(row, *column, digits, counts)) : field);
  if (!value) throw fault(row, column, "is not a number", "write it like 1234.5, or leave it empty");
  return value;
}

std::optional<double> Sheet::number(const Row& row, Column column) {
  return read_number(row, column, false);
}

std::optional<double> Sheet::count(const Row& row, Column column) {
  const auto value = read_number(row, column, true);
  if (value && *value < 0) throw fault(row, column, "is negative", "give a count, or leave it empty");
  return value;
}

void Sheet::set_date_order(std::optional<DateOrder> order, std::string advice) {
  date_order_ = order;
  date_advice_ = std::move(advice);
}

std::optional<Instant> Sheet::moment(const Row& row, Column column) {
  if (!column || is_null(row.field(column))) return std::nullopt;
  const MomentParts parts = split_moment(row.field(column));
  if (parts.date.empty()) {
    throw fault(row, column, "is a time whose date was lost",
                "a spreadsheet does that when it saves; export the file again, and do not save it from one");
  }
  Spelling& spelling = spellings_[*column];
  const bool fits = spelling.see_date(parts.date);
  const DateReadings readings = spelling.last_readings;
  if (!parts.clock || readings == DateReadings{})
    throw fault(row, column, "is not a date and time", "write it like 2031-02-03 04:05:06");
  if (date_order_ && readings[*date_order_]) return *readings[*date_order_] + *parts.clock;
  if (!fits || date_order_)
    throw fault(row, column, "has its day and month in another order than the other dates", date_advice_);

  const auto agreed = [&]() -> std::optional<Instant> {
    std::optional<Instant> date;
    for (std::size_t order = 0; order < readings.size(); ++order) {
      if (!spelling.may_be[order]) continue;
      if (date && date != readings[order]) return std::nullopt;
      date = readings[order];
    }
    return date;
  };
  if (!agreed()) survey(*column, true);
  if (const auto date = agreed()) return *date + *parts.clock;
  throw fault(row, column, "is ambiguous: no date in the column tells the day from the month", date_advice_);
}

}  // namespace poolsim::sheet
