#include <algorithm>
#include <cmath>

#include "models/storage/placement.hpp"

namespace poolsim {
namespace {

constexpr std::size_t combined_heavy_values = 256;  // assumed: this many combinations keep their own share

struct Combination {
  Key key;
  double share = 0;
  bool all_null = true;
};

struct Part {
  std::optional<double> value;  // nothing for NULL
  double share = 0;
};

// A column's values one by one, NULL included, commonest first: all of them, or the heavy ones.
std::vector<Part> parts_of(const Values& column, bool all) {
  std::vector<Part> parts;
  if (column.nulls > 0) parts.push_back({std::nullopt, column.nulls});
  for (const Band& band : column.bands) {
    if (band.share <= 0 || (!all && band.distinct > small_domain)) continue;
    const double keys = std::max(1.0, std::round(band.distinct));
    const auto listed = static_cast<int>(all ? keys : std::min<double>(keys, combined_heavy_values));
    for (int i = 0; i < listed; ++i)
      parts.push_back({hashed_value(column.axis, band.tick_of_key(i)), band.share / keys});
  }
  std::ranges::stable_sort(parts, std::greater{}, &Part::share);
  return parts;
}

// Commonest first. The i-th of one list with the j-th of the other is behind i x j - 1 pairs.
std::vector<Combination> commonest_pairs(const std::vector<Combination>& starts,
                                         const std::vector<Part>& parts, std::size_t most) {
  std::vector<Combination> pairs;
  for (std::size_t i = 0; i < starts.size(); ++i) {
    for (std::size_t j = 0; j < parts.size() && (i + 1) * (j + 1) <= most; ++j) {
      pairs.push_back({starts[i].key.with_number(parts[j].value.value_or(-first_unnamed)),
                       starts[i].share * parts[j].share, starts[i].all_null && !parts[j].value});
    }
  }
  std::ranges::stable_sort(pairs, std::greater{}, &Combination::share);
  if (pairs.size() > most) pairs.erase(pairs.begin() + static_cast<std::ptrdiff_t>(most), pairs.end());
  return pairs;
}

double chance_of_a_pair(const Values& column) {
  double chance = column.nulls * column.nulls;
  for (const Band& band : column.bands) chance += band.share * band.share / std::max(1.0, band.distinct);
  return chance;
}

}  // namespace

Values combined_key(const std::vector<const Values*>& columns, double rows) {
  if (columns.size() == 1) return *columns.front();
  double count = 1;
  double pair_chance = 1;
  for (const Values* column : columns) {
    count *= std::max(1.0, column->distinct() + (column->nulls > 0 ? 1 : 0));
    pair_chance *= chance_of_a_pair(*column);
  }
  const bool all = count <= std::clamp(rows, 1.0, small_domain);
  const std::size_t most = all ? 2 * static_cast<std::size_t>(small_domain) : combined_heavy_values;
  std::vector<Combination> heavy{{Key(0), 1}};
  for (const Values* column : columns) heavy = commonest_pairs(heavy, parts_of(*column, all), most);
  Values key;
  if (!columns.empty() && std::ranges::all_of(columns, [&](const Values* one) {
        return one->landing == columns.front()->landing;
      }))
    key.landing = columns.front()->landing;
  double rest = 1;
  for (const Combination& combination : heavy) {
    if (!all && combination.share * rows < 2) continue;
    const auto tick = static_cast<double>(combination.key.bits() >> 14U);
    if (combination.all_null) {
      key.nulls = combination.share;
    } else {
      key.bands.push_back({tick, tick, combination.share, 1});
    }
    rest -= combination.share;
    pair_chance -= combination.share * combination.share;
  }
  if (!all && rest > 1e-12) {
    // As many equally common values as would give the same chance that two rows share one.
    double equivalent = rest * rest / std::max(pair_chance, rest * rest / count);
    // Values that are hashed one by one must each have a whole row.
    if (rest * rows <= small_domain) equivalent = std::min(equivalent, rest * rows);
    key.bands.push_back(unnamed_values(equivalent, key.axis).bands.front());
    key.bands.back().share = rest;
  }
  key.bands = merge_bands(std::move(key.bands));
  return key;
}

}  // namespace poolsim
