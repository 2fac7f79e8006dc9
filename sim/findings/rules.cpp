#include "sim/findings/rules.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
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

std::optional<ResourceClass> smallest_class_holding(Bytes needed, const ServiceLevel& level) {
  for (const ResourceClass each : classes_by_grant(level)) {
    if (grant_for(each, level).per_distribution >= needed) return each;
  }
  return std::nullopt;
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

std::string advise_class(Bytes needed, const ServiceLevel& level, std::string_view need_less) {
  if (const auto holding = smallest_class_holding(needed, level)) {
    return fmt::format("Use resource_class: {}, which grants {} a distribution and runs {} at a time.",
                       to_string(*holding), format_bytes(grant_for(*holding, level).per_distribution),
                       max_concurrency(*holding, level));
  }
  for (const ServiceLevel& higher : service_levels()) {
    if (higher.dwu <= level.dwu) continue;
    if (const auto holding = smallest_class_holding(needed, higher)) {
      return fmt::format("No class at {} grants that much; {} at {} does. Otherwise work on {}.",
                         level.name(), to_string(*holding), higher.name(), need_less);
    }
  }
  return fmt::format("No class at any level grants that much. Work on {}.", need_less);
}

std::string advise_grant(const ObservedStatement& statement, Bytes needed, const ServiceLevel& level,
                         std::string_view need_less) {
  if (find_resource_class(statement.group)) return advise_class(needed, level, need_less);
  const double pct = std::ceil(statement.grant.memory_pct * (needed / statement.grant.per_distribution));
  if (pct > 100)
    return fmt::format("All of {} does not grant that much. Scale up, or work on {}.", level.name(),
                       need_less);
  return fmt::format(
      "Raise REQUEST_MIN_RESOURCE_GRANT_PERCENT of the group {} to {:.0f} or more, with a "
      "MIN_PERCENTAGE_RESOURCE that is a multiple of it and a cap that holds it.",
      statement.group, pct);
}

std::vector<ResourceClass> classes_by_grant(const ServiceLevel& level) {
  std::vector<ResourceClass> classes;
  for (int i = 0; i <= static_cast<int>(ResourceClass::staticrc80); ++i) {
    classes.push_back(static_cast<ResourceClass>(i));
  }
  std::ranges::stable_sort(classes, {},
                           [&](ResourceClass each) { return grant_for(each, level).per_distribution; });
  return classes;
}

}  // namespace poolsim
