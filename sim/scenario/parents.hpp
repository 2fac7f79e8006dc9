#pragma once

#include <vector>

#include "sim/scenario/workloads.hpp"

namespace poolsim::reader {

// Turns each workload's `after`, given in the order of `list`, into indexes that form no cycle.
void link_parents(WorkloadList& list, const std::vector<std::vector<Word>>& after, Notes& notes);

}  // namespace poolsim::reader
