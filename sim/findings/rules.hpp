#pragma once

#include <vector>

#include "sim/findings/observed.hpp"

namespace poolsim {

// Documented: replication is advised below this compressed size ("Design guidance for replicated tables").
inline constexpr Bytes largest_replicated = 2 * gigabyte;

// How much slower than it could be something must be to matter.
struct Loss {
  double ratio = 1;
  Seconds delay;

  bool is_met(Seconds time, Seconds possible) const {
    return time >= ratio * possible && time - possible >= delay;
  }
};

using Findings = std::vector<Finding>;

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

}  // namespace poolsim
