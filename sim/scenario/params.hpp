#pragma once

#include <vector>

#include "models/workload/workload.hpp"
#include "sim/scenario/members.hpp"

namespace poolsim::reader {

// An entry's `params`, which may be null, laid over those of its page.
std::vector<Parameter> read_params(const Node* map, std::vector<Parameter> inherited, Notes& notes);

}  // namespace poolsim::reader
