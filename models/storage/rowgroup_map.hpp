#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "models/core/distributions.hpp"

namespace poolsim {

// How well a columnstore's rows are packed, by partition and distribution. Neighbouring partitions share a
// band, so that its size is bounded.
struct RowgroupMap {
  static constexpr std::size_t most_bands = 48;

  // Otherwise, the tenths of a full rowgroup that the mean compressed one holds in live rows: 0 to 9.
  static constexpr std::int8_t empty = -2, mostly_delta = -1;
  using Band = std::array<std::int8_t, distribution_count>;

  std::size_t partitions_per_band = 1;  // the last band may have fewer
  std::vector<Band> bands;              // none unless the table is a columnstore
  std::string column;                   // that partitions it, if any
  std::vector<std::string> boundaries;  // between the bands
};

}  // namespace poolsim
