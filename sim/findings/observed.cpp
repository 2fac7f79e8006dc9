#include "sim/findings/observed.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/result/wording.hpp"

namespace poolsim {
namespace {

template <class Fact>
void append(std::vector<Fact>& all, const std::vector<Fact>& more) {
  all.insert(all.end(), more.begin(), more.end());
}

void merge(Observations& all, const Observations& more) {
  append(all.moves, more.moves);
  append(all.imbalances, more.imbalances);
  append(all.type_mismatches, more.type_mismatches);
  append(all.fan_outs, more.fan_outs);
  append(all.spills, more.spills);
  append(all.wide_columns, more.wide_columns);
  append(all.writes, more.writes);
  append(all.inputs, more.inputs);
  append(all.misbeliefs, more.misbeliefs);
  if (more.transaction_log > all.transaction_log) {
    all.transaction_log = more.transaction_log;
    all.transaction_log_max_over_mean = more.transaction_log_max_over_mean;
  }
  if (more.result_bytes > all.result_bytes) {
    all.result_rows = more.result_rows;
    all.result_bytes = more.result_bytes;
    all.result_time = more.result_time;
  }
}

Grant least_grant(const std::string& group, const PoolResult& pool) {
  for (const EffectiveGroup& each : pool.groups) {
    if (same_name(each.stated.name, group)) return each.min_grant;
  }
  return grant_for(find_resource_class(group).value_or(ResourceClass::smallrc), pool.level);
}

}  // namespace

ObservedStatements observe_statements(const Result& result) {
  ObservedStatements statements;
  for (const WorkloadResult& workload : result.workloads) {
    const std::string group = group_name(workload.placement, workload.resource_class);
    for (const StatementResult& statement : workload.statements) {
      statements.push_back(
          {.name = workload.name + "." + statement.name,
           .group = group,
           .grant = least_grant(group, result.pool),
           .executions = result.simulated ? static_cast<double>(statement.completed + statement.failed) : 1});
      for (const auto& request : statement.requests) merge(statements.back().observed, request->observed);
    }
  }
  return statements;
}

const TableSummary* find_table(const Result& result, const std::string& name) {
  const auto found = std::ranges::find_if(
      result.tables, [&](const TableSummary& table) { return same_name(table.name, name); });
  return found == result.tables.end() ? nullptr : &*found;
}

std::string name_statements(const std::vector<std::string>& names) {
  const std::size_t others = std::set(names.begin(), names.end()).size() - 1;
  if (others == 0) return names.front();
  return fmt::format("{} and {} other statement{}", names.front(), others, others == 1 ? "" : "s");
}

}  // namespace poolsim
