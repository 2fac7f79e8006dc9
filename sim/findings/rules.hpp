#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/result/result.hpp"

namespace poolsim {

// Documented: replication is advised below this compressed size ("Design guidance for replicated tables").
inline constexpr Bytes largest_replicated = 2 * gigabyte;

// An entry of a workload, with the facts of all its requests.
struct ObservedStatement {
  std::string name;       // WORKLOAD.STATEMENT
  std::string group;      // in which it runs: a resource class, or one of the user's
  Grant grant;            // the least that it gets there
  double executions = 1;  // that ended; 1 without a simulation
  Observations observed;  // its result and its transaction's log are the largest of any request
};

// How much slower than it could be something must be to matter.
struct Loss {
  double ratio = 1;
  Seconds delay;

  bool is_met(Seconds time, Seconds possible) const {
    return time >= ratio * possible && time - possible >= delay;
  }
};

using ObservedStatements = std::vector<ObservedStatement>;
using Findings = std::vector<Finding>;

ObservedStatements observe_statements(const Result& result);
const TableSummary* find_table(const Result& result, const std::string& name);  // null if there is none

// "daily.q1", or "daily.q1 and 2 other statements". A repeated name counts once.
std::string name_statements(const std::vector<std::string>& names);

bool has_data_skew(const TableSummary& table);

// The table whose replication would spare a join this move and cost less than the move does; null if none.
const TableSummary* table_to_replicate(const Result& result, const ObservedStatement& statement,
                                       const Observations::Move& move);

void add_skew_findings(const TableSummary& table, Findings& findings);
void add_storage_findings(const TableSummary& table, const ObservedStatements& statements,
                          Findings& findings);
void add_rowgroup_findings(const Result& result, const ObservedStatements& statements, Findings& findings);
void add_load_findings(const Result& result, const ObservedStatements& statements, Findings& findings);
void add_write_findings(const Result& result, const ObservedStatements& statements, Findings& findings);
void add_join_findings(const Result& result, const ObservedStatements& statements, Findings& findings);
void add_movement_findings(const Result& result, const ObservedStatement& statement, Findings& findings);
void add_memory_findings(const Result& result, const ObservedStatements& statements, Findings& findings);
void add_view_findings(const TableSummary& table, Findings& findings);
void add_cancellation_findings(const Result& result, Findings& findings);
void add_idle_finding(const Result& result, Findings& findings);
void add_tempdb_finding(const PoolResult& pool, Findings& findings);
void add_queueing_finding(const Result& result, const WorkloadResult& workload, Findings& findings);

// Names the smallest class that grants a distribution so much, at a higher level if need be. `need_less` is
// what to work on otherwise.
std::string advise_class(Bytes needed, const ServiceLevel& level, std::string_view need_less);

// The same for a statement, which may run in one of the user's groups.
std::string advise_grant(const ObservedStatement& statement, Bytes needed, const ServiceLevel& level,
                         std::string_view need_less);

// By rising grant at this level; a dynamic class comes before a static one of the same grant.
std::vector<ResourceClass> classes_by_grant(const ServiceLevel& level);

}  // namespace poolsim
