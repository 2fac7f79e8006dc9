#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "models/pool/admission.hpp"
#include "models/pool/workload_management.hpp"
#include "sim/result/result.hpp"
#include "sim/runtime/wait_clock.hpp"

namespace poolsim {

// What one workload's requests met at the control node.
class Usage {
 public:
  // `read_cpu` is called only as a wait begins or ends, since it visits every node.
  Usage(std::optional<int> max_connections, std::function<CpuReading()> read_cpu);

  void classified(const Classification& classification, const WorkloadManagement& management, bool governed);
  void count_present(int sign);
  void count_running(int sign);
  void granted(int dwu, double pct);
  void join_queue();
  void leave_queue(const TimeByLimit& times);
  void blocked_for(Seconds time) { waited_for_.locks += time; }

  // Leaves the waits for a connection as they are.
  void report(WorkloadResult& result) const;

 private:
  struct Destination {
    GroupId group = 0;
    Placement placement;
    std::int64_t governed = 0;  // requests
  };

  std::optional<int> max_connections_;
  std::function<CpuReading()> read_cpu_;
  int present_ = 0, queued_ = 0, running_ = 0, peak_running_ = 0;
  WaitClock in_queue_, at_connection_limit_;
  std::map<int, double> largest_grant_pct_;  // by DWU
  WaitCauses waited_for_;
  std::vector<Destination> destinations_;
};

}  // namespace poolsim
