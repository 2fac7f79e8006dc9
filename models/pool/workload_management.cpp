#include "models/pool/workload_management.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "models/core/diagnostics.hpp"
#include "models/core/text.hpp"
#include "models/pool/group_options.hpp"

namespace poolsim {
namespace {

// Documented: "CREATE WORKLOAD GROUP" and "CREATE WORKLOAD CLASSIFIER".
constexpr std::ptrdiff_t most_user_groups = 8;
constexpr std::size_t most_classifiers = 100;

void refuse_system_group(const Located<std::string>& name, const char* verb) {
  if (!find_resource_class(name.value)) return;
  throw ManagementError(name.where,
                        fmt::format("'{}' is a system workload group, and cannot be {}", name.value, verb),
                        "use a group with a name of your own");
}

double reserved_at(const WorkloadManagement& management, const ServiceLevel& level) {
  double pct = 0;
  for (const EffectiveGroup& group : management.user_groups_at(level)) pct += group.min_pct;
  return pct;
}

}  // namespace

void WorkloadManagement::apply(const ManagementChange& change) {
  std::visit([this](const auto& each) { this->change(each); }, change);
  ++revision_;
}

double WorkloadManagement::added_reservation(const ManagementChange& change,
                                             const ServiceLevel& level) const {
  WorkloadManagement after = *this;
  after.apply(change);
  return std::max(0.0, reserved_at(after, level) - reserved_at(*this, level));
}

Placement WorkloadManagement::placement(const Classification& classification) const {
  const GroupId group = classification.group;
  return {is_system_group(group) ? to_string(static_cast<ResourceClass>(group)) : user_group(group).name,
          classification.classifier != nullptr ? classification.classifier->name.value : "",
          classification.importance};
}

Grant WorkloadManagement::grant_alone(GroupId group, const ServiceLevel& level) const {
  const EffectiveGroup own = effective_groups(groups_, level).at(group);
  return flexible_grant(own, own.cap_pct - std::max(own.min_pct, own.min_grant.memory_pct));
}

std::vector<EffectiveGroup> WorkloadManagement::user_groups_at(const ServiceLevel& level) const {
  std::vector<EffectiveGroup> groups = effective_groups(groups_, level);
  groups.erase(groups.begin(), groups.begin() + resource_class_count);
  std::erase_if(groups, [](const EffectiveGroup& group) { return group.stated.is_dropped; });
  return groups;
}

void WorkloadManagement::change(const GroupDefinition& definition) {
  const Located<std::string>& name = definition.name;
  refuse_system_group(name, definition.alters ? "altered" : "created");
  if (definition.alters) existing_group(name);
  const auto own = std::ranges::find_if(
      groups_, [&](const WorkloadGroup& each) { return same_name(each.name, name.value); });
  if (!definition.alters && own != groups_.end() && !own->is_dropped) {
    throw ManagementError(name.where, fmt::format("workload group '{}' already exists", name.value),
                          "use ALTER WORKLOAD GROUP, or drop it first");
  }
  if (!definition.alters &&
      std::ranges::count(groups_, false, &WorkloadGroup::is_dropped) >= most_user_groups) {
    throw ManagementError(name.where,
                          fmt::format("workload group '{}' is one more than the {} that a pool may have",
                                      name.value, most_user_groups),
                          "drop a group, or let two workloads share one");
  }
  double others_pct = 0;
  for (auto other = groups_.begin(); other != groups_.end(); ++other)
    if (other != own && !other->is_dropped) others_pct += other->min_pct;
  WorkloadGroup group =
      with_options(definition.alters ? *own : WorkloadGroup{.name = name.value}, definition, others_pct);
  (own != groups_.end() ? *own : groups_.emplace_back()) = std::move(group);
}

void WorkloadManagement::change(const Classifier& classifier) {
  const Located<std::string>& name = classifier.name;
  const auto reject = [&](const std::string& cause, const char* suggestion) {
    throw ManagementError(name.where, fmt::format("workload classifier '{}' {}", name.value, cause),
                          suggestion);
  };
  if (std::ranges::any_of(
          rules_, [&](const Rule& rule) { return same_name(rule.classifier.name.value, name.value); }))
    reject("already exists", "give it another name, or drop it first");
  if (rules_.size() >= most_classifiers)
    reject(fmt::format("is one more than the {} that a pool may have", most_classifiers),
           "classify a role in place of its users");
  if (classifier.group.value.empty()) reject("has no WORKLOAD_GROUP", "name a group or a resource class");
  if (classifier.member.empty()) reject("has no MEMBERNAME", "name a user or a role");
  rules_.push_back({classifier, existing_group(classifier.group)});
}

void WorkloadManagement::change(const DropGroup& drop) {
  refuse_system_group(drop.name, "dropped");
  const GroupId group = existing_group(drop.name);
  if (const auto user = std::ranges::find(rules_, group, &Rule::group); user != rules_.end()) {
    throw ManagementError(drop.name.where,
                          fmt::format("workload group '{}' cannot be dropped while classifier '{}' uses it",
                                      drop.name.value, user->classifier.name.value),
                          "drop the classifier first");
  }
  groups_[group - resource_class_count].is_dropped = true;
}

void WorkloadManagement::change(const DropClassifier& drop) {
  const auto is_named = [&](const Rule& rule) {
    return same_name(rule.classifier.name.value, drop.name.value);
  };
  if (std::erase_if(rules_, is_named) > 0) return;
  std::vector<std::string> names;
  names.reserve(rules_.size());
  for (const Rule& rule : rules_) names.push_back(rule.classifier.name.value);
  throw ManagementError(drop.name.where,
                        fmt::format("workload classifier '{}' does not exist", drop.name.value),
                        suggest(drop.name.value, names, "create it first"));
}

void WorkloadManagement::change(const Membership& membership) {
  std::erase_if(memberships_, [&](const Membership& other) {
    return same_name(other.role.value, membership.role.value) &&
           same_name(other.member.value, membership.member.value);
  });
  memberships_.push_back(membership);
}

GroupId WorkloadManagement::existing_group(const Located<std::string>& name) const {
  if (const auto resource_class = find_resource_class(name.value)) return index_of(*resource_class);
  std::vector<std::string> names;
  for (std::size_t i = 0; i < groups_.size(); ++i) {
    if (groups_[i].is_dropped) continue;
    if (same_name(names.emplace_back(groups_[i].name), name.value)) return resource_class_count + i;
  }
  for (std::size_t i = 0; i < resource_class_count; ++i)
    names.push_back(to_string(static_cast<ResourceClass>(i)));
  throw ManagementError(name.where, fmt::format("workload group '{}' does not exist", name.value),
                        suggest(name.value, names, "create it first"));
}

}  // namespace poolsim
