#pragma once

#include <map>
#include <string>
#include <vector>

#include "sim/advisor/survey.hpp"

namespace poolsim::advisor {

// The T-SQL that gives some tables other designs, in parts that can be timed apart.
struct Migration {
  std::string drop_views;  // materialized ones, which forbid renaming their tables
  std::map<TableId, std::string> tables;
  std::string create_views;

  std::string text() const;
};

// Rebuilds `tables` as `wanted` has them. `today` has what they carry now: indexes, statistics and views.
Migration migration_to(const Warehouse& wanted, const std::vector<TableId>& tables, const Prepared& today,
                       const Survey& survey);

// Gives the user of a workload another resource class; or says how, if that user is unknown or shared.
std::string class_script(const std::vector<Workload>& workloads, std::size_t workload, ResourceClass from,
                         ResourceClass to);

// Lines of comment that nothing in `text` can end.
std::string sql_comment(const std::string& text);

// What stands before every script that rebuilds a table.
extern const std::string_view script_warnings;

}  // namespace poolsim::advisor
