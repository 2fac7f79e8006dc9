#pragma once

#include "sim/runtime/meters.hpp"

namespace poolsim {

// What the pool did over a time in which it kept its level.
struct MeterReading {
  Seconds from, to;
  int dwu = 0;             // billed; 0 while paused
  bool is_serving = true;  // online, or waiting for rollbacks
  double cores = 1;        // of all compute nodes
  Meters meters;

  Seconds length() const { return to - from; }
};

}  // namespace poolsim
