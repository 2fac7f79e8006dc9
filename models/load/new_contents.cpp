#include "models/load/new_contents.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "models/catalog/domain.hpp"
#include "models/load/matches.hpp"

namespace poolsim {
namespace {

void leave_unfilled(const LoadContext& load, std::vector<NewColumn>& columns) {
  for (std::size_t c = 0; c < columns.size() && !load.filled.empty(); ++c) {
    const Column& defined = load.design.columns[c];
    NewColumn& column = columns[c];
    if (defined.identity || column.is_placed || std::ranges::count(load.filled, c) > 0) continue;
    const Axis& axis = column.usual->axis;
    const auto last = span_of(*column.usual);
    column.is_key = false;
    column.contents.values = std::make_shared<const Values>(defined.nullable ? constant_values(Null{}, axis)
                                                            : last && axis.kind != Axis::Kind::text
                                                                ? range_of(axis, last->high, last->high)
                                                                : unnamed_values(1, axis));
    load.assume(defined.name, defined.nullable ? "NULL" : "one value", "the input does not fill this column");
  }
}

// A table that was emptied, and whose keys other tables refer to and none holds as its own, gets them back.
bool is_refilled(const LoadContext& load, std::size_t c) {
  const Origin* own = load.origins.named(load.design.name);
  if (load.present == nullptr || load.has_rows() || load.rows.matches || own == nullptr ||
      own->contents.rows == 0)
    return false;
  bool is_referred_to = false;
  for (const TableColumn at : load.origins.columns_named(load.design.columns[c].name)) {
    const Origin& table = load.origins.all()[at.table];
    if (&table == own || table.contents.rows == 0) continue;
    if (table.is_key(at.column)) return false;
    is_referred_to = true;
  }
  return is_referred_to;
}

ValuesPtr new_keys(const LoadContext& load, std::size_t c, const NewColumn& column, const Matched& matched,
                   KeyBook& keys) {
  const double nulls = column.contents.values->nulls;
  const double count = std::max(1.0, std::round((load.count() - matched.rows) * (1 - nulls)));
  const auto usual = span_of(*column.usual);
  Values values;
  if (usual && is_refilled(load, c)) {
    load.assume(load.design.columns[c].name, "the keys that it held at the start",
                "the table is filled anew, and other tables refer to its keys");
    values = *column.usual;
    const double more = count - values.distinct();
    if (more > 0) {
      const double last = values.bands.back().high;
      values.bands.push_back({last + 1, last + more, 0, more});
    }
    values = keys_of(values, usual->low, 2 * first_unnamed);
    thin_to(values, count);
  } else {
    std::vector<const Values*> holders;
    if (load.has_rows()) holders.push_back(load.present->columns[c].values.get());
    if (const auto held = matched.held.find(c); held != matched.held.end())
      holders.push_back(held->second.get());
    values = keys.next(load.origins, load.design, c, *column.usual, count, holders);
  }
  add_top_and_nulls(values, {}, nulls);
  return std::make_shared<const Values>(std::move(values));
}

void list_dates(const LoadContext& load, const std::vector<NewColumn>& columns,
                std::optional<std::size_t> sorted_by) {
  const auto& partitioning = load.design.partitioning;
  const ColumnList& order = load.design.index_columns;
  const std::optional<std::size_t> c = partitioning     ? partitioning->column
                                       : !order.empty() ? order.front()
                                                        : sorted_by;
  if (!c || columns[*c].is_placed || columns[*c].is_key) return;
  const auto dates = dates_of(*columns[*c].contents.values);
  if (!dates) return;
  const std::string& name = load.design.columns[*c].name;
  // The dates of a table that has no description change from load to load.
  const bool is_steady = load.origins.named(load.design.name) != nullptr;
  load.assume(
      name,
      is_steady ? fmt::format("{} to {}", format_date(dates->first), format_date(dates->last))
                : "all of its usual dates",
      fmt::format("the load gives no date; for a nightly one, add `values: {{{}: $today-1d}}`", name));
}

}  // namespace

TableContents new_contents(const LoadContext& load, KeyBook& keys) {
  std::vector<NewColumn> columns = usual_columns(load);
  apply_values(load, columns);
  leave_unfilled(load, columns);
  const Matched matched = find_matched(load, columns);

  TableContents contents{.rows = load.rows.rows};
  if (load.present != nullptr) contents.sorted_by = load.present->sorted_by;
  if (load.rows.sorted_by) contents.sorted_by = load.column_named(*load.rows.sorted_by);
  list_dates(load, columns, contents.sorted_by);
  // Values that overlap are taken to be the same ones, so the new rows stand for all that the table will
  // hold.
  const double rows = load.count() + (load.has_rows() ? static_cast<double>(load.present->rows) : 0);
  for (std::size_t c = 0; c < columns.size(); ++c) {
    ValuesPtr& values = contents.columns.emplace_back(columns[c].contents).values;
    if (load.count() <= 0) continue;
    const auto old = matched.values.find(c);
    const double old_rows = old != matched.values.end() ? matched.rows : 0;
    if (columns[c].is_key && old_rows < load.count()) {
      values = new_keys(load, c, columns[c], {old_rows, {}, matched.held}, keys);
    } else if (const double most = rows * (1 - values->nulls); values->distinct() > most) {
      values =
          std::make_shared<const Values>(present_only(*values, std::max(1.0, values->distinct_among(rows))));
    }
    if (old_rows > 0) {
      values = std::make_shared<const Values>(
          mixture({{old_rows, old->second}, {load.count() - old_rows, values}}, load.design.columns[c].type));
    }
  }
  return contents;
}

}  // namespace poolsim
