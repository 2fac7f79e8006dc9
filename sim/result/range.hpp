#pragma once

#include "models/cost/profile.hpp"
#include "sim/result/doubt.hpp"

namespace poolsim {

// For a time that is all estimate: as far either way as the 90th percentile of the errors.
inline TimeRange range_about(Seconds time, WorkKind kind, const ProfileErrors& errors) {
  const double factor = errors.at(static_cast<std::size_t>(kind)).p90;
  return {time / factor, time * factor};
}

}  // namespace poolsim
