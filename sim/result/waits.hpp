#pragma once

#include "models/core/units.hpp"

namespace poolsim {

// The pool while a workload waited, at the level at which it did so longest.
struct WaitConditions {
  int dwu = 0;  // 0 if it never did
  double cpu_pct = 0;
};

// Seconds that a workload's requests waited, by cause.
struct WaitCauses {
  Seconds slots, memory, query_limit;
  Seconds group_cap;     // their own group was full
  Seconds reservations;  // what was free was reserved for other groups
  Seconds importance;    // they fitted, but a more important request was waiting
  Seconds locks;
  Seconds connections;  // for one of the workload's `max_connections`

  WaitConditions in_queue;
  WaitConditions at_connection_limit;  // while all of its `max_connections` had a request
  double largest_grant_pct = 0;        // of its requests, at the level of `in_queue` if there is one
};

}  // namespace poolsim
