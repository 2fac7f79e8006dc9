#include "models/storage/placement.hpp"

#include <algorithm>
#include <cmath>

#include <boost/random/normal_distribution.hpp>

#include "models/catalog/landing.hpp"

namespace poolsim {
namespace {

// Assumed: round-robin deals out the data movement service's buffers, and they still have the 32,768 bytes
// that "SQL Data Warehouse capacity limits" gave in 2016.
constexpr Bytes round_robin_buffer = 32 * kibibyte;
constexpr std::size_t luck_samples = 200;
constexpr std::size_t null_distribution = 0;  // documented: NULLs share one; assumed: it is the first
constexpr double small_band = 128;            // assumed: too few values for the normal approximation

// The sum over a band's keys of (rows per key) squared: `rows` when each is unique, and growing towards
// rows + rows (rows - 1) / distinct, that of sampled keys.
double sum_of_squares(double rows, double distinct) {
  return rows <= distinct ? rows : rows * rows / distinct + rows - distinct;
}

std::size_t distribution_of(double value, Key function) {
  return function.with_number(value).bits() % distribution_count;
}

// A key's rows, apart from any hash function: NULLs, values to hash one by one, and bands too large for that.
class KeyRows {
 public:
  struct Single {
    double value = 0, rows = 0;
  };

  KeyRows(const Values& key, double rows) : axis_(key.axis) {
    const double scale = rows / key.total_share();
    nulls = key.nulls * scale;
    const bool one_by_one = key.distinct() <= small_domain;
    for (const Band& band : key.bands) {
      if (band.share <= 0) continue;
      if (one_by_one || band.distinct <= small_band) {
        add_singles(band, band.share * scale);
      } else {
        tail.push_back({band.low, band.high, band.share * scale, band.distinct});
      }
    }
    if (owed_rows_ <= 0) return;
    if (singles.empty()) singles.push_back({hashed_value(axis_, last_), 0});
    singles.back().rows += owed_rows_;
  }

  double nulls = 0;
  std::vector<Single> singles;  // in the key's order
  std::vector<Band> tail;       // with rows for shares

 private:
  // Where only some of a band's values occur, an occurring one takes the rows of those before it.
  void add_singles(const Band& band, double rows) {
    owed_keys_ += band.distinct;
    owed_rows_ += rows;
    last_ = band.low;
    const double keys = std::floor(owed_keys_);
    if (keys < 1) return;
    const Band whole{band.low, band.high, 0, keys};
    for (int i = 0; i < static_cast<int>(keys); ++i)
      singles.push_back({hashed_value(axis_, whole.tick_of_key(i)), owed_rows_ / keys});
    owed_keys_ -= keys;
    owed_rows_ = 0;
  }

