#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "models/pool/schedule.hpp"

namespace poolsim {

// Times count from the scenario's start.
struct TimelinePoint {
  Seconds start, length;
  double running = 0, queued = 0, memory_granted_pct = 0, cpu_pct = 0;  // means
  int peak_running = 0, peak_queued = 0;
  Bytes peak_tempdb;
  int dwu = 0;  // the highest; 0 if it was paused throughout
};

// A pause, resume or change of level that took place.
struct PoolEvent {
  PoolAction action;
  std::string asked_by;  // "schedule", or WORKLOAD.STEP
  Seconds began, ended;
  std::int64_t cancelled = 0;  // requests
};

struct Timeline {
  std::vector<TimelinePoint> points;
  std::vector<PoolEvent> events;
};

}  // namespace poolsim
