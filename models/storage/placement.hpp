#pragma once

#include <cstdint>
#include <vector>

#include "models/catalog/values.hpp"
#include "models/core/distributions.hpp"
#include "models/core/random.hpp"
#include "models/storage/summary.hpp"

namespace poolsim {

// One of the hash functions that the service might use. Equal values of equal types land together.
Key hash_function(std::uint64_t placement_seed, const std::vector<DataType>& types);

// What is hashed for a tick. An int is the same value whether or not its column is marked as holding dates.
double hashed_value(const Axis& axis, double tick);

// The values of a key of several columns, taken as independent, among `rows` rows.
Values combined_key(const std::vector<const Values*>& columns, double rows);

// Where `rows` rows with these keys land.
PerDistribution place_hashed(const Values& key, double rows, Key function);

// The same for each partition, when the key rises with the partition column: see partition_edges.
std::vector<PerDistribution> place_in_order(const Values& key, double rows, const std::vector<double>& edges,
                                            Key function);

// Round-robin deals out whole buffers, from a random first distribution. No buffer spans two batches.
RowsPerDistribution place_round_robin(std::int64_t rows, Bytes row_size, Key luck, std::int64_t batches = 1);

// What the same keys give under many hash functions.
struct Luck {
  PlacementRange range;
  double median_skew_pct = 0, median_empty_distributions = 0;
};
Luck placement_luck(const Values& key, double rows, const std::vector<DataType>& types);

}  // namespace poolsim
