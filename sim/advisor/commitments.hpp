#pragma once

#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "models/session/program.hpp"

namespace poolsim::advisor {

// What the scenario's SQL takes for granted about tables, on any branch and whether or not it runs. Tables go
// by object_key().
struct Commitments {
  std::map<std::string, std::set<std::string>> updated;  // columns, in lower case
  std::set<std::string> merged_into;                     // with WHEN NOT MATCHED, which needs a hashed table
  std::set<std::string> remade;                          // dropped, or renamed from or to
  std::set<std::string> reindexed;                       // its clustered index is named or replaced
  std::set<std::string> by_partition;                    // a statement names a partition or a boundary
  std::set<std::string> slid;
  std::vector<std::pair<std::string, std::string>> switched;
};

Commitments find_commitments(const Program& program);

}  // namespace poolsim::advisor
