#pragma once

#include <vector>

#include "sim/compare/difference.hpp"
#include "sim/compare/facts.hpp"

namespace poolsim::comparing {

template <class T>
struct Sides {
  const T &before, &after;
};

// The change as a share of the larger side, from 0 to 1.
double spread_of(double before, double after);

// Those that push the way that its time went come first, and among them the weightiest.
std::vector<Cause> work_causes(Sides<WorkFacts> work, Sides<PoolFacts> pool);

std::vector<Cause> table_causes(Sides<TableFacts> table);
std::vector<Cause> bill_causes(Sides<PoolFacts> pool);

}  // namespace poolsim::comparing
