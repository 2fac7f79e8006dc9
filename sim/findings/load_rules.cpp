#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/findings/rules.hpp"

namespace poolsim {
namespace {

using Input = Observations::Input;

// Documented (COPY INTO): CSV files for each compute node.
constexpr std::int64_t advised_files_per_node = 60;
// All assumed.
constexpr Loss flagged_load_loss{.ratio = 1.25, .delay = {1}};
constexpr Seconds warning_load_delay = one_minute;
constexpr std::int64_t many_inserts = 100;
constexpr double few_rows_per_insert = 100;
constexpr double flagged_external_rows = 100'000;
constexpr Seconds warning_external_time = one_minute;

Severity severity_of_load(const Input& input) {
  return input.time - input.ideal_time >= warning_load_delay ? Severity::warning : Severity::info;
}

bool is_unsplit(const Input& input) {
  return input.is_gzip && input.files < std::min(input.possible_readers, advised_files_per_node) &&
         flagged_load_loss.is_met(input.time, input.ideal_time);
}

Finding unsplit_gzip(const Input& input, const std::string& statement, const ServiceLevel& level) {
  return {
      .code = "unsplit-gzip",
      .severity = severity_of_load(input),
      .object = statement,
      .message = fmt::format(
          "Gzip cannot be split, so {} of {} readers work on the {} for {}. It takes {}, where splittable "
          "files would take {}.",
          input.readers, input.possible_readers, format_bytes(input.bytes), input.table,
          format_time(input.time), format_time(input.ideal_time)),
      .fix = fmt::format("Deliver {} files of equal size instead of {}, or Parquet.",
                         advised_files_per_node * static_cast<std::int64_t>(level.nodes()), input.files),
      .documented = true};
}

bool is_slowed_by_order(const Input& input) {
  return !input.sorted_on_hash_key.empty() && flagged_load_loss.is_met(input.time, input.ideal_time);
}

Finding sorted_load(const Input& input, const std::string& statement) {
  return {
      .code = "sorted-load",
      .severity = severity_of_load(input),
      .object = statement,
      .message = fmt::format(
          "Its {} rows are sorted on {}, which {} is hashed on, so each reader feeds one distribution at a "
          "time. It takes {}, where unsorted, splittable files would take {}.",
          format_count(input.rows), input.sorted_on_hash_key, input.table, format_time(input.time),
          format_time(input.ideal_time)),
      .fix = fmt::format("Export the files in another order than {}, or load a round-robin heap first.",
                         input.sorted_on_hash_key)};
}

bool are_singletons(std::int64_t statements, double rows) {
  return statements >= many_inserts && rows < few_rows_per_insert * static_cast<double>(statements);
}

Finding singleton_inserts(const std::string& table, std::int64_t statements, double rows,
                          const std::string& cost, Severity severity) {
  return {.code = "singleton-inserts",
          .severity = severity,
          .object = table,
          .message = fmt::format(
              "{} rows arrive in {} statements, {} in each. Every one passes the control node and commits by "
              "itself.{}",
              format_count(rows), format_count(static_cast<double>(statements)),
              format_count(rows / static_cast<double>(statements)), cost),
          .fix = "Gather the rows in files and load them by COPY, or send batches of 100,000 rows or more.",
          .documented = true};
}

void add_singleton_inserts(const Result& result, const ObservedStatements& statements, Findings& findings) {
  std::map<std::string, Finding> by_table;
  for (const ObservedStatement& statement : statements) {
    for (const Input& input : statement.observed.inputs) {
      if (!are_singletons(input.statements, input.rows)) continue;
      const std::string cost = fmt::format(" {} takes {}, where COPY would take {}.", statement.name,
                                           format_time(input.time), format_time(input.ideal_time));
      by_table.try_emplace(lower(input.table), singleton_inserts(input.table, input.statements, input.rows,
                                                                 cost, severity_of_load(input)));
    }
  }
  for (const TableSummary& table : result.tables) {
    const std::int64_t count = table.activity.insert_statements;
    const auto rows = static_cast<double>(table.activity.inserted_rows);
    // A log that gets a row now and then is sound.
    if (!are_singletons(count, rows) || static_cast<double>(count) < result.pool.simulated / one_minute)
      continue;
    by_table.try_emplace(lower(table.name),
                         singleton_inserts(table.name, count, rows, "", Severity::warning));
  }
  for (const auto& [table, finding] : by_table) findings.push_back(finding);
}

void add_external_queries(const Result& result, const ObservedStatements& statements, Findings& findings) {
  struct Pulls {
    const Input* input = nullptr;
    double count = 0;
    Seconds time;
    std::vector<std::string> statements;
  };
  std::map<std::string, Pulls> by_table;
  for (const ObservedStatement& statement : statements) {
    for (const Input& input : statement.observed.inputs) {
      if (!input.is_query || input.rows < flagged_external_rows || statement.executions == 0) continue;
      Pulls& pulls = by_table[lower(input.table)];
      pulls.input = &input;
      pulls.count += statement.executions;
      pulls.time += input.time * statement.executions;
      pulls.statements.push_back(statement.name);
    }
  }
  // Once a day is how a nightly load reads each day's new files.
  const double days = std::max(1.0, std::ceil(result.pool.simulated / one_day));
  for (const auto& [table, pulls] : by_table) {
    if (pulls.count <= days) continue;
    findings.push_back({.code = "external-query",
                        .severity = pulls.time >= warning_external_time ? Severity::warning : Severity::info,
                        .object = pulls.input->table,
                        .message = fmt::format("It is read {} times, by {}. Each time all its {} rows ({} of "
                                               "files) are pulled into tempdb, which takes {} in all.",
                                               format_count(pulls.count), name_statements(pulls.statements),
                                               format_count(pulls.input->rows),
                                               format_bytes(pulls.input->bytes), format_time(pulls.time)),
                        .fix = "Load it once, by CTAS or COPY, and query the loaded table.",
                        .documented = true});
  }
}

}  // namespace

void add_load_findings(const Result& result, const ObservedStatements& statements, Findings& findings) {
  for (const ObservedStatement& statement : statements) {
    std::vector<Input> inputs = statement.observed.inputs;
    std::ranges::stable_sort(inputs, {}, [](const Input& input) { return input.ideal_time - input.time; });
    if (const auto worst = std::ranges::find_if(inputs, is_unsplit); worst != inputs.end()) {
      findings.push_back(unsplit_gzip(*worst, statement.name, result.pool.level));
    }
    if (const auto worst = std::ranges::find_if(inputs, is_slowed_by_order); worst != inputs.end()) {
      findings.push_back(sorted_load(*worst, statement.name));
    }
  }
  add_singleton_inserts(result, statements, findings);
  add_external_queries(result, statements, findings);
}

}  // namespace poolsim
