#include <algorithm>
#include <cmath>
#include <ostream>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "models/core/text.hpp"
#include "sim/advisor/advice.hpp"
#include "sim/report/csv.hpp"
#include "sim/report/json_parts.hpp"
#include "sim/report/json_values.hpp"
#include "sim/report/terminal.hpp"
#include "sim/trials/estimate_json.hpp"
#include "sim/trials/wording.hpp"

namespace poolsim::advisor {
namespace {

using json_parts::number;
using trials::Json;

constexpr std::size_t most_shown = 8, most_named = 3, most_workloads = 25, longest_name = 40;  // in text

Json seconds_json(const std::optional<Seconds>& time) {
  return time ? number(time->value) : Json();
}

Json total_time_json(const Advice& advice, std::size_t run) {
  const trials::Series& times = advice.total_times[run];
  return trials::figure_json(
      times, run == 0 ? std::nullopt : trials::paired_change(times, advice.total_times.front()));
}

Json shift_json(const Shifted& shift) {
  return {{"statement", shift.statement},
          {"before_s", number(shift.before.value)},
          {"after_s", number(shift.after.value)}};
}

const char* basis_of(const Change& change) {
  return change.is_simulated ? "simulated" : "screened";
}

Json change_json(const Change& change) {
  return {{"table", change.table},
          {"field", name_of(change.field)},
          {"from", change.from},
          {"to", change.to},
          {"reason", change.reason},
          {"column", text_or_null(change.column)},
          {"workload", text_or_null(change.workload)},
          {"gain_s", seconds_json(change.gain)},
          {"gain_pct", change.gain ? number(change.gain_pct) : Json()},
          {"gain_basis", basis_of(change)},
          {"faster", list_json(change.faster, shift_json)},
          {"slower", list_json(change.slower, shift_json)},
          {"apply_s", seconds_json(change.apply)}};
}

void add_fields(const Advice& advice, Json& study) {
  const auto mean_of = [&](std::size_t run) {
    const auto estimate = trials::estimate_of(advice.total_times[run]);
    return estimate ? number(estimate->mean) : Json();
  };
  study["changes"] = list_json(advice.changes, change_json);
  study["total_time"] = {
      {"before_s", mean_of(0)},
      {"after_s", mean_of(*advice.study.best)},
      {"change_pct", trials::estimate_json(advice.change ? advice.change->pct : std::nullopt)}};
  study["apply_s"] = seconds_json(advice.apply);
  study["slower"] = advice.slower;
  study["held"] = list_json(advice.held, [](const Held& one) {
    return Json{{"table", one.table}, {"field", one.field}, {"reason", one.reason}};
  });
  study["cautions"] = advice.cautions;
  study["search"] = {{"simulations", advice.simulations},
                     {"statements_timed", advice.statements_timed},
                     {"cut_short", advice.is_cut_short}};
}

std::string shifts_text(const std::vector<Shifted>& shifts, std::size_t most) {
  std::vector<std::string> parts;
  for (const Shifted& one : shifts) {
    if (parts.size() < most)
      parts.push_back(
          fmt::format("{} {} to {}", one.statement, format_time(one.before), format_time(one.after)));
  }
  if (shifts.size() > most) parts.push_back(fmt::format("and {} more", shifts.size() - most));
  return join(parts, ", ");
}

Grid changes_grid(const Advice& advice) {
  return {
      {"table", "field", "from", "to", "column", "workload", "gain_s", "gain_pct", "gain_basis", "apply_s",
       "slower", "reason"},
      [&advice](const Grid::RowSink& sink) {
        const auto field = [](const std::optional<Seconds>& time) {
          return time ? Grid::Field(time->value) : Grid::Field();
        };
        for (const Change& one : advice.changes) {
          sink({one.table, name_of(one.field), one.from, one.to, one.column, one.workload, field(one.gain),
                one.gain ? Grid::Field(one.gain_pct) : Grid::Field(), std::string(basis_of(one)),
                field(one.apply), shifts_text(one.slower, one.slower.size()), one.reason});
        }
      }};
}

std::string worth_text(const Change& change) {
  if (!change.gain) return "Without it, work fails or a target is missed";
  if (change.gain == Seconds{}) return "It changes no time in this scenario";
  return fmt::format("{} {} ({:.1f} %{})", change.gain->value < 0 ? "Costs" : "Saves",
                     format_time({std::abs(change.gain->value)}), std::abs(change.gain_pct),
                     change.is_simulated ? "" : ", with statements timed alone");
}

void write_change(std::ostream& out, std::size_t place, const Change& change) {
  constexpr std::size_t indent = 6;
  const std::string lead(indent, ' ');
  const std::string subject =
      change.workload.empty() ? change.table : fmt::format("{} (loads {})", change.workload, change.table);
  write_wrapped(
      out, fmt::format("{:4}. ", place),
      printable(fmt::format("{}: {}{} from {} to {}", subject, name_of(change.field),
                            change.column.empty() ? "" : " on " + change.column, change.from, change.to)),
      indent);
  write_wrapped(out, lead, printable(fmt::format("Why: {}.", change.reason)), indent);
  const bool takes_time = change.apply && *change.apply > Seconds{};
  write_wrapped(
      out, lead,
      fmt::format("{}.{}", worth_text(change),
                  takes_time ? fmt::format(" Copying the table takes {}.", format_time(*change.apply)) : ""),
      indent);
  if (!change.faster.empty())
    write_wrapped(out, lead + "Faster: ", printable(shifts_text(change.faster, most_named)), indent);
  if (!change.slower.empty())
    write_wrapped(out, lead + "Slower: ", printable(shifts_text(change.slower, most_named)), indent);
}

// The total time of each run, and the mean latency of each workload.
void write_runs(std::ostream& out, const Advice& advice) {
  const std::vector<trials::Trial>& runs = advice.study.runs;
  if (!runs.front().is_done() || runs.front().samples.front().workloads.empty()) return;
  std::vector<Cells> rows{{""}, {"Total time"}};
  for (std::size_t r = 0; r < runs.size(); ++r) {
    rows[0].push_back(runs[r].variant.label);
    rows[1].push_back(trials::mean_time_text(advice.total_times[r]));
  }
  for (const trials::Served& workload : runs.front().samples.front().workloads) {
    if (rows.size() == most_workloads + 2) break;
    Cells& row = rows.emplace_back(Cells{fmt::format("  {}, mean", clipped(workload.name, longest_name))});
    for (const trials::Trial& run : runs) {
      const double lost = trials::mean_or(trials::lost_series(run, {workload.name, ""}), 0);
      row.push_back(
          trials::mean_time_text(trials::series_of(run, {workload.name, ""}, &trials::Served::mean_s)) +
          (lost > 0 ? fmt::format(", {} lost", format_share(lost / 100)) : ""));
    }
  }
  write_table(out, rows, "l" + std::string(runs.size(), 'r'));
}

void write_list(std::ostream& out, const char* heading, const std::vector<std::string>& lines) {
  if (!lines.empty()) out << '\n' << heading << '\n';
  for (std::size_t i = 0; i < std::min(lines.size(), most_shown); ++i)
    write_wrapped(out, "  ", printable(lines[i]), 4);
  if (lines.size() > most_shown)
    out << fmt::format("  and {} more, which --format json lists\n", lines.size() - most_shown);
}

void write_sections(std::ostream& out, const Advice& advice) {
  write_runs(out, advice);
  if (!advice.changes.empty()) out << "\nChanges, each weighed against the advice without it\n";
  for (std::size_t c = 0; c < advice.changes.size(); ++c) write_change(out, c + 1, advice.changes[c]);
  write_list(out, "Slower than as given", advice.slower);
  write_list(out, "Check first", advice.cautions);
  std::vector<std::string> held;
  held.reserve(advice.held.size());
  for (const Held& one : advice.held)
    held.push_back(fmt::format("{}{}: {}", one.table,
                               one.field == "all" ? "" : fmt::format(" ({})", one.field), one.reason));
  write_list(out, "Left as they are", held);
  out << '\n';
  write_wrapped(
      out, "",
      fmt::format("From {} and {} timed alone.{} --out DIR writes overlay.yaml, apply.sql and undo.sql.",
                  counted(advice.simulations, "simulation"), counted(advice.statements_timed, "statement"),
                  advice.is_cut_short ? " The search stopped at its limit; --effort 3 may find more." : ""),
      0);
}

}  // namespace

trials::Additions additions_of(const Advice& advice) {
  const auto file = [](const char* name, const std::string& text) {
    return OutputFile{name, [&text](std::ostream& out) { out << text; }};
  };
  return {.fields = [&advice](Json& study) { add_fields(advice, study); },
          .run_fields = [&advice](std::size_t run,
                                  Json& fields) { fields["total_time_s"] = total_time_json(advice, run); },
          .sections = [&advice](std::ostream& out) { write_sections(out, advice); },
          .shows_runs = false,  // their table leads with the geometric mean, which is not what is judged here
          .files = {file("overlay.yaml", advice.overlay),
                    file("apply.sql", advice.apply_sql),
                    file("undo.sql", advice.undo_sql),
                    {"changes.csv", [&advice](std::ostream& out) { write_csv(out, changes_grid(advice)); }}}};
}

}  // namespace poolsim::advisor
