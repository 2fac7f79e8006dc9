#pragma once

#include <vector>

#include "sim/compare/difference.hpp"

namespace poolsim::comparing {

// The keys of the two results' scenarios that differ; then what the files that they name must have changed,
// as far as the results show it.
std::vector<InputChange> input_changes(const nlohmann::ordered_json& before,
                                       const nlohmann::ordered_json& after);

}  // namespace poolsim::comparing
