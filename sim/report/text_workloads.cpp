#include <algorithm>
#include <functional>
#include <map>
#include <ostream>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/report/doubt_fields.hpp"
#include "sim/report/fields.hpp"
#include "sim/report/foremost.hpp"
#include "sim/report/terminal.hpp"
#include "sim/report/text_sections.hpp"
#include "sim/result/wording.hpp"

namespace poolsim {
namespace {

constexpr std::size_t most_rows = 25;
constexpr std::size_t most_errors = 10;
constexpr std::size_t most_lock_waits = 5;

struct NamedStatement {
  std::string name;
  const StatementResult* figures = nullptr;
  bool is_indented = false;  // as a part, under its page
};

std::string time_cell(const std::optional<TimeSummary>& time, Seconds TimeSummary::*measure) {
  return time ? format_time((*time).*measure) : "-";
}

std::string bytes_cell(Bytes size) {
  return size > Bytes{} ? format_bytes(size) : "-";
}

std::string move_noun(StepKind kind) {
  if (kind == StepKind::partition_move) return "partition move";
  if (kind == StepKind::control_move) return "control move";
  if (kind == StepKind::hadoop_round_robin || kind == StepKind::hadoop_shuffle) return "file read";
  if (kind == StepKind::external_export) return "export";
  if (kind == StepKind::round_robin_move) return "round-robin move";
  const std::string name = operation_name(kind);
  return lower(name.substr(0, name.find("MoveOperation")));
}

// "2 shuffles, 1 broadcast"
std::string moves_cell(const StatementResult& statement) {
  if (statement.parts > 0) return "(page of " + counted(statement.parts, "part") + ")";
  std::map<StepKind, std::size_t> counts;
  for (const StepKind kind : moves_of(statement)) ++counts[kind];
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [kind, count] : counts) parts.push_back(counted(count, move_noun(kind)));
  return parts.empty() ? "none" : join(parts, ", ");
}

std::string group_cell(const WorkloadResult& workload) {
  constexpr std::size_t longest_group = 16;
  const Importance importance = workload.placement.importance;
  return clipped(group_name(workload.placement, workload.resource_class), longest_group) +
         (importance == Importance::normal ? "" : ", " + to_string(importance));
}

void write_workload_table(std::ostream& out, const Result& result) {
  std::vector<Cells> rows{{"Workloads", result.pool.groups.empty() ? "class" : "group", "done", "failed",
                           "rejected", "unfinished", "p50", "p95", "p95 range", "max", "p95 wait"}};
  for (const WorkloadResult& workload : result.workloads) {
    if (rows.size() > most_rows) break;
    const Times& times = workload.times;
    rows.push_back({"  " + clipped(workload.name, longest_shown_name), group_cell(workload),
                    std::to_string(workload.completed), std::to_string(workload.failed),
                    std::to_string(workload.rejected), std::to_string(workload.unfinished),
                    time_cell(times.latency, &TimeSummary::p50), time_cell(times.latency, &TimeSummary::p95),
                    times.latency_range ? range_text(*range_of(times.latency_range, &TimeSummary::p95)) : "-",
                    time_cell(times.latency, &TimeSummary::max),
                    time_cell(times.queue_wait, &TimeSummary::p95)});
  }
  ColumnLayout layout("llrrrrrrrrr");
  for (const Cells& row : rows) layout.measure(row);
  // The table of splits has ranges too, so this one can give way.
  if (layout.line(rows.front()).size() > page_width) {
    const auto column = std::ranges::find(rows.front(), "p95 range") - rows.front().begin();
    for (Cells& row : rows) row.erase(row.begin() + column);
  }
  write_table(out, rows, "ll" + std::string(rows.front().size() - 2, 'r'));
  if (result.workloads.size() > most_rows) {
    out << "  and " << counted(result.workloads.size() - most_rows, "more workload") << '\n';
  }
  const PoolResult& pool = result.pool;
  out << fmt::format(
      "  Pool: CPU {:.0f} % busy, memory {:.0f} % granted; at the peak {} running, {} queued, {} of "
      "tempdb.\n",
      pool.cpu_pct, pool.memory_granted_pct, pool.peak_running, pool.peak_queued,
      format_bytes(pool.peak_tempdb));
}

std::vector<NamedStatement> name_statements(const Result& result) {
  std::vector<NamedStatement> statements;
  for (const WorkloadResult& workload : result.workloads) {
    const std::vector<std::string> pages = pages_of(workload);
    for (std::size_t i = 0; i < pages.size(); ++i) {
      const StatementResult& statement = workload.statements[i];
      statements.push_back({workload.name + "." + statement.name, &statement, !pages[i].empty()});
    }
  }
  return statements;
}

// Without times, the bytes that a statement handles stand in for them.
std::pair<double, double> slowness(const NamedStatement& statement) {
  const StatementResult& figures = *statement.figures;
  return {figures.times.latency ? figures.times.latency->mean.value : 0,
          (figures.scanned + figures.moved + figures.spilled).value};
}

Cells statement_cells(const NamedStatement& statement, bool simulated, bool with_log) {
  const StatementResult& figures = *statement.figures;
  Cells cells{(statement.is_indented ? "    " : "  ") + clipped(statement.name, longest_shown_name)};
  if (simulated) {
    cells.insert(cells.end(),
                 {std::to_string(figures.completed), time_cell(figures.times.latency, &TimeSummary::mean),
                  time_cell(figures.times.latency, &TimeSummary::p95)});
  }
  cells.insert(cells.end(),
               {bytes_cell(figures.scanned), bytes_cell(figures.spilled), bytes_cell(figures.moved)});
  if (with_log) cells.push_back(bytes_cell(figures.logged));
  cells.push_back(moves_cell(figures));
  return cells;
}

void write_statement_table(std::ostream& out, std::vector<NamedStatement> statements, bool simulated) {
  const std::size_t left_out = statements.size() - std::min(statements.size(), most_rows);
  if (left_out > 0) {
    statements = foremost(statements, most_rows, slowness);
    for (NamedStatement& statement : statements) statement.is_indented = false;
  }
  std::vector<Cells> rows{{"Statements", "scanned", "spilled", "moved", "moves"}};
  if (simulated) rows.front().insert(rows.front().begin() + 1, {"done", "mean", "p95"});
  const bool with_log = std::ranges::any_of(
      statements, [](const NamedStatement& each) { return each.figures->logged > Bytes{}; });
  if (with_log) rows.front().insert(rows.front().end() - 1, "logged");
  for (const NamedStatement& statement : statements)
    rows.push_back(statement_cells(statement, simulated, with_log));
  write_table(out, rows, "l" + std::string(rows.front().size() - 2, 'r') + "l");
  if (left_out > 0) {
    out << "  and " << counted(left_out, simulated ? "faster statement" : "lighter statement")
        << "; --format json or --out DIR has them all\n";
  }
}

Seconds longest_lock_wait(const NamedStatement& statement) {
  const auto& wait = statement.figures->times.lock_wait;
  return wait ? wait->max : Seconds{};
}

void write_lock_waits(std::ostream& out, std::vector<NamedStatement> statements) {
  std::erase_if(statements, [](const NamedStatement& each) { return longest_lock_wait(each) <= Seconds{}; });
  std::ranges::stable_sort(statements, std::greater{}, longest_lock_wait);
  for (std::size_t i = 0; i < std::min(statements.size(), most_lock_waits); ++i) {
    const auto& wait = statements[i].figures->times.lock_wait;
    write_wrapped(out, "  ",
                  fmt::format("{} waited for locks: {} on average, {} at most", statements[i].name,
                              time_cell(wait, &TimeSummary::mean), time_cell(wait, &TimeSummary::max)),
                  4);
  }
  if (statements.size() > most_lock_waits)
    out << "  and " << statements.size() - most_lock_waits << " more waited for locks\n";
}

// Failed executions are in no latency, so their time is given here.
std::string time_lost(const StatementResult& figures) {
  std::vector<std::string> parts;
  if (figures.times.failed_after)
    parts.push_back("fails after " + format_time(figures.times.failed_after->mean));
  if (figures.rollback) parts.push_back("spends " + format_time(*figures.rollback) + " rolling back");
  return join(parts, " and ");
}

void write_errors(std::ostream& out, const std::vector<NamedStatement>& statements, bool simulated) {
  std::size_t errors = 0;
  for (const NamedStatement& statement : statements) {
    for (const auto& [message, count] : errors_of(*statement.figures, simulated)) {
      if (++errors > most_errors) continue;
      const std::string fails =
          simulated ? "failed " + counted(static_cast<std::size_t>(count), "time") : "would fail";
      write_wrapped(out, "  ", fmt::format("{} {}: {}", statement.name, fails, message), 4);
    }
    if (const std::string lost = time_lost(*statement.figures); !lost.empty() && errors <= most_errors) {
      write_wrapped(out, "  ", fmt::format("{} {}, on average", statement.name, lost), 4);
    }
  }
  if (errors > most_errors) out << "  and " << counted(errors - most_errors, "more error") << '\n';
}

}  // namespace

void write_workloads(std::ostream& out, const Result& result) {
  if (result.workloads.empty()) return;
  if (result.simulated) write_workload_table(out, result);
  const std::vector<NamedStatement> statements = name_statements(result);
  if (statements.empty()) return;
  write_statement_table(out, statements, result.simulated);
  write_lock_waits(out, statements);
  write_errors(out, statements, result.simulated);
}

}  // namespace poolsim
