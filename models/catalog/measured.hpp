#pragma once

#include <cstdint>
#include <vector>

#include "models/catalog/description.hpp"

namespace poolsim {

enum class GroupState { compressed, open, closed };

// Rowgroups of one state and trim reason, over the whole table.
struct MeasuredGroups {
  GroupState state = GroupState::compressed;
  std::size_t trim_reason = 0;                    // in the order of `trim_reason_names`
  std::int64_t count = 0, rows = 0, deleted = 0;  // `rows` includes the deleted
};

inline const std::vector<std::string>& trim_reason_names() {
  static const std::vector<std::string> names{"no_trim",         "bulkload",          "reorg",
                                              "dictionary_size", "memory_limitation", "residual_row_group",
                                              "auto_merge"};
  return names;
}

// `measured`: what a real pool's system views showed of a table.
struct Measured {
  // The design that it had then, where that is not the one of its CREATE TABLE.
  Stated<KeyedChoice<DistributionKind>> distribution;
  Stated<KeyedChoice<IndexKind>> index;
  Stated<std::vector<double>> rows_per_distribution, rows_per_partition;
  std::vector<MeasuredGroups> rowgroups;
};

}  // namespace poolsim
