#pragma once

#include "sim/advisor/script.hpp"

namespace poolsim::advisor {

struct ApplyTime {
  std::map<TableId, Seconds> tables;
  std::optional<Seconds> all;  // with the materialized views; absent if any part failed
  std::string error;
};

inline constexpr ResourceClass applying_class = ResourceClass::largerc;

// Simulates the migration alone on the pool of `input`, in a process of its own.
ApplyTime time_migration(const Migration& migration, const StudyInput& input);

}  // namespace poolsim::advisor
