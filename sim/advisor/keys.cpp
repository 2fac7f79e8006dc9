#include "sim/advisor/keys.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "models/core/text.hpp"

namespace poolsim::advisor {
namespace {

// The mean of the largest of 60 standard normal draws.
constexpr double largest_of_sixty = 2.32;
// Assumed: a grouping is aggregated in part before it moves, so it moves this share of what a join would.
constexpr double grouping_share = 0.1;
// Ours: more would only slow the search.
constexpr double most_advised_partitions = 4'000;

double days_in(Period period) {
  constexpr std::array days{1.0, 7.0, 365.25 / 12, 365.25 / 4, 365.25};
  return days.at(static_cast<std::size_t>(period));
}

// An empty table is judged by the rows that it is described for.
double rows_or_many(const StoredTable& table) {
  return table.contents.rows > 0 ? static_cast<double>(table.contents.rows) : full_partition_rows;
}

}  // namespace

double expected_skew(const StoredTable& table, const ColumnList& key) {
  double top = 1, squares = 1;
  std::set<std::size_t> leaders;
  for (const std::size_t column : key) {
    if (!leaders.insert(table.contents.columns[column].leader).second) continue;
    const Values& values = *table.contents.columns[column].values;
    double own_top = values.nulls, own_squares = values.nulls * values.nulls;
    for (const Band& band : values.bands) {
      const double each = band.share / std::max(1.0, band.distinct);
      own_top = std::max(own_top, each);
      own_squares += each * band.share;
    }
    top *= own_top;
    squares *= own_squares;
  }
  const double others = distribution_count - 1;
  return 1 + std::max(others * top,
                      largest_of_sixty * std::sqrt(others * std::max(squares, 1 / rows_or_many(table))));
}

bool can_be_key(const Column& column) {
  const std::string& name = column.name;
  const bool can_be_spelt = !name.empty() && name.find(',') == std::string::npos && trim(name) == name &&
                            name.front() != '[' && name.front() != '"';
  return can_be_spelt && column.type.size != DataType::max_size;
}

bool can_be_columnstore(const TableDesign& design) {
  return std::ranges::none_of(design.columns,
                              [](const Column& column) { return column.type.size == DataType::max_size; });
}

// Documented: a distribution column cannot be updated or be an IDENTITY, and a date puts the work of each day
// on one distribution.
bool suits_hashing(const Survey& survey, TableId table, const ColumnList& key, double most_skew) {
  const StoredTable& stored = survey.table(table);
  const auto updated = survey.commitments.updated.find(survey.key(table));
  for (const std::size_t c : key) {
    const Column& column = stored.design.columns[c];
    if (!can_be_key(column) || column.identity || (key.size() == 1 && dates_of(stored, c))) return false;
    if (updated != survey.commitments.updated.end() && updated->second.contains(lower(column.name)))
      return false;
  }
  return expected_skew(stored, key) <= most_skew;
}

std::optional<DateRange> dates_of(const StoredTable& table, std::size_t column) {
  const Values& values = *table.contents.columns[column].values;
  if (!values.axis.holds_dates() || table.design.columns[column].type.kind == TypeKind::time ||
      values.has_unnamed())
    return std::nullopt;
  const bool has_ranges = !std::ranges::all_of(values.bands, &Band::is_point);
  std::optional<DateRange> dates;
  for (const Band& band : values.bands) {
    if (band.share <= 0 || (has_ranges && band.is_point())) continue;
    dates = {dates ? dates->first : values.axis.date_at(band.low), values.axis.date_at(band.high)};
  }
  return dates;
}

double rows_per_partition(const StoredTable& table, std::size_t column, Period by) {
  const auto dates = dates_of(table, column);
  if (!dates || start_of_next(by, dates->first) > dates->last) return 0;
  const double span = (start_of_next(by, dates->last) - start_of(by, dates->first)) / one_day;
  const double count = std::round(span / days_in(by));
  // With fewer values than periods, as with months kept as their first days, most would be empty.
  const bool has_values = table.contents.columns[column].values->distinct() * 2 > count;
  return count <= most_advised_partitions && has_values ? static_cast<double>(table.contents.rows) / count
                                                        : 0;
}

ColumnList filtered_columns(const Survey& survey, TableId table) {
  const std::vector<EntryFacts::Uses>& uses = survey.uses[table].columns;
  ColumnList columns;
  for (std::size_t c = 0; c < uses.size(); ++c) {
    if (uses[c].filters > 0) columns.push_back(c);
  }
  std::ranges::stable_sort(columns, std::greater<>(), [&](std::size_t c) { return uses[c].filters; });
  return columns;
}

ColumnList partitioning_columns(const Survey& survey, TableId table) {
  const StoredTable& stored = survey.table(table);
  // `keep` is about its column, so the partitions stay on it.
  const auto window = stored.design.window();
  ColumnList columns = window ? ColumnList{window->column} : filtered_columns(survey, table);
  if (const auto& given = stored.design.partitioning) {
    std::erase(columns, given->column);
    columns.insert(columns.begin(), given->column);
  }
  std::erase_if(columns, [&](std::size_t c) { return !dates_of(stored, c); });
  return columns;
}

std::vector<ColumnList> wanted_keys(const Survey& survey, TableId table) {
  const StoredTable& stored = survey.table(table);
  const double rows = rows_or_many(stored);
  const TableUse& use = survey.uses[table];
  std::map<ColumnList, double> weights;
  for (const auto& [link, executions] : survey.links) {
    if (link.left == table)
      weights[link.left_columns] += executions * std::min(rows, rows_or_many(survey.table(link.right)));
  }
  const auto groups = [&](const ColumnList& key) {
    double count = 1;
    for (const std::size_t c : key) count *= stored.contents.columns[c].values->distinct();
    return std::min(rows * grouping_share, count * distribution_count);
  };
  for (std::size_t c = 0; c < use.columns.size(); ++c) {
    // A join may also be with a table that statements make, or through an expression.
    const double weight = use.columns[c].group_bys * groups({c}) + use.columns[c].joins;
    if (weight > 0) weights[{c}] += weight;
  }
  for (const auto& [key, executions] : use.groupings) weights[key] += executions * groups(key);
  std::vector<ColumnList> keys;
  keys.reserve(weights.size());
  for (const auto& entry : weights) keys.push_back(entry.first);
  std::ranges::stable_sort(keys, std::greater<>(), [&](const ColumnList& key) { return weights.at(key); });
  return keys;
}

std::set<TableId> copies_of(const Survey& survey, TableId table) {
  std::set<TableId> copies;
  for (const Call& call : survey.calls) {
    if (call.written.empty() || !call.keys.contains(survey.key(table))) continue;
    for (const std::string& key : call.keys) {
      const auto other = survey.find(key);
      if (other && *other != table &&
          (call.written.contains(key) || call.written.contains(survey.key(table))) &&
          survey.table(*other).design.column_names() == survey.table(table).design.column_names())
        copies.insert(*other);
    }
  }
  return copies;
}

std::optional<std::size_t> evenest_column(const Survey& survey, TableId table, double most_skew) {
  const StoredTable& stored = survey.table(table);
  std::optional<std::size_t> best;
  for (std::size_t c = 0; c < stored.design.columns.size(); ++c) {
    if (suits_hashing(survey, table, {c}, most_skew) &&
        (!best || expected_skew(stored, {c}) < expected_skew(stored, {*best}) - 1e-3))
      best = c;
  }
  return best;
}

}  // namespace poolsim::advisor
