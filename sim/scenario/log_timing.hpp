#pragma once

#include "sim/scenario/timing.hpp"

namespace poolsim::reader {

bool states_arrivals(const Members& members);

// A mix without timing of its own arrives as often as the log's requests did.
void time_mix(const Members& members, const RunSpan& run, Workload& workload, Notes& notes);

// Lays the log's times on the scenario's clock.
void time_replay(const Members& members, const RunSpan& run, Workload& workload, Notes& notes);

}  // namespace poolsim::reader
