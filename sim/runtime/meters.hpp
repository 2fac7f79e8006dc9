#pragma once

#include <vector>

#include "models/core/units.hpp"

namespace poolsim {

// What the pool did over a stretch of time. Each Seconds is an integral: two requests for 3 s make 6 s.
struct Meters {
  Seconds running, queued, memory_pct, cpu;  // cpu: core-seconds of the compute nodes
  Seconds busy;                              // with any request at all, governed or not
  // `busy`, shared out at each moment among the workloads, and then the pool's own work, by their grants.
  std::vector<Seconds> busy_by_workload;
  int peak_running = 0, peak_queued = 0;
  Bytes peak_tempdb;
};

}  // namespace poolsim
