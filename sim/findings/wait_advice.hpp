#pragma once

#include <string>

#include "sim/result/result.hpp"

namespace poolsim {

// Why a workload waited for one cause, and what would lift it. Both are whole sentences.
struct WaitAdvice {
  std::string limit, fix;
};

// Capacity is slots, memory and the limit on queries.
WaitAdvice advise_on_capacity(const Result& result, const WorkloadResult& workload);
WaitAdvice advise_on_group_cap(const Result& result, const WorkloadResult& workload);
WaitAdvice advise_on_reservations(const Result& result, const WorkloadResult& workload);
WaitAdvice advise_on_importance(const Result& result, const WorkloadResult& workload);
WaitAdvice advise_on_connections(const Result& result, const WorkloadResult& workload);
WaitAdvice advise_on_locks(const Result& result, const WorkloadResult& workload);

}  // namespace poolsim
