#pragma once

#include <vector>

#include "sim/result/grid.hpp"
#include "sim/result/result.hpp"

namespace poolsim {

// The course of a run as flat tables. Each refers to its argument, which must outlive it.

Grid timeline_grid(const Result& result);
Grid pool_events_grid(const Result& result);
Grid groups_grid(const Result& result);
Grid bill_grid(const Result& result);  // its rows add up to the cost of the run
Grid occurrences_grid(const Result& result);
Grid path_grid(const std::vector<Occurrence>& path, const Result& result);

}  // namespace poolsim
