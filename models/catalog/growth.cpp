#include "models/catalog/growth.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "models/core/text.hpp"

namespace poolsim {
namespace {

// Keys keep their first value and their density. Past the end of the type, the range is left open.
void stretch_keys(const Growing& growing, TableColumn at, TableColumn root, double factor) {
  ColumnDescription& said = growing.said(at);
  const Axis& axis = growing.resolved(at).contents.values->axis;
  const auto last = said.to ? parse_number(said.to->value) : std::nullopt;
  if (!last || axis.kind != Axis::Kind::number || factor <= 1) return;
  const auto& from = growing.said(root).from;
  const double low =
      (from ? parse_number(from->value) : std::nullopt).value_or(std::min(1.0, *last)) / axis.step;
  const double high = std::round(low) + std::ceil((*last / axis.step - low + 1) * factor - 1e-4) - 1;
  if (high > limits_of(growing.tables().column(at).type, axis).high) return said.to.reset();
  const int digits = std::max(0, static_cast<int>(std::ceil(-std::log10(axis.step))));
  said.to->value = fmt::format("{:.{}f}", high * axis.step, digits);
}

void grow_column(const Growing& growing, TableColumn at, const std::vector<double>& factors) {
  if (growing.resolved(at).dates) return;
  const std::vector<TableColumn> ancestors = growing.ancestors(at);
  const TableColumn root = ancestors.empty() ? at : ancestors.back();
  // A number that rises with another column is a serial one, such as the order of an order line.
  const double factor = growing.is_key(root) || growing.said(root).follows ? factors[root.table] : 1;
  if (factor == 1) return;
  ColumnDescription& said = growing.said(at);
  const std::string name = growing.tables().name(at);
  if (said.distinct) {
    const double named = said.top ? static_cast<double>(said.top->value.size()) : 0;
    double& distinct = said.distinct->value;
    if (distinct > named) distinct = std::max(named + 1, std::round(distinct * factor));
  }
  stretch_keys(growing, at, root, factor);
  const std::string reason =
      at == root ? "keys grow with the rows" : "it follows " + growing.tables().name(root);
  if (said.distinct) growing.notes.assume({name, "distinct", format_count(said.distinct->value), reason});
  if (said.to && factor > 1) growing.notes.assume({name, "to", said.to->value, reason});
}

std::int64_t grown_rows(const Growing& growing, std::size_t table, double rows, double factor) {
  if (rows * factor <= most_grown_rows) return std::llround(rows * factor);
  const auto& growth = growing.descriptions[table].growth;
  throw InputError(growth ? growth->where : growing.projection.where,
                   fmt::format("{} would grow to more than 1e15 rows", growing.designs[table].name),
                   "lower 'growth' or 'project'");
}

}  // namespace

double Growing::rate(std::size_t table) const {
  return descriptions[table].growth ? descriptions[table].growth->value : 0;
}

std::vector<TableColumn> Growing::ancestors(TableColumn at) const {
  std::vector<TableColumn> line;
  for (auto up = references.parent.find(at); up != references.parent.end();
       up = references.parent.find(up->second))
    line.push_back(up->second);
  return line;
}

bool Growing::is_key(TableColumn at) const {
  if (said(at).unique) return said(at).unique->value;
  if (references.assumed_key.contains(at)) return true;
  const Values& values = *resolved(at).contents.values;
  // In a small table any column may happen to have no repeats.
  constexpr double small_table = 1000;
  const double rows = tables().rows(at.table) * (1 - values.nulls);
  return (rows > small_table || resolved(at).dates) && values.distinct() >= 0.99 * rows;
}

void grow_tables(const Growing& growing, const MovedDates& moved) {
  const DescribedTables tables = growing.tables();
  std::vector<double> factors;
  std::vector<std::int64_t> rows;
  for (std::size_t t = 0; t < growing.designs.size(); ++t) {
    const auto calendar = moved.calendars.find(t);
    const double factor = calendar != moved.calendars.end()
                              ? calendar->second
                              : growth_factor(growing.rate(t), growing.projection.years);
    rows.push_back(grown_rows(growing, t, tables.rows(t), factor));
    factors.push_back(tables.rows(t) > 0 ? static_cast<double>(rows[t]) / tables.rows(t) : factor);
  }
  for (std::size_t t = 0; t < growing.designs.size(); ++t) {
    for (std::size_t c = 0; c < growing.designs[t].columns.size(); ++c) grow_column(growing, {t, c}, factors);
  }
  for (std::size_t t = 0; t < growing.designs.size(); ++t) {
    TableDescription& said = growing.descriptions[t];
    said.rows_when_filled = grown_rows(growing, t, static_cast<double>(said.rows_when_filled), factors[t]);
    if (factors[t] == 1 || tables.rows(t) == 0) continue;
    const std::string cause = moved.calendars.contains(t)
                                  ? "and those of the calendar's new dates"
                                  : fmt::format("growing by {} a year for {:.3g} years",
                                                format_share(growing.rate(t)), growing.projection.years);
    growing.notes.assume({growing.designs[t].name, "rows", format_count(static_cast<double>(rows[t])),
                          fmt::format("{} {}", format_count(tables.rows(t)), cause)});
    said.rows = {rows[t], said.rows ? said.rows->where : said.name.where};
  }
}

}  // namespace poolsim
