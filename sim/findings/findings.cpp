#include "sim/findings/findings.hpp"

#include <algorithm>
#include <functional>

#include "sim/findings/rules.hpp"

namespace poolsim {

// Among equally severe findings causes come before symptoms: tables, then statements, then the queue.
std::vector<Finding> draw_findings(const Result& result) {
  Findings findings;
  const ObservedStatements statements = observe_statements(result);
  for (const TableSummary& table : result.tables) {
    if (table.is_external) continue;
    add_skew_findings(table, findings);
    add_view_findings(table, findings);
    if (!table.view) add_storage_findings(table, statements, findings);  // a view has no choice of index
  }
  add_rowgroup_findings(result, statements, findings);
  add_write_findings(result, statements, findings);
  add_load_findings(result, statements, findings);
  add_join_findings(result, statements, findings);
  for (const ObservedStatement& statement : statements) add_movement_findings(result, statement, findings);
  add_memory_findings(result, statements, findings);
  add_tempdb_finding(result.pool, findings);
  if (result.simulated) {
    for (const WorkloadResult& workload : result.workloads) add_queueing_finding(result, workload, findings);
    add_cancellation_findings(result, findings);
    add_idle_finding(result, findings);
  }
  std::ranges::stable_sort(findings, std::greater{}, &Finding::severity);
  return findings;
}

}  // namespace poolsim
