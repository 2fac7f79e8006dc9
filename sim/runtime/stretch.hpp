#pragma once

#include "sim/runtime/meters.hpp"

namespace poolsim {

// A time in which the pool kept its level, and what it did then.
struct Stretch {
  Seconds from, to;
  int dwu = 0;             // billed; 0 while paused
  bool is_serving = true;  // online, or waiting for rollbacks
  double cores = 1;        // of all compute nodes
  Meters meters;

  Seconds length() const { return to - from; }
};

}  // namespace poolsim
