#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>

#include "models/catalog/guesses.hpp"
#include "models/core/text.hpp"
#include "models/storage/rowgroups.hpp"
#include "sim/findings/rules.hpp"

namespace poolsim {
namespace {

// A cell is one partition of one distribution. Documented ("Indexes on dedicated SQL pool tables"):
constexpr double advised_cell_rows = 1e6;

// Assumed. Half the advised size leaves room for a first and a last period that are partly filled.
constexpr double flagged_cell_rows = advised_cell_rows / 2;
constexpr double critical_cell_rows = 10'000;
// Assumed: opening this many partitions costs time even when they hold next to nothing.
constexpr std::size_t many_partitions = 100;
// Assumed. The remainder beside a full rowgroup is never more than 9 % of a cell.
constexpr double flagged_delta_share = 0.2;
constexpr double flagged_share_of_many = 0.1;
constexpr std::int64_t warning_delta_rows = 10'000'000;
// Assumed. The span of the dates is an estimate, so this much of a period over it opens no partition.
constexpr double span_slack = 0.25;
// Assumed. A grain that leaves more of the partitions than this is the one that the table has.
constexpr double coarser_share = 0.75;

struct Grain {
  const char* name;
  double days;
};
constexpr std::array<Grain, 4> coarser_grains{
    {{"week", 7}, {"month", 365.25 / 12}, {"quarter", 365.25 / 4}, {"year", 365.25}}};

// Queries read a replicated table from one whole copy on each node.
double cell_rows(const TableSummary& table, double partitions) {
  return static_cast<double>(table.rows) / partitions / (table.is_replicated ? 1.0 : distribution_count);
}

double cell_rows(const TableSummary& table) {
  return cell_rows(table, static_cast<double>(std::max<std::size_t>(1, table.filled_partitions)));
}

std::string coarser_partitions(const TableSummary& table) {
  for (const Grain& grain : coarser_grains) {
    const double partitions = std::ceil(table.partition_span / one_day / grain.days - span_slack);
    const bool is_coarser = partitions <= coarser_share * static_cast<double>(table.filled_partitions);
    if (partitions > 1 && is_coarser && cell_rows(table, partitions) >= flagged_cell_rows) {
      return fmt::format(
          "Partition by {}: {:.0f} partitions, with about {} rows per distribution and partition.",
          grain.name, partitions, format_count(cell_rows(table, partitions)));
    }
  }
  const double most = std::floor(cell_rows(table, 1) / advised_cell_rows);
  if (most > 1) return fmt::format("Use at most {:.0f} partitions, or none.", most);
  return fmt::format("Do not partition it (partition: {{by: none}}): that leaves {} rows in a distribution.",
                     format_count(cell_rows(table, 1)));
}

bool is_over_partitioned(const TableSummary& table) {
  return table.filled_partitions > 1 && cell_rows(table) < flagged_cell_rows &&
         (table.rows >= fewest_rows_that_matter || table.filled_partitions >= many_partitions);
}

Finding over_partitioned(const TableSummary& table) {
  const double cell = cell_rows(table);
  const bool compresses = cell >= least_compressed;
  const Severity uncompressed = cell < critical_cell_rows ? Severity::critical : Severity::warning;
  return {.code = "over-partitioned",
          .severity = compresses ? Severity::info : uncompressed,
          .object = table.name,
          .message = fmt::format(
              "{} partitions on {} leave about {} of the {} rows per distribution and partition. A "
              "rowgroup is best at 1M rows{}.",
              table.filled_partitions, table.partition_column, format_count(cell),
              format_count(static_cast<double>(table.rows)),
              compresses ? "; smaller ones compress and scan less well"
                         : ", and fewer than 102,400 are not compressed at all"),
          .fix = coarser_partitions(table),
          .documented = true};
}

bool is_small_columnstore(const TableSummary& table) {
  return !table.is_replicated && table.filled_partitions <= 1 && table.rows >= fewest_rows_that_matter &&
         cell_rows(table) < advised_cell_rows;
}

Finding small_columnstore(const TableSummary& table) {
  return {
      .code = "small-columnstore",
      .severity = Severity::info,
      .object = table.name,
      .message = fmt::format("Its {} rows are about {} to a distribution, short of the 1M that fill a "
                             "rowgroup. A columnstore is at its best from 60M rows.",
                             format_count(static_cast<double>(table.rows)), format_count(cell_rows(table))),
      .fix = fmt::format("Unless it will grow, compare index: heap or a clustered index{}.",
                         table.size < largest_replicated ? ", or distribution: replicate" : ""),
      .documented = true};
}

// Its name or its schema's says so, or it is written again and again and never holds more than one load.
bool is_staging(const TableSummary& table, double largest_load) {
  return names_staging(table.name) ||
         (table.activity.writes > 1 && static_cast<double>(table.rows) <= largest_load);
}

// The most rows that one load from outside brings it.
double largest_load_of(const TableSummary& table, const ObservedStatements& statements) {
  double largest = 0;
  for (const ObservedStatement& statement : statements) {
    for (const Observations::Input& input : statement.observed.inputs) {
      if (same_name(input.table, table.name)) largest = std::max(largest, input.rows);
    }
  }
  return largest;
}

Finding staging_columnstore(const TableSummary& table, double rows) {
  return {
      .code = "small-columnstore",
      .severity = Severity::info,
      .object = table.name,
      .message = fmt::format(
          "It stages {} rows, about {} to a distribution, short of the 1M that fill a rowgroup. Every load "
          "pays for a columnstore that is read only to be loaded onward.",
          format_count(rows), format_count(rows / distribution_count)),
      .fix = "Use index: heap, which loads fastest, or a temporary table.",
      .documented = true};
}

void add_small_columnstore(const TableSummary& table, const ObservedStatements& statements,
                           Findings& findings) {
  const double load = largest_load_of(table, statements);
  // A staging table may end the run empty, and one with partitions may be there to be switched in.
  if (table.partitions == 1 && !table.is_replicated && is_staging(table, load)) {
    const double rows = std::max(load, static_cast<double>(table.rows));
    if (rows >= fewest_rows_that_matter && rows < advised_cell_rows * distribution_count)
      findings.push_back(staging_columnstore(table, rows));
  } else if (is_small_columnstore(table)) {
    findings.push_back(small_columnstore(table));
  }
}

double delta_share(const TableSummary& table) {
  return static_cast<double>(table.rowgroups.delta_rows) / static_cast<double>(table.rows);
}

bool has_large_delta(const TableSummary& table) {
  const bool has_many = table.rowgroups.delta_rows >= warning_delta_rows;
  return !table.is_replicated && table.rows >= fewest_rows_that_matter &&
         delta_share(table) >= (has_many ? flagged_share_of_many : flagged_delta_share);
}

Finding delta_store(const TableSummary& table) {
  // Cells that one load would have compressed were filled by smaller ones.
  const bool is_trickled = cell_rows(table) >= least_compressed;
  const std::string compress =
      "Compress them with ALTER INDEX ... REORGANIZE WITH (COMPRESS_ALL_ROW_GROUPS = ON)";
  std::string fix = compress + ", or use index: heap or a clustered index.";
  if (is_trickled) {
    fix = compress + " after the loads, or load at least 6.2M rows for a partition at a time.";
  } else if (is_over_partitioned(table)) {
    fix = coarser_partitions(table);
  }
  return {
      .code = "delta-store",
      .severity = table.rowgroups.delta_rows >= warning_delta_rows ? Severity::warning : Severity::info,
      .object = table.name,
      .message = fmt::format(
          "{} of the rows ({}) are in {} delta stores, where scans read every column row by row. A load "
          "compresses only 102,400 rows or more for one distribution and partition; here they average {}{}.",
          format_share(delta_share(table)), format_count(static_cast<double>(table.rowgroups.delta_rows)),
          table.rowgroups.open + table.rowgroups.closed, format_count(cell_rows(table)),
          is_trickled ? ", but arrived in smaller loads" : ""),
      .fix = fix,
      .documented = true};
}

Finding large_replicated(const TableSummary& table) {
  return {
      .code = "large-replicated",
      .severity = Severity::warning,
      .object = table.name,
      .message = fmt::format("It is replicated at {}, above the advised {}. Every node stores and scans a "
                             "whole copy, and builds it again after each change.",
                             format_bytes(table.size), format_bytes(largest_replicated)),
      .fix = "Hash it on the column that its largest join uses.",
      .documented = true};
}

}  // namespace

void add_storage_findings(const TableSummary& table, const ObservedStatements& statements,
                          Findings& findings) {
  if (table.is_replicated && table.size > largest_replicated) findings.push_back(large_replicated(table));
  if (!table.is_columnstore) return;
  if (is_over_partitioned(table)) findings.push_back(over_partitioned(table));
  add_small_columnstore(table, statements, findings);
  if (has_large_delta(table)) findings.push_back(delta_store(table));
}

}  // namespace poolsim
