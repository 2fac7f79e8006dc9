#include "sim/import/column_facts.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include <fmt/core.h>

#include "models/catalog/column_contents.hpp"
#include "models/catalog/guesses.hpp"
#include "models/core/text.hpp"
#include "models/schema/overlay.hpp"

namespace poolsim::importing {
namespace {

// Assumed: a value that is less common than this, against the unlisted ones, is only the luck of the draw.
constexpr double notable_times = 1.5;

// Values that the service takes as equal are one.
std::vector<TopValue> top_shares(const ColumnProfile& profile, const ProfileValues& values,
                                 const Column& column, double rows) {
  std::map<std::string, TopValue> merged;
  std::set<std::string> listed;
  for (const auto& [written, count] : profile.top) {
    if (!listed.insert(written.value).second) continue;
    const std::string text = values.respelt(written, column);
    merged.try_emplace(collated(text), TopValue{{text, written.where}}).first->second.share += count / rows;
  }
  std::vector<TopValue> top;
  top.reserve(merged.size());
  for (const auto& entry : merged) top.push_back(entry.second);
  std::ranges::stable_sort(top, std::greater{}, &TopValue::share);
  return top;
}

void add_top(const ColumnProfile& profile, const ProfileValues& values, const Column& column, double rows,
             ColumnDescription& said) {
  std::vector<TopValue> top = top_shares(profile, values, column, rows);
  double rest = 1 - profile.nulls.value_or(0) / rows;
  for (const TopValue& value : top) rest -= value.share;
  if (rest < -1e-9) {
    throw InputError(profile.name.where,
                     fmt::format("the top values and NULLs of {} are more than its rows", column.name),
                     "run its profiling query again while the table is not being loaded");
  }
  const double unlisted = profile.distinct.value_or(0) - static_cast<double>(profile.top.size());
  if (unlisted > 0) {
    std::erase_if(top, [&](const TopValue& value) { return value.share < notable_times * rest / unlisted; });
  } else if (said.distinct && rest * rows < 0.5) {
    said.distinct->value = static_cast<double>(top.size());
  }
  if (!top.empty()) said.top = {std::move(top)};
}

// 1900-01-01, 9999-12-31 and a date key's -1 stand for "unknown", and would stretch the range.
bool is_placeholder(const std::string& bound, const std::string& other, const Column& column) {
  const auto year_of = [&](const std::string& text) {
    const auto at =
        is_date(column.type) ? parse_instant(text) : from_yyyymmdd(parse_number(text).value_or(0));
    return at ? civil_date(*at).year : 0;
  };
  const auto is_real = [&](const std::string& text) { return year_of(text) > 1900 && year_of(text) < 2200; };
  const bool holds_dates = is_date(column.type) || (is_integer(column.type) && names_a_date(column.name) &&
                                                    (is_real(other) || year_of(other) == 9999));
  return holds_dates && !is_real(bound);
}

void add_range(const ColumnProfile& profile, const ProfileValues& values, const Column& column,
               ColumnDescription& said) {
  if (!is_profiled_by_range(column.type)) return;
  const std::string from = profile.least ? values.respelt(*profile.least, column) : "";
  const std::string to = profile.greatest ? values.respelt(*profile.greatest, column) : "";
  if (!from.empty() && !is_placeholder(from, to, column)) said.from = {from};
  if (!to.empty() && !is_placeholder(to, from, column)) said.to = {to};
}

}  // namespace

std::string refusal_of(const ColumnDescription& said, const ProjectTable& table, std::size_t column,
                       double rows) {
  std::vector<TableDescription> descriptions{table.description};
  overlay(descriptions.front(), {.rows = {{std::llround(rows)}}, .columns = {said}});
  std::vector<TableDesign> designs{table.design};
  if (said.nullable) designs.front().columns[column].nullable = true;
  Notes faults;
  faults.attempt([&] { resolve_column({designs, descriptions}, {0, column}, {}, faults); });
  return faults.errors().empty() ? "" : faults.errors().front().cause;
}

std::optional<ColumnDescription> describe_profiled(const ColumnProfile& profile, const ProfileValues& values,
                                                   const ProjectTable& table, std::size_t column,
                                                   std::optional<double> table_rows, Notes& notes) {
  const Column& defined = table.design.columns[column];
  const auto leave_out = [&](std::string_view what, std::string_view why) {
    notes.skip({profile.name.where, "figure",
                fmt::format("{} of {}.{} is not used: {}", what, table.design.name, defined.name, why)});
  };
  const double rows = profile.rows.value_or(table_rows.value_or(0));
  if (rows == 0) {
    leave_out("the profile", "the table is empty, or no export counts its rows");
    return std::nullopt;
  }
  const double nulls = profile.nulls.value_or(0);
  if (nulls > rows)
    throw InputError(profile.name.where, fmt::format("{} has more NULLs than rows", defined.name),
                     "check the export");
  ColumnDescription said{.name = {defined.name}};
  if (nulls > 0) said.nulls = {nulls / rows};
  if (nulls > 0 && !defined.nullable) said.nullable = {true};
  if (profile.distinct == rows - nulls && nulls < rows && rows > 1) {
    said.unique = {true};
  } else if (profile.distinct > 0) {
    said.distinct = {*profile.distinct};
  }
  if (!said.unique) add_top(profile, values, defined, rows, said);
  add_range(profile, values, defined, said);
  if (profile.avg_length > 0 && is_string(defined.type)) {
    const double length = std::ceil(*profile.avg_length * 10 - 1e-6) / 10;
    said.avg_length = {defined.type.size > 0 ? std::min<double>(length, defined.type.size) : length};
  }
  const auto refusal = [&] { return refusal_of(said, table, column, table_rows.value_or(rows)); };
  const std::string why = refusal();
  if (why.empty()) return said;
  said.from = said.to = std::nullopt;
  const bool helps = refusal().empty();
  leave_out(helps ? "the range" : "the profile", why);
  return helps ? std::optional(said) : std::nullopt;
}

}  // namespace poolsim::importing
