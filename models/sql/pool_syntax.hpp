#pragma once

#include <optional>

#include "models/pool/management.hpp"
#include "models/sql/definition_syntax.hpp"

// Statements on the pool itself.
namespace poolsim::sql {

// On a workload group, a classifier or the members of a role.
struct Manage {
  ManagementChange change;
};

// SET RESULT_SET_CACHING, or MODIFY (SERVICE_OBJECTIVE = ...).
struct AlterDatabase {
  std::optional<bool> result_cache;
  std::optional<ServiceLevel> level;
};

struct CreateMaterializedView {
  Name name;
  KeyedChoice<DistributionKind> distribution;  // hash or round-robin
  bool for_append = false;
  QueryPtr query;
};

struct AlterMaterializedView {
  Name name;
  bool rebuilds = true;  // or else it disables
};

}  // namespace poolsim::sql
