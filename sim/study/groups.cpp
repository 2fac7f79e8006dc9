#include "sim/study/groups.hpp"

#include <fmt/core.h>

namespace poolsim {

void list_group_assumptions(const WorkloadManagement& management, const std::vector<Workload>& workloads,
                            const ServiceLevel& level, Notes& notes) {
  for (const EffectiveGroup& group : management.user_groups_at(level)) {
    const WorkloadGroup& stated = group.stated;
    notes.assume({"workload groups", "CPU", "in proportion to grants, between each group's min and cap",
                  "how a busy CPU is shared is not documented"});
    if (stated.max_grant_pct > stated.min_grant_pct) {
      notes.assume({stated.name, "grant",
                    "the largest, or else the smallest doubled as often as the shared pool allows",
                    "how the service chooses between the two is not documented"});
    }
    if (group.min_grant.memory_pct < stated.min_grant_pct) {
      notes.assume({stated.name, "grant", fmt::format("{} %", group.min_grant.memory_pct),
                    "other groups' reservations leave no more"});
    }
    if (group.cap_pct > stated.cap_pct) {
      notes.assume(
          {stated.name, "cap", fmt::format("{} %", group.cap_pct), "no grant is smaller at " + level.name()});
    }
  }
  if (management.revision() > 0) return;
  for (const Workload& workload : workloads) {
    const Identity& identity = workload.identity;
    if (identity.user.empty() && identity.roles.empty() && identity.context.empty()) continue;
    notes.assume({"workloads", "user, roles and context", "named only",
                  "no classifier or role membership reads them"});
  }
}

}  // namespace poolsim
