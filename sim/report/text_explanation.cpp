#include <algorithm>
#include <numeric>
#include <ostream>

#include <fmt/format.h>

#include "models/core/text.hpp"
#include "sim/report/doubt_fields.hpp"
#include "sim/report/fields.hpp"
#include "sim/report/foremost.hpp"
#include "sim/report/terminal.hpp"
#include "sim/report/text.hpp"
#include "sim/report/text_sections.hpp"
#include "sim/report/verdict.hpp"

namespace poolsim {
namespace {

constexpr std::size_t most_listed = 40, most_planned = 8;  // statements

Cells step_cells(const Explanation::Timed& timed, std::size_t index) {
  const Step& step = timed.request->steps[index];
  const std::string time = index < timed.step_times.size() ? format_time(timed.step_times[index]) : "-";
  if (!handles_rows(step)) return {std::to_string(index), operation_name(step.kind), "", "", time, "", ""};
  return {std::to_string(index),
          operation_name(step.kind),
          format_count(step.rows),
          format_bytes(step.bytes),
          time,
          index < timed.step_ranges.size() ? range_text(timed.step_ranges[index]) : "",
          fmt::format("{:.2f}", step.max_over_mean)};
}

std::string describe_step(const Step& step) {
  std::vector<std::string> extras;
  if (step.scanned > Bytes{}) extras.push_back("scans " + format_bytes(step.scanned));
  if (step.spilled > Bytes{}) extras.push_back("spills " + format_bytes(step.spilled));
  if (const Bytes log{total(step.logged_bytes)}; log > Bytes{}) extras.push_back("logs " + format_bytes(log));
  return extras.empty() ? step.reason : fmt::format("{} ({})", step.reason, join(extras, ", "));
}

void write_steps(std::ostream& out, const Explanation::Timed& timed) {
  const std::vector<Step>& steps = timed.request->steps;
  for (const std::string& view : timed.request->views_used)
    write_wrapped(out, "", fmt::format("It reads the materialized view {}.", view), 2);
  const Cells header{"#", "operation", "rows", "bytes", "time", "range", "max/mean"};
  ColumnLayout layout("rlrrrrr");
  layout.measure(header);
  for (std::size_t i = 0; i < steps.size(); ++i) layout.measure(step_cells(timed, i));
  const std::size_t margin = layout.start_of(header.size());
  const auto write_row = [&](const Cells& cells, const std::string& reason) {
    write_wrapped(out, fmt::format("{:<{}}", layout.line(cells), margin), reason, margin);
  };
  write_row(header, "reason");
  for (std::size_t i = 0; i < steps.size(); ++i) write_row(step_cells(timed, i), describe_step(steps[i]));
}

using TimedRequests = std::vector<Explanation::Timed>;

// The places of up to `most` statements, in order: those that fail, and then the slowest.
std::vector<std::size_t> most_telling(const TimedRequests& requests, std::vector<std::size_t> among,
                                      std::size_t most) {
  among = foremost(among, most, [&](std::size_t i) {
    return std::pair(!requests[i].error().empty(), time_of(requests[i]).value);
  });
  std::ranges::sort(among);
  return among;
}

void write_overview(std::ostream& out, const TimedRequests& requests,
                    const std::vector<std::size_t>& listed) {
  constexpr std::size_t room_for_figures = 36;
  std::vector<Cells> rows{{"#", "time", "range", "statement"}};
  for (const std::size_t i : listed) {
    rows.push_back({std::to_string(i + 1), format_time(time_of(requests[i])), range_text(requests[i].range),
                    clipped(requests[i].request->command, page_width - room_for_figures)});
  }
  const std::vector<std::string> lines = aligned(rows, "rrrl");
  out << '\n' << lines.front() << '\n';
  for (std::size_t row = 0; row < listed.size(); ++row) {
    out << lines[row + 1] << '\n';
    const std::string& error = requests[listed[row]].error();
    if (!error.empty()) write_wrapped(out, "    Fails: ", error, 6);
  }
  if (listed.size() < requests.size())
    out << "and " << counted(requests.size() - listed.size(), "more statement") << '\n';
}

// Every statement in a line, and then the steps of those that matter.
void write_script(std::ostream& out, const TimedRequests& requests) {
  std::vector<std::size_t> places(requests.size());
  std::iota(places.begin(), places.end(), 0);
  write_overview(out, requests, most_telling(requests, places, most_listed));
  std::erase_if(
      places, [&](std::size_t i) { return std::ranges::none_of(requests[i].request->steps, handles_rows); });
  for (const std::size_t i : most_telling(requests, places, most_planned)) {
    out << '\n' << clipped(fmt::format("{}. {}", i + 1, requests[i].request->command), page_width) << '\n';
    write_steps(out, requests[i]);
  }
  if (places.size() > most_planned) {
    out << "\n--format json or csv has the steps of "
        << counted(places.size() - most_planned, "more statement") << " too.\n";
  }
}

void write_statement(std::ostream& out, const Explanation::Timed& timed) {
  out << '\n' << clipped(timed.request->command, page_width) << '\n';
  if (!timed.error().empty()) write_wrapped(out, "Fails: ", timed.error(), 2);
  if (!timed.request->steps.empty()) write_steps(out, timed);
}

}  // namespace

void write_text(std::ostream& out, const Explanation& explanation) {
  for (const std::string& sentence : verdict_of(explanation)) write_wrapped(out, "", sentence, 2);
  if (explanation.requests.size() == 1) {
    write_statement(out, explanation.requests.front());
  } else if (!explanation.requests.empty()) {
    write_script(out, explanation.requests);
  }
  write_findings(out, explanation.findings);
  write_caveats(out, explanation.assumptions.size(), explanation.skipped.size());
}

}  // namespace poolsim
