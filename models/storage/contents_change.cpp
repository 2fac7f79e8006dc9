#include "models/storage/contents_change.hpp"

#include <algorithm>
#include <cmath>

#include "models/storage/coalesce.hpp"

namespace poolsim {
namespace {

constexpr double unique_within = 0.01;  // assumed: a column is a key while its values and rows differ by less

double keys_per_row(const Values& values, std::int64_t rows) {
  const double filled = static_cast<double>(rows) * (1 - values.nulls);
  return filled > 0 ? values.distinct() / filled : 0;
}

bool holds_unique_keys(const Values& values, std::int64_t rows) {
  return std::abs(keys_per_row(values, rows) - 1) < unique_within;
}

// New rows may be a few of those that their values describe.
bool brings_new_keys(const TableContents& table, const TableContents& rows, std::size_t c) {
  return holds_unique_keys(*table.columns[c].values, table.rows) &&
         keys_per_row(*rows.columns[c].values, rows.rows) > 1 - unique_within;
}

void one_key_a_row(Values& values, std::int64_t rows) {
  for (Band& band : values.bands)
    band.distinct = std::min(band.distinct, band.share * static_cast<double>(rows));
}

// One pass over both lists. Where bands overlap, new keys add up; otherwise the fewer are among the more.
std::vector<Band> overlaid(const std::vector<Band>& held, const std::vector<Band>& added, double added_weight,
                           bool new_keys) {
  constexpr double end = std::numeric_limits<double>::infinity();
  std::vector<Band> bands;
  bands.reserve(held.size() + added.size());
  auto a = held.begin();
  auto b = added.begin();
  for (double next = -end; a != held.end() || b != added.end();) {
    const Band x = a != held.end() ? *a : Band{end, end};
    const Band y = b != added.end() ? *b : Band{end, end};
    const double low = std::max(next, std::min(x.low, y.low));
    const double high = std::min(x.low > low ? x.low - 1 : x.high, y.low > low ? y.low - 1 : y.high);
    const Band old_part = x.low > low ? Band{} : x.part(low, high);
    const Band new_part = y.low > low ? Band{} : y.part(low, high);
    bands.push_back({low, high, old_part.share * (1 - added_weight) + new_part.share * added_weight,
                     new_keys ? std::min(high - low + 1, old_part.distinct + new_part.distinct)
                              : std::max(old_part.distinct, new_part.distinct)});
    next = high + 1;
    if (x.high <= high) ++a;
    if (y.high <= high) ++b;
  }
  return bands;
}

// Keys that were only counted, not named, go after the table's, unless deletions have left room among those.
void renumber(Values& added, const Values& held) {
  const Values together{.bands = overlaid(held.bands, added.bands, 0.5, true)};
  if (together.distinct() - held.distinct() > added.distinct() * (1 - unique_within)) return;
  const auto first =
      added.numbered ? added.bands.begin() : std::ranges::find_if(added.bands, &Band::is_unnamed);
  if (first == added.bands.end() || first->is_unnamed() != held.has_unnamed()) return;
  const double shift = held.bands.back().high + 1 - first->low;
  if (added.bands.back().high + shift >= (first->is_unnamed() ? 1.5 * first_unnamed : largest_tick)) return;
  for (auto band = first; band != added.bands.end(); ++band)
    *band = {band->low + shift, band->high + shift, band->share, band->distinct};
}

const Partitioning* partitioning_on(const TableDesign& design, std::size_t column) {
  return design.partitioning && design.partitioning->column == column ? &*design.partitioning : nullptr;
}

// `values` are those of `rows` rows that come from the table's column.
ValuesPtr of_some_rows(Values values, std::int64_t rows, const TableContents& table, std::size_t c) {
  if (values.normalise() <= 0) values = *table.columns[c].values;
  if (holds_unique_keys(*table.columns[c].values, table.rows)) one_key_a_row(values, rows);
  return std::make_shared<Values>(std::move(values));
}

}  // namespace

TableContents fitted(const TableDesign& design, const TableContents& table, TableContents rows) {
  for (std::size_t c = 0; c < rows.columns.size(); ++c) {
    ColumnContents& column = rows.columns[c];
    const ValuesPtr& held = table.columns[c].values;
    if (table.rows == 0) {
      // An int column that was known to hold dates still does.
      column.values =
          std::make_shared<Values>(mixture({{0, held}, {1, column.values}}, design.columns[c].type));
      continue;
    }
    column.leader = table.columns[c].leader;
    if (column.values->axis != held->axis || std::abs(column.values->total_share() - 1) > share_rounding) {
      auto moved = on_axis(*column.values, held->axis);
      if (!moved) moved = without_names(*column.values, held->axis);
      column.values = moved->normalise() > 0 ? std::make_shared<Values>(std::move(*moved)) : held;
    }
    if (!brings_new_keys(table, rows, c)) continue;
    Values keys = *column.values;
    one_key_a_row(keys, rows.rows);
    renumber(keys, *held);
    column.values = std::make_shared<Values>(std::move(keys));
  }
  return rows;
}

void add_rows(const TableDesign& design, TableContents& table, const TableContents& rows) {
  if (rows.rows == 0) return;
  if (table.rows == 0) {
    table = rows;
    return;
  }
  const double weight = static_cast<double>(rows.rows) / static_cast<double>(table.rows + rows.rows);
  for (std::size_t c = 0; c < table.columns.size(); ++c) {
    ColumnContents& column = table.columns[c];
    const Values& held = *column.values;
    const Values& added = *rows.columns[c].values;
    const double nulls = std::lerp(held.nulls, added.nulls, weight);
    if (nulls < 1)
      column.bytes = std::lerp(column.bytes, rows.columns[c].bytes, weight * (1 - added.nulls) / (1 - nulls));
    column.run_length = 1 / std::lerp(1 / column.run_length, 1 / rows.columns[c].run_length, weight);
    const bool new_keys = brings_new_keys(table, rows, c);
    if (&held == &added && !new_keys) continue;
    Values mixed{held.axis,  nulls,         overlaid(held.bands, added.bands, weight, new_keys),
                 held.names, held.numbered, held.landing};
    mixed.names.insert(added.names.begin(), added.names.end());
    coalesce(mixed, std::max({most_bands, held.bands.size(), added.bands.size()}),
             partitioning_on(design, c));
    mixed.normalise();
    column.values = std::make_shared<Values>(std::move(mixed));
  }
  table.rows += rows.rows;
}

void remove_rows(const TableDesign& design, TableContents& table, const Selection& selection) {
  const std::int64_t left = table.rows - selection.rows;
  for (std::size_t c = 0; c < table.columns.size() && left > 0 && selection.rows > 0; ++c) {
    const Values& held = *table.columns[c].values;
    const Thinning* thinning = selection.of(table, c);
    if (thinning == nullptr && !holds_unique_keys(held, table.rows)) continue;
    Values values = thinning != nullptr ? thinning->left_of(held) : held;
    coalesce(values, std::max(most_bands, held.bands.size()), partitioning_on(design, c));
    table.columns[c].values = of_some_rows(std::move(values), left, table, c);
  }
  table.rows = left;
}

TableContents selected_rows(const TableContents& table, const Selection& selection) {
  TableContents rows = table;
  rows.rows = selection.rows;
  for (std::size_t c = 0; c < table.columns.size() && selection.rows > 0; ++c) {
    const Values& held = *table.columns[c].values;
    const Thinning* thinning = selection.of(table, c);
    if (thinning == nullptr && !holds_unique_keys(held, table.rows)) continue;
    rows.columns[c].values =
        of_some_rows(thinning != nullptr ? thinning->taken_from(held) : held, rows.rows, table, c);
  }
  return rows;
}

void detach(TableContents& contents, std::size_t column) {
  std::optional<std::size_t> heir;
  for (std::size_t c = 0; c < contents.columns.size(); ++c) {
    if (c == column || contents.columns[c].leader != column) continue;
    if (!heir) heir = c;
    contents.columns[c].leader = *heir;
  }
  contents.columns[column].leader = column;
}

}  // namespace poolsim
