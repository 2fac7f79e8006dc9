#pragma once

#include <cstdint>
#include <vector>

#include "models/pool/admission.hpp"
#include "models/pool/workload_management.hpp"
#include "sim/result/result.hpp"

namespace poolsim {

// What one workload's requests met at the control node.
class Usage {
 public:
  void classified(const Classification& classification, const WorkloadManagement& management, bool governed);
  void count_running(int sign);
  void queued_for(const TimeByLimit& times);
  void blocked_for(Seconds time) { waited_for_.locks += time; }

  // Leaves the waits for a connection as they are.
  void report(WorkloadResult& result) const;

 private:
  struct Destination {
    GroupId group = 0;
    Placement placement;
    std::int64_t governed = 0;  // requests
  };

  int running_ = 0, peak_running_ = 0;
  WaitCauses waited_for_;
  std::vector<Destination> destinations_;
};

}  // namespace poolsim
