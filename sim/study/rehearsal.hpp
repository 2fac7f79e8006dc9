#pragma once

#include "sim/study/prepared.hpp"

// Running workloads without a simulation.
namespace poolsim {

// When a workload first runs, if jobs took no time.
struct FirstTurn {
  Seconds at;
  int depth = 0;  // jobs before it

  auto operator<=>(const FirstTurn&) const = default;
};
std::vector<FirstTurn> first_turns(const std::vector<Workload>& workloads);

// Each workload once, in the order of their first turns.
std::vector<WorkloadResult> rehearse_all(Prepared& prepared);

// An entry that never ran still has its plans judged.
void add_plans_of_idle_entries(Prepared& prepared, std::vector<WorkloadResult>& workloads);

}  // namespace poolsim
