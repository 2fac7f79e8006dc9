#pragma once

#include <string>

#include "sim/import/inputs.hpp"

namespace poolsim::importing {

// The parts of a scenario that refer to the user's files. Each is empty if there are no such files. Paths
// start from `home`, or as they were given if that is empty.
std::string sql_section(const Inputs& inputs, const std::filesystem::path& home = {});
std::string workloads_section(const Inputs& inputs,
                              const std::vector<std::filesystem::path>& timeless_histories,
                              const std::filesystem::path& home = {});

}  // namespace poolsim::importing
