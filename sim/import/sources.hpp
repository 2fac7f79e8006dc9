#pragma once

#include <string>

#include "sim/import/inputs.hpp"

namespace poolsim::importing {

// The parts of a scenario that refer to the user's files. Each is empty if there are no such files.
std::string sql_section(const Inputs& inputs);
std::string workloads_section(const Inputs& inputs);

}  // namespace poolsim::importing
