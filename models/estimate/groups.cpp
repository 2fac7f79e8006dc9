#include "models/estimate/groups.hpp"

#include <algorithm>
#include <cmath>

namespace poolsim {
namespace {

double values_of(const Relation& relation, ColumnId id) {
  return std::max(1.0,
                  relation.distinct_of(id) + std::min(1.0, relation.at(id).values->nulls * relation.rows));
}

// Whether `known` fixes the value of `target`, through equalities, functions and keys.
bool determines(const Relation& relation, ColumnSet known, ColumnId target) {
  for (std::size_t before = 0; before != known.size() && !known.contains(target);) {
    before = known.size();
    ColumnSet classes;
    for (const ColumnId id : known) classes.insert(relation.at(id).equal_to);
    for (const auto& [id, column] : relation.columns) {
      const auto is_known = [&](const ColumnSet& key) { return std::ranges::includes(known, key); };
      if (classes.contains(column.equal_to) || (column.function_of && known.contains(*column.function_of)) ||
          std::ranges::any_of(relation.sources.at(column.source).keys, is_known)) {
        known.insert(id);
      }
    }
  }
  return known.contains(target);
}

// The keys that no others determine. Of those that rise together, the one with the most values stands for
// all.
struct FreeKeys {
  ColumnSet all;
  std::map<ColumnId, std::map<ColumnId, ColumnId>> by_source;  // and then by leader
};

FreeKeys free_keys(const Relation& relation, const std::vector<ColumnId>& keys) {
  FreeKeys free{.all = {keys.begin(), keys.end()}};
  for (const ColumnId key : ColumnSet(free.all)) {
    free.all.erase(key);
    if (!determines(relation, free.all, key)) free.all.insert(key);
  }
  for (const ColumnId key : free.all) {
    const ColumnEstimate& column = relation.at(key);
    ColumnId& chosen = free.by_source[column.source].try_emplace(column.leader, key).first->second;
    if (values_of(relation, key) > values_of(relation, chosen)) chosen = key;
  }
  return free;
}

struct Combinations {
  Spread possible{{1, 1}};
  double least = 1;  // what the richest single table gives
  bool one_factor = true;
};

Combinations combinations_of(const Relation& relation, const std::vector<ColumnId>& keys) {
  const FreeKeys free = free_keys(relation, keys);
  Combinations result{.one_factor = free.by_source.size() <= 1};
  for (const auto& [id, columns] : free.by_source) {
    const Source& source = relation.sources.at(id);
    Spread own{{1, 1}};
    double most = 1;
    for (const auto& [leader, key] : columns) {
      const Spread values = spread_of(*relation.at(key).values, relation.distinct_of(key), relation.rows);
      own = crossed(own, stretched(values, values_of(relation, key)));
      most = std::max(most, values_of(relation, key));
    }
    const auto is_free = [&](const ColumnSet& key) { return std::ranges::includes(free.all, key); };
    const bool is_keyed = std::ranges::any_of(source.keys, is_free);
    const double rows = std::min(source.present, relation.rows);
    if (columns.size() > 1) own = is_keyed ? Spread{{rows, 1}} : occupied(own, rows);
    const double combined = std::max(most, is_keyed ? rows : columns.size() > 1 ? count_of(own) : 0);
    result.possible = crossed(result.possible, stretched(own, combined));
    result.least = std::max(result.least, combined);
  }
  return result;
}

Spread seen_among(const Combinations& combinations, double rows) {
  return combinations.one_factor ? combinations.possible : occupied(combinations.possible, rows);
}

// The combinations of the other keys that can stand beside one value of `key`.
double combinations_beside(const Relation& relation, const std::vector<ColumnId>& keys, ColumnId key) {
  if (keys.size() == 1) return 1;
  const ColumnSet free = free_keys(relation, keys).all;
  std::vector<ColumnId> others;
  for (const ColumnId other : free) {
    if (relation.at(other).leader != relation.at(key).leader) others.push_back(other);
  }
  if (free.contains(key) && others.size() + 1 == free.size())
    return count_of(combinations_of(relation, others).possible);
  return count_of(combinations_of(relation, keys).possible) / values_of(relation, key);
}

ColumnId richest(const Relation& relation, const std::vector<ColumnId>& keys) {
  return std::ranges::max(keys, {}, [&](ColumnId id) { return relation.at(id).distinct; });
}

}  // namespace

double count_groups(const Relation& relation, const std::vector<ColumnId>& keys) {
  if (keys.empty()) return 1;
  const Combinations combinations = combinations_of(relation, keys);
  const double seen = combinations.one_factor ? 0 : count_of(seen_among(combinations, relation.rows));
  return std::min(relation.rows, std::max(seen, combinations.least));
}

Spread spread_of_groups(const Relation& relation, const std::vector<ColumnId>& keys) {
  const double groups = count_groups(relation, keys);
  if (groups <= 1 || groups >= relation.rows * (1 - 1e-9)) return {{groups, 1}};
  return stretched(seen_among(combinations_of(relation, keys), relation.rows), groups);
}

double count_groups_in_part(const Relation& relation, const std::vector<ColumnId>& keys, double fraction) {
  if (keys.empty()) return 1;
  if (fraction <= 0 || relation.rows <= 0) return 0;
  const double groups = count_groups(relation, keys);
  double run_length = relation.at(keys.front()).run_length;
  for (const ColumnId key : keys) run_length = std::min(run_length, relation.at(key).run_length);
  // A group shows up if any of its runs of rows does. Hot values have more runs, so each band is taken apart.
  const auto showing = [&](double group_share, double row_share) {
    if (group_share <= 0) return 0.0;
    const double runs = std::max(1.0, relation.rows * row_share / (groups * group_share) / run_length);
    return -groups * group_share * std::expm1(runs * std::log1p(-std::min(1.0, fraction)));
  };
  const ColumnId lead = richest(relation, keys);
  const Values& before = *relation.at(lead).values;
  const Values after = values_after_grouping(relation, keys, lead, 1);
  double sum = showing(after.nulls, before.nulls);
  for (std::size_t i = 0; i < after.bands.size(); ++i)
    sum += showing(after.bands[i].share, before.bands[i].share);
  return std::min(sum, relation.rows * fraction);
}

Values values_after_grouping(const Relation& relation, const std::vector<ColumnId>& keys, ColumnId key,
                             double copies) {
  const ColumnEstimate& column = relation.at(key);
  const double places = std::max(1.0, combinations_beside(relation, keys, key)) * copies;
  const std::vector<double> chances = presence(*column.values, column.distinct);
  Values values = *column.values;
  if (keys.size() == 1) values.landing.reset();  // one row is left of each value, however common it was
  values.nulls = drawn(places, relation.rows * values.nulls);
  for (std::size_t i = 0; i < chances.size(); ++i) {
    Band& band = values.bands[i];
    const double present = band.distinct * chances[i];
    band.share = present > 0 ? present * drawn(places, relation.rows * band.share / present) : 0;
  }
  return values.normalise() > 0 ? values : *column.values;
}

}  // namespace poolsim
