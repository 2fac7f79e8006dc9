#pragma once

#include <vector>

#include "models/pool/schedule.hpp"
#include "sim/scenario/timing.hpp"

namespace poolsim::reader {

// `pool.schedule`.
std::vector<ScheduledAction> read_schedule(const Node& list, const RunSpan& run, Notes& notes);

}  // namespace poolsim::reader
