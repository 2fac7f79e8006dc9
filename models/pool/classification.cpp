#include <algorithm>
#include <tuple>

#include "models/core/text.hpp"
#include "models/pool/workload_management.hpp"

namespace poolsim {
namespace {

// Documented: "Workload classification for dedicated SQL pool".
constexpr int user_weight = 64, role_weight = 32, label_weight = 16, context_weight = 8, window_weight = 4;

bool has_role(std::span<const std::string_view> roles, std::string_view role) {
  return std::ranges::any_of(roles, [&](std::string_view each) { return same_name(each, role); });
}

// 0 if it does not match.
int weight_of(const Classifier& classifier, const Identity& identity, std::span<const std::string_view> roles,
              std::string_view label, Instant at) {
  const bool is_user = same_name(classifier.member, identity.user);
  if (!is_user && !has_role(roles, classifier.member) && !same_name(classifier.member, "public")) return 0;
  if (classifier.label && !same_name(*classifier.label, label)) return 0;
  if (classifier.context && !same_name(*classifier.context, identity.context)) return 0;
  if (classifier.window && !classifier.window->holds(at)) return 0;
  return (is_user ? user_weight : role_weight) + (classifier.label ? label_weight : 0) +
         (classifier.context ? context_weight : 0) + (classifier.window ? window_weight : 0);
}

}  // namespace

// Documented: weight decides, and then the highest resource class, a dynamic one before a static one.
// Assumed: a user's own classifier beats the user's membership, a user's group beats a class, a larger grant
// a smaller, and a higher importance a lower.
struct WorkloadManagement::Match {
  std::tuple<int, bool, bool, bool, double, Importance> rank;
  Classification classification;
};

WorkloadManagement::Match WorkloadManagement::match(int weight, GroupId group,
                                                    const Classifier* classifier) const {
  const bool is_class = is_system_group(group);
  Importance importance = is_class ? Importance::normal : user_group(group).importance;
  if (classifier != nullptr) importance = classifier->importance.value_or(importance);
  return {{weight, weight == user_weight && classifier != nullptr, !is_class,
           is_class && is_dynamic(static_cast<ResourceClass>(group)),
           is_class ? static_cast<double>(group) : user_group(group).min_grant_pct, importance},
          {group, importance, classifier}};
}

Classification WorkloadManagement::classify(const Identity& identity, std::string_view label,
                                            Instant at) const {
  if (rules_.empty() && memberships_.empty() && identity.roles.empty())
    return {.group = index_of(identity.resource_class.value_or(ResourceClass::smallrc))};

  std::vector<std::string_view> roles = direct_roles(identity);
  const std::size_t direct = roles.size();
  add_inherited(roles);
  Match best;
  const auto consider = [&](int weight, GroupId group, const Classifier* classifier) {
    if (weight == 0) return;
    if (const Match candidate = match(weight, group, classifier); candidate.rank > best.rank)
      best = candidate;
  };
  for (const Rule& rule : rules_)
    consider(weight_of(rule.classifier, identity, roles, label.empty() ? identity.label : label, at),
             rule.group, &rule.classifier);
  // Documented: direct membership of a resource class counts as the user's, and so beats a role's classifier.
  for (std::size_t i = 0; i < roles.size(); ++i)
    if (const auto resource_class = find_resource_class(roles[i]))
      consider(i < direct ? user_weight : role_weight, index_of(*resource_class), nullptr);
  return best.classification;
}

std::vector<Classifier> WorkloadManagement::classifiers() const {
  std::vector<Classifier> classifiers;
  classifiers.reserve(rules_.size());
  for (const Rule& rule : rules_) classifiers.push_back(rule.classifier);
  return classifiers;
}

std::vector<std::string_view> WorkloadManagement::roles_of(const Identity& identity) const {
  std::vector<std::string_view> roles = direct_roles(identity);
  add_inherited(roles);
  return roles;
}

std::vector<std::string_view> WorkloadManagement::direct_roles(const Identity& identity) const {
  std::vector<std::string_view> roles(identity.roles.begin(), identity.roles.end());
  if (identity.resource_class) roles.push_back(name_of(*identity.resource_class));
  for (const Membership& membership : memberships_) {
    if (!same_name(membership.member.value, identity.user)) continue;
    std::erase_if(roles, [&](std::string_view role) { return same_name(role, membership.role.value); });
    if (membership.adds) roles.emplace_back(membership.role.value);
  }
  return roles;
}

void WorkloadManagement::add_inherited(std::vector<std::string_view>& roles) const {
  for (std::size_t i = 0; i < roles.size(); ++i)
    for (const Membership& membership : memberships_)
      if (membership.adds && same_name(membership.member.value, roles[i]) &&
          !has_role(roles, membership.role.value))
        roles.emplace_back(membership.role.value);
}

}  // namespace poolsim
