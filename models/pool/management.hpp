#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "models/core/calendar.hpp"
#include "models/pool/importance.hpp"
#include "models/pool/resource_class.hpp"

namespace poolsim {

// CREATE or ALTER WORKLOAD GROUP, as written: no rule has been checked.
struct GroupDefinition {
  Located<std::string> name;
  bool alters = false;
  std::optional<Located<double>> min_pct, cap_pct, min_grant_pct, max_grant_pct, timeout_s;
  std::optional<Importance> importance;
};

// CREATE WORKLOAD CLASSIFIER.
struct Classifier {
  Located<std::string> name, group;
  std::string member;
  std::optional<std::string> label, context;
  std::optional<DailyWindow> window;
  std::optional<Importance> importance;
};

struct DropGroup {
  Located<std::string> name;
};

struct DropClassifier {
  Located<std::string> name;
};

// sp_addrolemember, sp_droprolemember and ALTER ROLE. The role may be a resource class.
struct Membership {
  Located<std::string> role, member;
  bool adds = true;
};

using ManagementChange = std::variant<GroupDefinition, Classifier, DropGroup, DropClassifier, Membership>;

// Who sends a request, as classifiers see it.
struct Identity {
  std::string user;
  std::vector<std::string> roles;
  std::string label;  // of requests that have none of their own
  std::string context;
  std::optional<ResourceClass> resource_class;  // of which the user is a direct member
};

}  // namespace poolsim
