#pragma once

#include <vector>

#include "models/pool/admission.hpp"
#include "sim/runtime/meters.hpp"

namespace poolsim {

// Keeps the control node's meters, but for CPU and tempdb. Call `advance` before anything that they count
// changes.
class Metering {
 public:
  Metering(const Admission& admission, std::size_t workloads);

  void advance(Seconds now);

  // `workload` is one past the last for the pool's own work.
  void count_request(std::size_t workload, int sign);
  void count_grant(std::size_t workload, double pct, int sign);

  Meters take(Seconds now);

 private:
  struct Presence {
    int requests = 0, grants = 0;
    double granted_pct = 0;
  };

  void note_peaks();

  const Admission& admission_;
  std::vector<Presence> workloads_;
  Presence all_;
  Meters meters_;
  Seconds until_;
};

}  // namespace poolsim
