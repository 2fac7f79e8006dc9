#pragma once

#include "sim/advisor/judge.hpp"
#include "sim/trials/statistics.hpp"

namespace poolsim::advisor {

// The total time in each replication.
trials::Series total_times(const trials::Trial& trial, const Judge& judge);

// Without the replication that the search saw, unless that is the only one.
trials::Trial on_fresh_seeds(trials::Trial trial);

// On fresh seeds it harms nothing, and it mends a fault, or is faster beyond a tie in all, or is so for one
// workload while none is slower.
bool is_confirmed(const trials::Trial& trial, const trials::Trial& other, const Judge& judge);

}  // namespace poolsim::advisor
