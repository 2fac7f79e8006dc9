#pragma once

#include "sim/scenario/scenario.hpp"

namespace poolsim {

// As read_scenario, from YAML without includes. Its paths start from the current folder.
Scenario read_scenario_text(std::string yaml, const std::string& name, Notes& notes);

}  // namespace poolsim
