#include "sim/advisor/candidates.hpp"

#include <algorithm>
#include <array>

#include "sim/advisor/keys.hpp"

namespace poolsim::advisor {
namespace {

// All assumed. They bound the search, and the simulation decides within them.
constexpr double most_tried_skew = 2.5;
constexpr std::size_t most_hash_keys = 5, most_small_hash_keys = 2, most_index_keys = 3,
                      most_date_columns = 2;
// Documented: fewer rows than this in each distribution are never compressed.
constexpr double fewest_partition_rows = 102'400.0 * distribution_count;

void offer(std::vector<Choice>& choices, Choice choice) {
  if (std::ranges::find(choices, choice) == choices.end()) choices.push_back(std::move(choice));
}

// An empty table may be loaded with any number of rows.
bool is_small(const StoredTable& table) {
  return table.contents.rows > 0 && table.contents.rows < fewest_rows_that_matter;
}

// Rows that are copied from one table to another stay in place if both are hashed alike.
std::vector<ColumnList> keys_of_copies(const Survey& survey, TableId table) {
  std::vector<ColumnList> keys;
  for (const TableId other : copies_of(survey, table)) {
    if (const ColumnList& key = survey.table(other).design.hash_columns; !key.empty()) keys.push_back(key);
    const std::vector<ColumnList> wanted = wanted_keys(survey, other);
    keys.insert(keys.end(), wanted.begin(), wanted.end());
  }
  return keys;
}

}  // namespace

Choice hashed_on(ColumnList key) {
  return {.distribution = DistributionKind::hash, .columns = std::move(key)};
}

bool allows(const Survey& survey, const std::vector<TableId>& tables, const Choice& distribution) {
  return std::ranges::all_of(tables, [&](TableId id) {
    if (distribution.distribution == DistributionKind::hash)
      return suits_hashing(survey, id, distribution.columns, most_tried_skew);
    if (survey.commitments.merged_into.contains(survey.key(id))) return false;
    const StoredTable& table = survey.table(id);
    return distribution != replicated || (table.contents.rows > 0 && table.size() < most_replicated);
  });
}

bool can_lose_partitions(const Survey& survey, TableId table) {
  return survey.table(table).design.window() || !survey.commitments.slid.contains(survey.key(table));
}

std::vector<Choice> distribution_choices(const Survey& survey, const std::vector<TableId>& tables,
                                         bool multi_column) {
  const TableId lead = tables.front();
  const StoredTable& table = survey.table(lead);
  std::vector<Choice> choices{choice_in(table.design, Field::distribution)};
  for (const Choice& choice : {replicated, Choice()}) {
    if (allows(survey, tables, choice)) offer(choices, choice);
  }
  std::vector<ColumnList> keys = wanted_keys(survey, lead);
  const std::vector<ColumnList> shared = keys_of_copies(survey, lead);
  keys.insert(keys.end(), shared.begin(), shared.end());
  for (const std::size_t column : filtered_columns(survey, lead)) {
    // Only a key's filter is likely to be an equality, which one distribution can answer.
    if (is_integer(table.design.columns[column].type)) keys.push_back({column});
  }
  if (const auto even = evenest_column(survey, lead, most_tried_skew)) keys.push_back({*even});
  const std::size_t most = choices.size() + (is_small(table) ? most_small_hash_keys : most_hash_keys);
  for (const ColumnList& key : keys) {
    if (choices.size() < most && (multi_column || key.size() == 1) && allows(survey, tables, hashed_on(key)))
      offer(choices, hashed_on(key));
  }
  return choices;
}

std::vector<Choice> index_choices(const Survey& survey, TableId table) {
  const StoredTable& stored = survey.table(table);
  const TableDesign& design = stored.design;
  std::vector<Choice> choices{choice_in(design, Field::index)};
  if (can_be_columnstore(design)) offer(choices, {.index = IndexKind::columnstore});
  offer(choices, {.index = IndexKind::heap});
  ColumnList columns = filtered_columns(survey, table);
  std::erase_if(columns, [&](std::size_t c) { return !can_be_key(design.columns[c]); });
  columns.resize(std::min(columns.size(), is_small(stored) ? 1 : most_index_keys));
  // Its order only lets a scan skip rowgroups, so each distribution needs several.
  const bool can_be_ordered =
      can_be_columnstore(design) && static_cast<double>(stored.contents.rows) > full_partition_rows;
  for (const std::size_t c : columns) {
    offer(choices, {.index = IndexKind::clustered, .columns = {c}});
    if (can_be_ordered && !is_string(design.columns[c].type))
      offer(choices, {.index = IndexKind::ordered, .columns = {c}});
  }
  return choices;
}

std::vector<Choice> partition_choices(const Survey& survey, TableId table) {
  const StoredTable& stored = survey.table(table);
  std::vector<Choice> choices{choice_in(stored.design, Field::partition)};
  if (can_lose_partitions(survey, table)) offer(choices, {});
  ColumnList columns = partitioning_columns(survey, table);
  columns.resize(std::min(columns.size(), most_date_columns));
  for (const std::size_t c : columns) {
    for (const Period by : {Period::year, Period::quarter, Period::month, Period::week, Period::day}) {
      if (rows_per_partition(stored, c, by) >= fewest_partition_rows)
        offer(choices, {.columns = {c}, .by = by});
    }
  }
  return choices;
}

std::vector<Choice> class_choices(ResourceClass given) {
  using enum ResourceClass;
  std::vector<Choice> choices{{.resource_class = given}};
  for (const ResourceClass other : is_dynamic(given)
                                       ? std::array{smallrc, mediumrc, largerc, xlargerc}
                                       : std::array{staticrc20, staticrc40, staticrc60, staticrc80})
    offer(choices, {.resource_class = other});
  return choices;
}

}  // namespace poolsim::advisor
