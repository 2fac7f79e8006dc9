#include <algorithm>
#include <ostream>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/report/logs.hpp"
#include "sim/report/terminal.hpp"
#include "sim/report/text_sections.hpp"

namespace poolsim {
namespace {

constexpr std::size_t most_log_rows = 12, most_log_skips = 5;

std::string whole_count(double count) {
  return fmt::format("{:.0f}", count);
}

// "3 truncated, 2 not understood"
std::string nonzero_counts(std::initializer_list<std::pair<double, const char*>> counts) {
  std::vector<std::string> parts;
  for (const auto& [count, words] : counts) {
    if (count > 0) parts.push_back(fmt::format("{:.0f} {}", count, words));
  }
  return join(parts, ", ");
}

void write_coverage(std::ostream& out, const LogResult& log, const std::string& workload) {
  out << '\n';
  const std::string span = log.first ? fmt::format(", {} to {}", format_timestamp(*log.first).substr(0, 16),
                                                   format_timestamp(*log.last).substr(0, 16))
                                     : "";
  write_wrapped(out, "",
                fmt::format("Log of {}: {} ({}{}), {}", workload, log.file, log.source, span,
                            log.is_timed ? "at its own times" : "as a mix"),
                2);
  // 99.96 % is not shown as 100 %.
  const double share = log.covered < log.requests() ? std::min(log.covered / log.requests(), 0.999) : 1;
  std::string text = fmt::format("Coverage {}: {:.0f} of {:.0f} requests, in {}.", format_share(share),
                                 log.covered, log.requests(), counted(log.statements.size(), "statement"));
  const std::string lost = nonzero_counts(
      {{log.not_understood, "not understood"}, {log.truncated, "truncated"}, {log.rare, "beyond `top`"}});
  const std::string idle = nonzero_counts({{log.failed, "failed or cancelled"},
                                           {log.empty, "without SQL"},
                                           {log.no_work, "moving no data"},
                                           {log.needs_session, "in need of a timed replay"}});
  if (!lost.empty()) text += " Not covered: " + lost + ".";
  if (!idle.empty()) text += " Not replayed: " + idle + ".";
  write_wrapped(out, "  ", text, 2);
}

void write_uncovered(std::ostream& out, const LogResult& log) {
  std::size_t shown = 0;
  for (const LogLine& line : log.statements) {
    if (!line.state.ends_with("understood") || shown++ >= most_log_skips) continue;
    write_wrapped(
        out, "  ",
        fmt::format("line {} ({}): {}", line.line, format_share(line.requests / log.requests()), line.reason),
        4);
  }
  if (shown > most_log_skips) out << "  and " << shown - most_log_skips << " rarer statements\n";
}

Cells log_cells(const std::string& name, double requests, const std::optional<ObservedTimes>& observed,
                const std::optional<TimeSummary>& predicted) {
  const bool has_ratio = observed && predicted && observed->mean > Seconds{};
  return {"  " + clipped(name, longest_shown_name),
          whole_count(requests),
          observed ? format_time(observed->mean) : "-",
          predicted ? format_time(predicted->mean) : "-",
          has_ratio ? fmt::format("{:.2f}", predicted->mean / observed->mean) : "-",
          observed ? format_time(observed->p95) : "-",
          predicted ? format_time(predicted->p95) : "-"};
}

void write_observed(std::ostream& out, const LogResult& log, const WorkloadResult& workload) {
  std::vector<Cells> rows{{"Logged statements", "requests", "observed mean", "predicted mean", "ratio",
                           "observed p95", "predicted p95"}};
  double requests = 0;
  std::size_t replayed = 0;
  for (std::size_t s = 0; s < log.statements.size(); ++s) {
    const LogLine& line = log.statements[s];
    if (line.state != "replayed" && line.state != "partly_understood") continue;
    requests += line.requests;
    const StatementResult& ran = workload.statements[s];
    if (replayed++ < most_log_rows)
      rows.push_back(log_cells(ran.name, line.requests, line.observed, ran.times.latency));
  }
  if (replayed > 1)
    rows.push_back(
        log_cells(fmt::format("all {}", replayed), requests, log.observed, workload.times.latency));
  write_table(out, rows, "lrrrrrr");
  if (log.dialect != "synapse") out << "  The observed times are those of the source system.\n";
}

void write_column_usage(std::ostream& out, std::vector<ColumnUsage> usage) {
  const auto uses = [](const ColumnUsage& one) { return one.joins + one.filters + one.group_bys; };
  std::erase_if(usage, [&](const ColumnUsage& one) { return uses(one) == 0; });
  if (usage.empty()) return;
  std::ranges::stable_sort(usage, std::greater{}, uses);
  std::vector<Cells> rows{{"Columns, by requests", "joined", "filtered", "grouped"}};
  const auto cell = [](double count) { return count > 0 ? whole_count(count) : "-"; };
  for (std::size_t i = 0; i < std::min(usage.size(), most_log_rows); ++i) {
    const ColumnUsage& one = usage[i];
    rows.push_back({"  " + clipped(one.table + "." + one.column, 2 * longest_shown_name), cell(one.joins),
                    cell(one.filters), cell(one.group_bys)});
  }
  write_table(out, rows, "lrrr");
  if (usage.size() > most_log_rows)
    out << "  and " << usage.size() - most_log_rows
        << " less used; --format json or --out DIR has them all\n";
}

}  // namespace

void write_logs(std::ostream& out, const Result& result) {
  for (const LogResult& log : result.logs) {
    const WorkloadResult& workload = result.workloads[log.workload];
    write_coverage(out, log, workload.name);
    write_uncovered(out, log);
    if (log.observed && result.simulated) write_observed(out, log, workload);
  }
  if (!result.logs.empty()) write_column_usage(out, result.column_usage);
}

}  // namespace poolsim
