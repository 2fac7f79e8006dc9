#pragma once

#include "models/storage/rowgroups.hpp"

namespace poolsim {

// Between a run's groups and its slices. Either may count hundreds of billions, so their product needs more
// than 64 bits.
__extension__ using GroupsBySlices = __int128;

inline std::int64_t slice_of_group(const GroupRun& run, std::int64_t group) {
  return static_cast<std::int64_t>(GroupsBySlices{group} * run.slices / run.count);
}

// Rounded up.
inline std::int64_t groups_in_slices(const GroupRun& run, std::int64_t slices) {
  return static_cast<std::int64_t>((GroupsBySlices{slices} * run.count + run.slices - 1) / run.slices);
}

}  // namespace poolsim
