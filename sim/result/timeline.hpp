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
  std::string asked_by;        // "schedule", or WORKLOAD.STEP
  Seconds began, ended;        // `ended` is the run's end if that came first
  Seconds rollback;            // from `began`, until the cancelled requests had rolled back
  std::int64_t cancelled = 0;  // requests
};

struct Timeline {
  std::vector<TimelinePoint> points;
  std::vector<PoolEvent> events;  // the first 500
  std::int64_t events_left_out = 0;
  std::string saturation;  // why the pool counts as saturated; empty if it does not
};

}  // namespace poolsim
