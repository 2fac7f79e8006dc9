#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/findings/rules.hpp"

namespace poolsim {
namespace {

using Misbelief = Observations::Misbelief;

// All assumed.
constexpr Loss flagged_plan_loss{.ratio = 1.2, .delay = {0.5}};
constexpr Seconds critical_plan_delay = 5 * one_minute;
constexpr std::int64_t fewest_voidings = 3;
constexpr double flagged_uncached_share = 0.2;
constexpr std::int64_t many_builds = 10;
constexpr double flagged_cap_share = 0.25, warning_cap_share = 0.5;
constexpr Bytes flagged_log = gigabyte;  // a higher cap makes no rollback shorter
constexpr double noted_log_imbalance = 1.5;

Finding stale_statistics(const Misbelief& wrong, const std::vector<std::string>& statements) {
  const std::string state = wrong.missing ? "It has no statistics" : "Its statistics are stale";
  const std::string belief =
      format_count(wrong.believed_rows) == format_count(wrong.rows)
          ? fmt::format("the optimizer misjudges the values of its {} rows", format_count(wrong.rows))
          : fmt::format("the optimizer believes it has {} rows, not {}", format_count(wrong.believed_rows),
                        format_count(wrong.rows));
  return {.code = "stale-statistics",
          .severity = wrong.time - wrong.informed_time >= critical_plan_delay ? Severity::critical
                                                                              : Severity::warning,
          .object = wrong.table,
          .message = fmt::format(
              "{}, so {}. That misleads {}{}. It takes {}, where fresh statistics would make it {}.", state,
              belief, name_statements(statements), wrong.consequence.empty() ? "" : ": " + wrong.consequence,
              format_time(wrong.time), format_time(wrong.informed_time)),
          .fix = wrong.missing
                     ? fmt::format("Run CREATE STATISTICS on the columns of {} that are joined and filtered, "
                                   "once it is filled{}.",
                                   wrong.table,
                                   wrong.is_temporary ? "; a temporary table gets none automatically" : "")
                     : fmt::format("Run UPDATE STATISTICS {} after each load; the service never does.",
                                   wrong.table)};
}

void add_stale_statistics(const ObservedStatements& statements, Findings& findings) {
  struct Misled {
    const Misbelief* worst = nullptr;
    std::vector<std::string> statements;  // the worst one first
  };
  std::map<std::string, Misled> by_table;
  for (const ObservedStatement& statement : statements) {
    for (const Misbelief& wrong : statement.observed.misbeliefs) {
      if (!flagged_plan_loss.is_met(wrong.time, wrong.informed_time)) continue;
      Misled& misled = by_table[lower(wrong.table)];
      misled.statements.push_back(statement.name);
      if (misled.worst != nullptr &&
          wrong.time - wrong.informed_time <= misled.worst->time - misled.worst->informed_time)
        continue;
      misled.worst = &wrong;
      std::swap(misled.statements.front(), misled.statements.back());
    }
  }
  for (const auto& [table, misled] : by_table)
    findings.push_back(stale_statistics(*misled.worst, misled.statements));
}

void add_replicated_churn(const TableSummary& table, Seconds simulated, Findings& findings) {
  const TableActivity& did = table.activity;
  if (!table.is_replicated || std::max(did.writes, did.replica_builds) < fewest_voidings) return;
  const bool often_uncached = did.reads_without_replica >= fewest_voidings &&
                              static_cast<double>(did.reads_without_replica) >=
                                  flagged_uncached_share * static_cast<double>(did.reads);
  const bool often_built =
      did.replica_builds >= many_builds && static_cast<double>(did.replica_builds) > simulated / one_hour;
  if (!often_uncached && !often_built) return;
  findings.push_back(
      {.code = "replicated-churn",
       .severity = often_uncached ? Severity::warning : Severity::info,
       .object = table.name,
       .message = fmt::format(
           "It is written {} times in {}, and each write voids the nodes' copies of its {}. They are built "
           "{} times, and {} of {} reads find none and use the round-robin master copy.",
           did.writes, format_time(simulated), format_bytes(table.size), did.replica_builds,
           did.reads_without_replica, did.reads),
       .fix = "Write it in fewer batches, each followed by a SELECT TOP 1 that starts the build; or "
              "distribute it by hash or round_robin.",
       .documented = true});
}

void add_large_transaction(const ObservedStatement& statement, const ServiceLevel& level,
                           Findings& findings) {
  const Observations& observed = statement.observed;
  const double share = observed.transaction_log / level.transaction_cap();
  const Bytes flagged = std::min(flagged_log, flagged_cap_share * level.transaction_cap());
  if (observed.transaction_log < flagged) return;
  const Severity within_cap = share >= warning_cap_share ? Severity::warning : Severity::info;
  const double imbalance = observed.transaction_log_max_over_mean;
  findings.push_back(
      {.code = "large-transaction",
       .severity = share > 1 ? Severity::critical : within_cap,
       .object = statement.name,
       .message = fmt::format(
           "One transaction logs {} in its fullest distribution{}, which is {} of the {} that {} allows. {}",
           format_bytes(observed.transaction_log),
           imbalance >= noted_log_imbalance ? fmt::format(" ({:.1f} times the mean)", imbalance) : "",
           format_share(share), format_bytes(level.transaction_cap()), level.name(),
           share > 1 ? "It fails at the cap, and is rolled back."
                     : "A rollback can take as long as the work did."),
       .fix = fmt::format("Use CTAS or a partition SWITCH, which log next to nothing, or split it into "
                          "{:.0f} transactions or more.",
                          std::floor(observed.transaction_log / flagged) + 1),
       .documented = true});
}

}  // namespace

void add_write_findings(const Result& result, const ObservedStatements& statements, Findings& findings) {
  add_stale_statistics(statements, findings);
  for (const TableSummary& table : result.tables)
    add_replicated_churn(table, result.pool.simulated, findings);
  for (const ObservedStatement& statement : statements)
    add_large_transaction(statement, result.pool.level, findings);
}

}  // namespace poolsim
