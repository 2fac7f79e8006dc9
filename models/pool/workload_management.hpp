#pragma once

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "models/core/service_error.hpp"
#include "models/pool/management.hpp"
#include "models/pool/workload_group.hpp"

namespace poolsim {

// A change that the service rejects, with the place of the option or the name at fault.
class ManagementError : public ServiceError {
 public:
  ManagementError(Position where, const std::string& cause, std::string suggestion)
      : ServiceError(0, cause), where_(std::move(where)), suggestion_(std::move(suggestion)) {}

  const Position& where() const { return where_; }
  const std::string& suggestion() const { return suggestion_; }

 private:
  Position where_;
  std::string suggestion_;
};

struct Classification {
  GroupId group = index_of(ResourceClass::smallrc);
  Importance importance = Importance::normal;
  const Classifier* classifier = nullptr;  // valid until the next change
};

// The pool's workload groups, classifiers and role members.
class WorkloadManagement {
 public:
  // Throws ManagementError, and then nothing has changed.
  void apply(const ManagementChange& change);

  // How much more of the pool is reserved after the change: a request's `reserves_pct`. Throws as `apply`
  // does.
  double added_reservation(const ManagementChange& change, const ServiceLevel& level) const;

  // `label` is the request's own, or empty.
  Classification classify(const Identity& identity, std::string_view label, Instant at) const;
  Placement placement(const Classification& classification) const;

  // What a request of the group gets when it is alone on the pool.
  Grant grant_alone(GroupId group, const ServiceLevel& level) const;

  // The user's groups that exist, for reports.
  std::vector<EffectiveGroup> user_groups_at(const ServiceLevel& level) const;

  std::vector<Classifier> classifiers() const;
  // Its own, its user's, its resource class, and those that they are members of.
  std::vector<std::string_view> roles_of(const Identity& identity) const;

  std::span<const WorkloadGroup> user_groups() const { return groups_; }  // by GroupId, the dropped too
  std::uint64_t revision() const { return revision_; }                    // each change raises it

 private:
  struct Rule {
    Classifier classifier;
    GroupId group = 0;
  };
  struct Match;

  void change(const GroupDefinition& definition);
  void change(const Classifier& classifier);
  void change(const DropGroup& drop);
  void change(const DropClassifier& drop);
  void change(const Membership& membership);
  GroupId existing_group(const Located<std::string>& name) const;
  const WorkloadGroup& user_group(GroupId group) const { return groups_[group - resource_class_count]; }
  std::vector<std::string_view> direct_roles(const Identity& identity) const;
  void add_inherited(std::vector<std::string_view>& roles) const;
  Match match(int weight, GroupId group, const Classifier* classifier) const;

  std::vector<WorkloadGroup> groups_;
  std::vector<Rule> rules_;
  std::vector<Membership> memberships_;  // the last word on each role and member
  std::uint64_t revision_ = 0;
};

}  // namespace poolsim
