#include "sim/study/groups.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/workload/log.hpp"

namespace poolsim {
namespace {

using Principals = std::vector<std::string>;

bool has_principal(const Principals& names, std::string_view wanted) {
  return std::ranges::any_of(names, [&](const std::string& name) { return same_name(name, wanted); });
}

// Each name under which a classifier can find the workload.
Principals principals_of(const Workload& workload, const WorkloadManagement& management) {
  Identity identity = workload.identity;
  if (workload.resource_class != ResourceClass::smallrc) identity.resource_class = workload.resource_class;
  Principals names{"public"};
  if (!identity.user.empty()) names.push_back(identity.user);
  for (const std::string_view role : management.roles_of(identity)) names.emplace_back(role);
  if (!workload.log) return names;
  for (const LoggedSender& sender : workload.log->senders) {
    if (sender.user.empty()) continue;
    names.push_back(sender.user);
    for (const std::string_view role : management.roles_of({.user = sender.user})) names.emplace_back(role);
  }
  return names;
}

// Empty if none of `names` is nearly one of `candidates`.
std::string near_principal(const Principals& names, const Principals& candidates) {
  for (const std::string& name : names) {
    const std::string advice = suggest(name, candidates, "");
    if (advice.ends_with("'?")) return "; " + advice;
  }
  return "";
}

void list_unmatched_members(const WorkloadManagement& management, const std::vector<Workload>& workloads,
                            Notes& notes) {
  const std::vector<Classifier> classifiers = management.classifiers();
  if (classifiers.empty()) return;
  Principals members, senders;
  for (const Classifier& classifier : classifiers) members.push_back(classifier.member);
  for (const Workload& workload : workloads) {
    const Principals names = principals_of(workload, management);
    senders.insert(senders.end(), names.begin(), names.end());
    const Identity& identity = workload.identity;
    Principals stated = identity.roles;
    if (!identity.user.empty()) stated.insert(stated.begin(), identity.user);
    const auto is_class = [](std::string_view role) { return find_resource_class(role).has_value(); };
    if (stated.empty() || std::ranges::any_of(management.roles_of(identity), is_class) ||
        std::ranges::any_of(names, [&](const std::string& name) { return has_principal(members, name); }))
      continue;
    notes.assume({workload.name, "classifier", "none",
                  fmt::format("no classifier's member is '{}'{}", join(stated, "' or '"),
                              near_principal(stated, members))});
  }
  for (const Classifier& classifier : classifiers) {
    if (has_principal(senders, classifier.member)) continue;
    notes.assume({classifier.name.value, "classifier", "matches nothing",
                  fmt::format("its member '{}' is no workload's `user` or role{}", classifier.member,
                              near_principal({classifier.member}, senders))});
  }
}

}  // namespace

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
  list_unmatched_members(management, workloads, notes);
  if (management.revision() > 0) return;
  for (const Workload& workload : workloads) {
    const Identity& identity = workload.identity;
    if (identity.user.empty() && identity.roles.empty() && identity.context.empty()) continue;
    notes.assume({"workloads", "user, roles and context", "named only",
                  "no classifier or role membership reads them"});
  }
}

}  // namespace poolsim
