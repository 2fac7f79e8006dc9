#pragma once

#include <optional>

#include "sim/trials/figures.hpp"
#include "sim/trials/statistics.hpp"

namespace poolsim::trials {

Json estimate_json(const std::optional<Estimate>& estimate);  // null if it is absent

// A figure of a run's summary: its mean and interval, and any change from the baseline.
Json figure_json(const Series& series, const std::optional<Change>& change);

}  // namespace poolsim::trials
