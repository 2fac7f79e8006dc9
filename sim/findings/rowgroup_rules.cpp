#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/storage/rowgroups.hpp"
#include "sim/findings/grant_advice.hpp"
#include "sim/findings/rules.hpp"

namespace poolsim {
namespace {

// Documented ("Maximizing rowgroup quality for columnstore"): about 1M rows is ideal, and 100,000 acceptable.
constexpr double acceptable_rowgroup = 100'000;
// Assumed.
constexpr double flagged_rowgroup = 900'000, warning_rowgroup = 500'000;
constexpr double flagged_trimmed_share = 0.2;  // of the compressed rowgroups
constexpr double flagged_deleted_share = 0.1, warning_deleted_share = 0.3;

constexpr const char* narrower_rows = "fewer columns, narrower strings, or fewer partitions in one load";

Severity severity_of_trim(double rows) {
  if (rows < acceptable_rowgroup) return Severity::critical;
  return rows < warning_rowgroup ? Severity::warning : Severity::info;
}

struct TrimmedWrite {
  const ObservedStatement* statement = nullptr;
  const Observations::Write* write = nullptr;
};

Finding trimmed_by_write(const TrimmedWrite& trimmed, const ServiceLevel& level) {
  const Observations::Write& write = *trimmed.write;
  const auto limit = static_cast<double>(write.rowgroup_limit);
  // What the statement's joins and sorts take from the grant is needed on top.
  const Bytes needed =
      write.memory_wanted > write.granted ? write.memory_wanted : write.memory_wanted + write.granted;
  return {.code = "rowgroup-trim",
          .severity = severity_of_trim(limit),
          .object = write.table,
          .message = fmt::format(
              "{} writes rowgroups of {} rows instead of 1,048,576, which compress and scan less well. Full "
              "ones need {} in a distribution, and {} grants the whole statement {} at {}.",
              trimmed.statement->name, format_count(limit), format_bytes(write.memory_wanted),
              trimmed.statement->group, format_bytes(write.granted), level.name()),
          .fix = advise_grant(*trimmed.statement, needed, level, narrower_rows),
          .documented = true};
}

// For a table that no statement is seen to trim: its `history` did, an earlier execution, or its strings.
void add_trimmed_state(const TableSummary& table, const ServiceLevel& level, Findings& findings) {
  const RowgroupTotals& groups = table.rowgroups;
  if (table.is_replicated || table.rows < fewest_rows_that_matter || groups.compressed == 0) return;
  const auto trimmed_for = [&](Trim reason) {
    const auto found = groups.trim_reasons.find(std::string(to_string(reason)));
    return found == groups.trim_reasons.end() ? 0 : found->second;
  };
  const std::int64_t by_memory = trimmed_for(Trim::memory), by_strings = trimmed_for(Trim::dictionary);
  const std::int64_t trimmed = std::max(by_memory, by_strings);
  const auto all = static_cast<double>(groups.compressed);
  const double mean = static_cast<double>(groups.compressed_rows) / all;
  if (static_cast<double>(trimmed) < flagged_trimmed_share * all || mean >= flagged_rowgroup) return;
  const bool is_memory = by_memory >= by_strings;
  findings.push_back(
      {.code = "rowgroup-trim",
       .severity = severity_of_trim(mean),
       .object = table.name,
       .message = fmt::format(
           "{} of its {} rowgroups ended early because {}. They average {} rows instead of 1,048,576.",
           trimmed, groups.compressed,
           is_memory
               ? fmt::format("their load had less than the {} that a full one needs (MEMORY_LIMITATION)",
                             format_bytes(table.rowgroup_memory))
               : "a long string filled its 16 MB dictionary (DICTIONARY_SIZE)",
           format_count(mean)),
       .fix =
           is_memory
               ? "REBUILD it, and load it with more memory. " +
                     advise_class(table.rowgroup_memory, level, narrower_rows)
               : "Shorten its long strings, or move them to a table of their own. More memory does not help.",
       .documented = is_memory});  // how fast a dictionary grows is our estimate
}

void add_deleted_rows(const TableSummary& table, Findings& findings) {
  const auto deleted = static_cast<double>(table.rowgroups.deleted_rows);
  const double stored = deleted + static_cast<double>(table.rows);
  if (stored < fewest_rows_that_matter || deleted < flagged_deleted_share * stored) return;
  findings.push_back(
      {.code = "deleted-rows",
       .severity = deleted >= warning_deleted_share * stored ? Severity::warning : Severity::info,
       .object = table.name,
       .message = fmt::format(
           "{} of its stored rows ({}) are deleted. DELETE and UPDATE only mark a compressed row, so it "
           "still takes space and every scan reads it.",
           format_share(deleted / stored), format_count(deleted)),
       .fix = fmt::format("Run ALTER INDEX ALL ON {} REBUILD, or REORGANIZE. To remove many rows, SWITCH a "
                          "partition out, or CTAS the rows that stay.",
                          table.name)});
}

}  // namespace

void add_rowgroup_findings(const Result& result, const ObservedStatements& statements, Findings& findings) {
  std::map<std::string, TrimmedWrite> worst;  // by table
  for (const ObservedStatement& statement : statements) {
    for (const Observations::Write& write : statement.observed.writes) {
      if (write.rowgroup_limit == 0 || static_cast<double>(write.rowgroup_limit) >= flagged_rowgroup)
        continue;
      TrimmedWrite& known = worst[lower(write.table)];
      if (known.write == nullptr || write.rowgroup_limit < known.write->rowgroup_limit)
        known = {&statement, &write};
    }
  }
  for (const auto& [table, trimmed] : worst) findings.push_back(trimmed_by_write(trimmed, result.pool.level));
  for (const TableSummary& table : result.tables) {
    if (table.view) continue;
    if (!worst.contains(lower(table.name))) add_trimmed_state(table, result.pool.level, findings);
    add_deleted_rows(table, findings);
  }
}

}  // namespace poolsim