  Axis axis_;
  double owed_keys_ = 0.5;  // rounds the running count to the nearest whole value
  double owed_rows_ = 0, last_ = 0;
};

// Adds rows / 60 + sqrt(Q / 60) (z - mean z), where z depends only on the hash function and the band.
void add_tail(const Band& band, double rows, Key function, PerDistribution& tail) {
  Stream stream(function.with_number(band.low).with_number(band.high));
  boost::random::normal_distribution<double> normal;
  PerDistribution z;
  for (double& draw : z) draw = normal(stream);
  const double mean = total(z) / distribution_count;
  const double deviation = std::sqrt(sum_of_squares(rows, band.distinct) / distribution_count);
  for (std::size_t d = 0; d < distribution_count; ++d)
    tail[d] += rows / distribution_count + deviation * (z[d] - mean);
}

PerDistribution place(const KeyRows& key, Key function) {
  PerDistribution placed{};
  placed[null_distribution] = key.nulls;
  for (const KeyRows::Single& single : key.singles)
    placed[distribution_of(single.value, function)] += single.rows;
  PerDistribution tail{};
  double tail_rows = 0;
  for (const Band& band : key.tail) {
    add_tail(band, band.share, function, tail);
    tail_rows += band.share;
  }
  if (tail_rows <= 0) return placed;
  for (double& part : tail) part = std::max(0.0, part);
  const double renormalise = tail_rows / total(tail);
  add_to(placed, tail, renormalise);
  return placed;
}

PerDistribution as_seen(const PerDistribution& placed, const Values& key, Key function) {
  return key.landing && key.landing->function == function.bits() ? corrected(placed, *key.landing) : placed;
}

// One pass over the values and the partitions, so that a value that spans partitions stays one value.
std::vector<PerDistribution> place_singles_in_order(const KeyRows& key, const std::vector<double>& edges,
                                                    Key function) {
  std::vector<PerDistribution> partitions(edges.size() - 1);
  std::size_t p = 0;
  double start = 0;
  const auto add = [&](std::size_t distribution, double share) {
    const double end = start + share;
    for (; p < partitions.size(); ++p) {
      partitions[p][distribution] += std::max(0.0, std::min(end, edges[p + 1]) - std::max(start, edges[p]));
      if (edges[p + 1] > end) break;
    }
    start = end;
  };
  add(null_distribution, key.nulls);
  for (const KeyRows::Single& single : key.singles) add(distribution_of(single.value, function), single.rows);
  return partitions;
}

}  // namespace

double hashed_value(const Axis& axis, double tick) {
  return axis == yyyymmdd_axis && tick < first_unnamed ? std::get<double>(axis.value_at(tick)) : tick;
}

Key hash_function(std::uint64_t placement_seed, const std::vector<DataType>& types) {
  Key key = Key(placement_seed).with("hash");
  for (const DataType& type : types) key = key.with(to_string(type));
  return key;
}

PerDistribution place_hashed(const Values& key, double rows, Key function) {
  if (key.total_share() <= 0 || rows <= 0) return filled(rows / distribution_count);
  return as_seen(place(KeyRows(key, rows), function), key, function);
}

std::vector<PerDistribution> place_in_order(const Values& key, double rows, const std::vector<double>& edges,
                                            Key function) {
  if (key.distinct() <= small_domain) {
    std::vector<PerDistribution> partitions = place_singles_in_order(KeyRows(key, 1), edges, function);
    for (PerDistribution& partition : partitions) partition = as_seen(scaled(partition, rows), key, function);
    return partitions;
  }
  std::vector<PerDistribution> partitions;
  partitions.reserve(edges.size() - 1);
  for (std::size_t p = 0; p + 1 < edges.size(); ++p) {
    partitions.push_back(
        place_hashed(within(key, {{edges[p], edges[p + 1]}}), rows * (edges[p + 1] - edges[p]), function));
  }
  return partitions;
}

RowsPerDistribution place_round_robin(std::int64_t rows, Bytes row_size, Key luck, std::int64_t batches) {
  constexpr auto turns = static_cast<std::int64_t>(distribution_count);
  const auto buffer = std::max<std::int64_t>(
      1, std::min(rows / batches, static_cast<std::int64_t>(round_robin_buffer / row_size)));
  RowsPerDistribution placed;
  placed.fill(rows / (buffer * turns) * buffer);
  std::size_t next = luck.bits() % distribution_count;
  for (std::int64_t left = rows % (buffer * turns); left > 0; left -= buffer) {
    placed[next] += std::min(left, buffer);
    next = (next + 1) % distribution_count;
  }
  return placed;
}

Luck placement_luck(const Values& key, double rows, const std::vector<DataType>& types) {
  std::vector<double> ratios, skews, empties;
  const KeyRows key_rows(key, rows);
  for (std::uint64_t seed = 1; seed <= luck_samples; ++seed) {
    const PerDistribution placed = place(key_rows, hash_function(seed, types));
    ratios.push_back(max_over_mean(placed));
    skews.push_back(skew_pct(placed));
    empties.push_back(static_cast<double>(std::ranges::count_if(placed, [](double n) { return n < 0.5; })));
  }
  const auto percentile = [](std::vector<double>& samples, std::size_t percent) {
    std::ranges::sort(samples);
    return samples[samples.size() * percent / 100 - 1];
  };
  const Band* heaviest = key.heaviest();
  const double top =
      std::max(key.nulls, heaviest != nullptr ? heaviest->share / std::max(1.0, heaviest->distinct) : 0);
  const double floor = rows > 0 ? std::max(1.0, distribution_count * top) : 1;
  return {{percentile(ratios, 5), percentile(ratios, 50), percentile(ratios, 95), floor},
          percentile(skews, 50),
          percentile(empties, 50)};
}

}  // namespace poolsim
