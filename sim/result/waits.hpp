#pragma once

#include "models/core/units.hpp"

namespace poolsim {

// Seconds that a workload's requests waited, by cause.
struct WaitCauses {
  Seconds slots, memory, query_limit;
  Seconds group_cap;     // their own group was full
  Seconds reservations;  // what was free was reserved for other groups
  Seconds importance;    // they fitted, but a more important request was waiting
  Seconds locks;
  Seconds connections;  // for one of the workload's `max_connections`
};

}  // namespace poolsim
