#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "models/core/units.hpp"

namespace poolsim {

// Mechanisms that no published timing covers.
enum class Unmeasured : std::uint8_t {
  spills,
  delta_stores,
  partitions,
  trimmed_rowgroups,
  seeks,
  windows,
  many_to_many,
  skew,
  updates,
  rollback,
  maintenance,
  materialized_views,
  lock_waits,
  pool_changes,
  resource_class,
  high_level
};

// An amount for each. They overlap, so their sum means nothing.
struct UnmeasuredAmounts {
  std::array<double, static_cast<std::size_t>(Unmeasured::high_level) + 1> each{};

  double& operator[](Unmeasured mechanism) { return each[static_cast<std::size_t>(mechanism)]; }
  double operator[](Unmeasured mechanism) const { return each[static_cast<std::size_t>(mechanism)]; }
  void add(const UnmeasuredAmounts& other, double times = 1) {
    for (std::size_t i = 0; i < each.size(); ++i) each[i] += times * other.each[i];
  }
};

// Where a step's time comes from. Only reports use it.
struct Marks {
  UnmeasuredAmounts core_s;  // of its work; a second of a node's disk counts as one of all its cores
  std::optional<Unmeasured> wholly;
  Seconds yielding;        // of its fixed time, what stands for work that more nodes divide
  Seconds indivisible;     // one reader's piece of a file, and the wait for a load's few writers
  bool is_stated = false;  // the SQL says how long it lasts
};

}  // namespace poolsim
