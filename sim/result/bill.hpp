#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "models/core/units.hpp"

namespace poolsim {

struct WorkloadCost {
  double usd = 0;                      // its share of the time in which the pool was busy
  std::optional<double> per_thousand;  // of its arrivals that completed; absent if none did
};

// Money is in US dollars.
struct Bill {
  double compute = 0, storage = 0;       // of the run, which pays for every clock hour that it touches
  double per_month = 0;                  // of both, over 730 hours
  double storage_per_month = 0;          // the part of `per_month` that no pause saves
  double stored_tb = 0;                  // billed at the end, in whole TB
  std::map<int, double> hours_by_level;  // billed, by DWU
  Seconds paused, idle;                  // idle: online with no request

  // These add up to `compute`.
  std::vector<WorkloadCost> by_workload;
  double own_work = 0;   // the pool's, such as filling a replicated table's cache
  double idle_cost = 0;  // billed time with no request, be the pool online, changing or paused

  std::int64_t queries = 0;                    // executions of entries that completed
  std::optional<double> per_thousand_queries;  // `compute`, idle time included

  // Clock hours that lie wholly within the run, were billed, and saw no request: a pause would save them.
  double empty_hours = 0, empty_hours_cost = 0;
  int longest_empty_hours = 0;  // in a row
  // The clock hours wholly within the run, by hour of the week; 0 is Monday 00:00 UTC.
  struct HourOfWeek {
    int billed = 0, empty = 0;
  };
  std::array<HourOfWeek, 168> week{};

  // What the workloads' timings say.
  bool has_weekly_rhythm = false;  // some keep to days of the week, and all repeat within a week
  bool has_working_hours = false;  // some keep to hours of the day or days of the week
};

}  // namespace poolsim
