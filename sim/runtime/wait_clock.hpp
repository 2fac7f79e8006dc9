#pragma once

#include <algorithm>
#include <map>

#include "sim/result/waits.hpp"

namespace poolsim {

// The pool's clocks at one moment.
struct CpuReading {
  int dwu = 0;
  Seconds now;
  Seconds busy;  // core-seconds served, over the number of cores
};

// Adds up the stretches of time in which something held, and the CPU's work in them. None spans two levels.
class WaitClock {
 public:
  void begin(const CpuReading& reading) { began_ = reading; }

  void end(const CpuReading& reading) {
    Sums& sums = by_level_[began_.dwu];
    sums.time += reading.now - began_.now;
    sums.busy += reading.busy - began_.busy;
  }

  WaitConditions conditions() const {
    const auto longest =
        std::ranges::max_element(by_level_, {}, [](const auto& one) { return one.second.time; });
    if (longest == by_level_.end() || longest->second.time == Seconds{}) return {};
    return {longest->first, std::clamp(100 * (longest->second.busy / longest->second.time), 0.0, 100.0)};
  }

 private:
  struct Sums {
    Seconds time, busy;
  };

  CpuReading began_;
  std::map<int, Sums> by_level_;
};

}  // namespace poolsim
