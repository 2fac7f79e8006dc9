#pragma once

#include <string>
#include <vector>

#include "sim/result/result.hpp"

namespace poolsim {

// An entry of a workload, with the facts of all its requests.
struct ObservedStatement {
  std::string name;       // WORKLOAD.STATEMENT
  std::string group;      // in which it runs: a resource class, or one of the user's
  Grant grant;            // the least that it gets there
  double executions = 1;  // that ended; 1 without a simulation
  Observations observed;  // its result and its transaction's log are the largest of any request
};

using ObservedStatements = std::vector<ObservedStatement>;

ObservedStatements observe_statements(const Result& result);
const TableSummary* find_table(const Result& result, const std::string& name);  // null if there is none

// "daily.q1", or "daily.q1 and 2 other statements". A repeated name counts once.
std::string name_statements(const std::vector<std::string>& names);

}  // namespace poolsim
