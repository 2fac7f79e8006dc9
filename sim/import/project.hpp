#pragma once

#include <map>
#include <string>
#include <vector>

#include "models/catalog/description.hpp"
#include "models/core/diagnostics.hpp"

namespace poolsim::importing {

// Executions that use a column so. A file of queries counts once; without workloads, so does each procedure.
struct ColumnUse {
  double joins = 0, filters = 0, group_bys = 0;
};

struct ProjectTable {
  std::string key;
  TableDesign design;
  TableDescription description;  // its DDL's
  double executions = 0;         // that name it
  std::map<std::size_t, ColumnUse> uses;
  std::vector<std::string> other_keys;  // that it has before or after a RENAME, as dbt's tables do
};

// What the SQL defines and uses, read as `check` reads it.
struct Project {
  std::vector<ProjectTable> tables;
  std::size_t views = 0;
  std::vector<std::string> procedures;
  double executions = 0;  // of all the workloads
  std::vector<Skipped> skipped;
  std::vector<std::string> variables;  // SQLCMD's, that have no value
  std::vector<std::string> not_run;    // kinds of statement that stand among the definitions
  std::vector<Assumption> unread;      // columns of histories, each with its place as the object
};

// From a scenario's text. Throws InputError.
Project read_project(const std::string& yaml);

}  // namespace poolsim::importing
