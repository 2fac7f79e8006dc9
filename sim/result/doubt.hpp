#pragma once

#include "models/cost/marks.hpp"

namespace poolsim {

// Where a real pool's time is likely to lie. `high` is infinite if a slower pool would not keep up.
struct TimeRange {
  Seconds low, high;

  TimeRange& operator+=(const TimeRange& other) { return *this = {low + other.low, high + other.high}; }
};

// These add up to a time.
struct TimeSplit {
  Seconds shrinks;  // with more DWU
  Seconds stays;    // even at the highest level
  Seconds waits;    // in the queue, for locks and for connections
  Seconds stated;   // by the scenario, such as a WAITFOR: no estimate

  Seconds sum() const { return shrinks + stays + waits + stated; }
  TimeSplit times(double by) const { return {shrinks * by, stays * by, waits * by, stated * by}; }
  TimeSplit& operator+=(const TimeSplit& other) {
    return *this = {shrinks + other.shrinks, stays + other.stays, waits + other.waits, stated + other.stated};
  }
};

// What a workload's mean arrival takes of the pool.
struct Demand {
  Seconds machines;  // of all the cores, disks or links, whichever it needs longest
  Seconds seats;     // of all the room for running requests
};

}  // namespace poolsim
