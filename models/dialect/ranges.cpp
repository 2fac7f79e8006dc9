// RANGE_N and CASE_N as the boundaries of one column. Each range's start is a boundary; rows outside all
// ranges fall into the first and last partitions.
#include <cmath>

#include <fmt/core.h>

#include "models/catalog/design.hpp"
#include "models/core/calendar.hpp"
#include "models/core/text.hpp"
#include "models/dialect/table.hpp"

namespace poolsim::dialect {
namespace {

struct Bound {
  std::optional<double> value;  // a number, or seconds since 1970
  Sql text;                     // of a string
};

// From `first`, at most `count` steps of months or of a fixed size.
struct Range {
  Bound first;
  double count = 1, step = 0;
  int months = 0;
};

void read_partition_column(Reader& in, const TableDraft& table, Level& level) {
  const Nesting nesting(in);
  if (in.accept("(")) {
    read_partition_column(in, table, level);
    in.expect(")");
  } else if (in.accept("CAST (")) {
    read_partition_column(in, table, level);
    if (!in.at("AS DATE")) in.refuse("it is by an expression", "");
    while (!in.accept(")")) in.skip();
  } else {
    std::string name = read_name(in);
    while (in.accept(".")) name = read_name(in);
    if (in.at("(") && !at_conversion(in)) in.refuse("it is by an expression", "");
    if (!level.column.empty() && !same_name(level.column, name)) in.refuse("it tests several columns", "");
    const ColumnDraft* column = table.find(name);
    level.column = name;
    level.is_dates = column != nullptr && (column->kind == Kind::date || column->kind == Kind::timestamp);
  }
  if (at_conversion(in)) in.skip();
}

// A constant, perhaps typed or cast; nothing for *.
Bound read_bound(Reader& in, Level& level) {
  if (in.accept("*")) return {};
  const bool is_cast = in.accept("CAST (");
  const bool is_bracketed = in.accept("(");
  if (in.accept_any({"DATE", "TIMESTAMP"})) level.is_dates = true;
  const double sign = in.accept("-") ? -1 : 1;
  if (!in.peek().is_number() && !in.peek().is_string()) in.refuse("its bounds are not constants", "");
  const Token& literal = in.take();
  for (int open = static_cast<int>(is_cast) + static_cast<int>(is_bracketed); open > 0; --open) {
    while (!in.accept(")")) in.skip();
  }
  if (at_conversion(in)) in.skip();
  const std::string text = literal.value();
  if (!level.is_dates) {
    if (literal.is_string()) return {.text = Sql(literal.text)};
    return {sign * parse_number(text).value_or(0)};
  }
  constexpr std::size_t to_the_second = 19;
  constexpr double year_1900 = 19'000'000;
  const auto moment = literal.is_number() ? from_yyyymmdd(parse_number(text).value_or(0) + year_1900)
                                          : parse_instant(text.substr(0, to_the_second));
  if (!moment) in.refuse("a bound is not a date, year first", "");
  return {moment->seconds};
}

void read_step(Reader& in, Range& range) {
  if (!in.accept("INTERVAL")) {
    range.step = read_whole_number(in);
    return;
  }
  static const std::map<std::string, double> seconds{
      {"day", 86400}, {"hour", 3600}, {"minute", 60}, {"second", 1}};
  double months = 0;
  for (const Term& part : read_interval(in).parts) {
    const double amount = std::clamp(parse_number(part.sql).value_or(0), -1e5, 1e5);
    if (is_among(part.name, "year month")) months += std::trunc(amount) * (part.name == "year" ? 12 : 1);
    if (seconds.contains(part.name)) range.step += amount * seconds.at(part.name);
  }
  constexpr double whole_calendar = 12 * 10'000;
  range.months = static_cast<int>(std::clamp(months, -whole_calendar, whole_calendar));
}

// A range without an end runs to the start of the next.
void count_steps(const Reader& in, Range& range, const Bound& end, bool includes_end) {
  if (range.step == 0 && range.months == 0) return;
  if (!range.first.value || !end.value || *end.value < *range.first.value || range.step < 0 ||
      range.months < 0)
    in.refuse("a range with EACH has no rising bounds", "");
  const double last = *end.value - (includes_end ? 0 : 1);
  if (range.months == 0) {
    range.count = std::floor((last - *range.first.value) / range.step) + 1;
    return;
  }
  const CivilDate from = civil_date({*range.first.value});
  const CivilDate to = civil_date({last});
  const int steps =
      ((to.year - from.year) * 12 + to.month - from.month - (to.day < from.day ? 1 : 0)) / range.months;
  range.count = steps + 1;
}

Sql boundary_at(const Range& range, double step, bool is_dates) {
  if (!range.first.value) return range.first.text;
  const double first = *range.first.value;
  if (!is_dates) return fmt::format("{}", first + step * range.step);
  const Instant at = range.months != 0 ? add_months({first}, static_cast<int>(step) * range.months)
                                       : Instant{first + step * range.step};
  return quoted_string(time_of_day(at).value == 0 ? format_date(at) : format_timestamp(at));
}

void list_boundaries(Reader& in, const std::vector<Range>& ranges, Level& level) {
  double total = 0;
  for (const Range& range : ranges) total += range.count;
  const double stride = std::ceil(total / static_cast<double>(most_partitions - 1));
  if (stride > 1) {
    in.note(fmt::format("{:.0f} ranges of {}", total, level.column),
            fmt::format("joined, {:.0f} to a partition", stride),
            fmt::format("a table of Synapse has at most {}", most_partitions));
  }
  double step = 0;
  for (const Range& range : ranges) {
    while (step < range.count) {
      level.boundaries.push_back(boundary_at(range, step, level.is_dates));
      step += stride;
    }
    step -= range.count;
  }
  std::set<Sql> seen;
  std::erase_if(level.boundaries,
                [&](const Sql& boundary) { return boundary.empty() || !seen.insert(boundary).second; });
}

bool at_leftovers(const Reader& in) {
  return in.peek().is_any({"NO", "UNKNOWN"});
}

}  // namespace

Level read_ranges(Reader& in, const TableDraft& table) {
  Level level;
  read_partition_column(in, table, level);
  if (!in.accept("BETWEEN")) in.refuse("it is by an expression", "");
  std::vector<Range> ranges;
  bool awaits_end = false;
  do {
    if (at_leftovers(in)) break;
    Range range{read_bound(in, level)};
    if (awaits_end) count_steps(in, ranges.back(), range.first, false);
    awaits_end = !in.accept("AND");
    const Bound end = awaits_end ? Bound{} : read_bound(in, level);
    if (in.accept("EACH")) {
      const bool counts_days = level.is_dates && !in.at("INTERVAL");
      read_step(in, range);
      if (counts_days) range.step *= one_day.value;
    }
    if (!awaits_end) count_steps(in, range, end, true);
    ranges.push_back(std::move(range));
  } while (in.accept(","));
  if (!at_leftovers(in) && !in.at(")")) in.refuse("its bounds are not constants", "");
  list_boundaries(in, ranges, level);
  return level;
}

Level read_cases(Reader& in, const TableDraft& table) {
  Level level;
  std::vector<Range> starts;
  std::size_t closed_above = 0;
  do {
    if (at_leftovers(in)) break;
    const bool is_bracketed =
        in.at("(") && in.token(in.after(in.index())).is_any({",", ")"}) && in.accept("(");
    do {
      read_partition_column(in, table, level);
      if (!in.peek().is_among("< <= = >= > BETWEEN LT LE EQ GE GT"))
        in.refuse("its conditions are not ranges", "");
      const Token& sign = in.take();
      starts.push_back({read_bound(in, level)});
      closed_above += sign.is_among("<= > LE GT") ? 1 : 0;
      if (sign.is("BETWEEN") && in.accept("AND")) read_bound(in, level);
    } while (in.accept("AND"));
    if (is_bracketed) in.expect(")");
  } while (in.accept(","));
  if (!at_leftovers(in) && !in.at(")")) in.refuse("its conditions are not ranges", "");
  level.is_left = 2 * closed_above > starts.size();
  std::ranges::stable_sort(
      starts, {}, [](const Range& one) { return std::pair(one.first.value, lower(one.first.text)); });
  list_boundaries(in, starts, level);
  return level;
}

}  // namespace poolsim::dialect
