#pragma once

#include "sim/study/prepared.hpp"

namespace poolsim {

// After the check: decides which statements of a workload's log are replayed, and how many requests they
// cover.
void settle_log(Workload& workload, const std::vector<Action>& actions, const Program& program,
                const Start& start, Notes& notes);

// Fills in `logs`, and weights the coverage by their counts.
void add_logs(const Prepared& prepared, Result& result);

}  // namespace poolsim
