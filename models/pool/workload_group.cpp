#include "models/pool/workload_group.hpp"

#include <algorithm>
#include <cmath>

#include "models/core/distributions.hpp"

namespace poolsim {
namespace {

int times_within(double whole_pct, double part_pct) {
  return static_cast<int>(std::floor((whole_pct + rounding_pct) / part_pct));
}

Grant grant_of_share(double pct, const ServiceLevel& level) {
  return {.memory_pct = pct, .per_distribution = level.memory() * pct / (100.0 * distribution_count)};
}

Grant resized(const Grant& grant, double pct) {
  const double factor = pct / grant.memory_pct;
  return {.slots = grant.slots == 0 ? 0 : std::max(1, static_cast<int>(grant.slots * factor)),
          .memory_pct = pct,
          .per_distribution = grant.per_distribution * factor};
}

// Documented: "CREATE WORKLOAD GROUP", under effective values. Assumed: the cap rises with the smallest
// grant.
EffectiveGroup user_group_alone(const WorkloadGroup& stated, const ServiceLevel& level) {
  const double least = std::max(stated.min_grant_pct, level.min_grant_pct);
  return {.stated = stated,
          .min_pct = stated.min_pct < least || stated.is_dropped ? 0 : stated.min_pct,
          .cap_pct = std::max(stated.cap_pct, least),
          .min_grant = grant_of_share(least, level),
          .max_grant = grant_of_share(std::max(stated.max_grant_pct, least), level),
          .max_concurrency = level.max_running};
}

EffectiveGroup system_group_alone(ResourceClass resource_class, const ServiceLevel& level) {
  const Grant grant = grant_for(resource_class, level);
  return {.stated = {.name = to_string(resource_class),
                     .min_grant_pct = grant.memory_pct,
                     .max_grant_pct = grant.memory_pct},
          .min_grant = grant,
          .max_grant = grant,
          .max_concurrency = max_concurrency(resource_class, level)};
}

// Assumed: a grant that could never be met shrinks to the cap, as far as the level's smallest.
void fit_beside(double others_pct, const ServiceLevel& level, EffectiveGroup& group) {
  group.cap_pct = std::min(group.cap_pct, 100 - others_pct);
  if (group.cap_pct < std::min(group.min_grant.memory_pct, level.min_grant_pct)) {
    group.is_crowded_out = true;
    group.min_grant = group.max_grant = grant_for(ResourceClass::smallrc, level);
    group.max_concurrency = 1;
    return;
  }
  for (Grant* grant : {&group.min_grant, &group.max_grant})
    if (grant->memory_pct > group.cap_pct) *grant = resized(*grant, group.cap_pct);
  const double least = group.min_grant.memory_pct;
  group.max_concurrency = std::min(group.max_concurrency, times_within(group.cap_pct, least));
  group.guaranteed_concurrency = std::min(group.max_concurrency, times_within(group.min_pct, least));
}

}  // namespace

std::vector<EffectiveGroup> effective_groups(std::span<const WorkloadGroup> user_groups,
                                             const ServiceLevel& level) {
  std::vector<EffectiveGroup> groups;
  groups.reserve(resource_class_count + user_groups.size());
  for (std::size_t i = 0; i < resource_class_count; ++i)
    groups.push_back(system_group_alone(static_cast<ResourceClass>(i), level));
  double reserved_pct = 0;
  for (const WorkloadGroup& stated : user_groups)
    reserved_pct += groups.emplace_back(user_group_alone(stated, level)).min_pct;
  for (EffectiveGroup& group : groups) fit_beside(reserved_pct - group.min_pct, level, group);
  return groups;
}

// Assumed: the largest grant, or else the smallest doubled as often as fits. Each distinct grant costs an
// evaluation of every query that meets it.
Grant flexible_grant(const EffectiveGroup& group, double spare_pct) {
  double pct = group.min_grant.memory_pct;
  const double most = pct + spare_pct + rounding_pct;
  if (group.max_grant.memory_pct <= most) return group.max_grant;
  while (2 * pct <= most) pct *= 2;
  return resized(group.min_grant, pct);
}

}  // namespace poolsim
