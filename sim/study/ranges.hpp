#pragma once

#include "sim/runtime/simulation.hpp"

namespace poolsim {

// Completes the ranges of a run: widens those of latency for the queues that a slower or faster pool would
// have, and draws from them those of waits and of targets.
void complete_ranges(const Simulation& simulation, Outcome& outcome);

}  // namespace poolsim
