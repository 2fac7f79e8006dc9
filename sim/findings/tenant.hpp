#pragma once

#include <algorithm>
#include <string>

#include "sim/result/result.hpp"

namespace poolsim {

// A workload in its group.
struct Tenant {
  const WorkloadResult& workload;
  GroupId id = 0;
  EffectiveGroup group;

  const std::string& group_name() const { return group.stated.name; }
  double grant_pct() const { return group.min_grant.memory_pct; }
  double largest_grant_pct() const {
    return std::min(workload.waited_for.largest_grant_pct, group.max_grant.memory_pct);
  }
  bool took_flexible_grants() const { return largest_grant_pct() > grant_pct(); }
};

Tenant tenant_at(const ServiceLevel& level, const PoolResult& pool, const WorkloadResult& workload);
Tenant tenant_of(const PoolResult& pool, const WorkloadResult& workload);

// The pool as it stood during some waits: its level, its groups at that level, and how busy it was.
PoolResult pool_during(const WaitConditions& waits, const PoolResult& pool);

}  // namespace poolsim
