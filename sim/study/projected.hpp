#pragma once

#include <optional>

#include "models/catalog/projection.hpp"
#include "sim/scenario/scenario.hpp"

namespace poolsim {

// Applies `project` to the clock and the workloads. The tables follow in prepare_start, which has their
// types.
std::optional<Projection> project_scenario(Scenario& scenario, Notes& notes);

}  // namespace poolsim
