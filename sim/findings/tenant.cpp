#include "sim/findings/tenant.hpp"

namespace poolsim {

Tenant tenant_at(const ServiceLevel& level, const PoolResult& pool, const WorkloadResult& workload) {
  GroupId id = index_of(workload.resource_class);
  std::vector<WorkloadGroup> stated;
  for (const EffectiveGroup& group : pool.groups) {
    if (group.stated.name == workload.placement.group) id = resource_class_count + stated.size();
    stated.push_back(group.stated);
  }
  return {workload, id, effective_groups(stated, level)[id]};
}

Tenant tenant_of(const PoolResult& pool, const WorkloadResult& workload) {
  return tenant_at(pool.level, pool, workload);
}

PoolResult pool_during(const WaitConditions& waits, const PoolResult& pool) {
  PoolResult then{
      .level = pool.level, .peak_queued = pool.peak_queued, .cpu_pct = pool.cpu_pct, .groups = pool.groups};
  const auto levels = service_levels();
  const auto level = std::ranges::find(levels, waits.dwu, &ServiceLevel::dwu);
  if (level == levels.end()) return then;
  then.level = *level;
  then.cpu_pct = waits.cpu_pct;
  std::vector<WorkloadGroup> stated;
  for (const EffectiveGroup& group : pool.groups) stated.push_back(group.stated);
  const auto effective = effective_groups(stated, then.level);
  then.groups.assign(effective.begin() + resource_class_count, effective.end());
  return then;
}

}  // namespace poolsim
