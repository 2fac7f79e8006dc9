#include <algorithm>
#include <map>
#include <numeric>

#include <fmt/core.h>

#include "sim/html/sections.hpp"
#include "sim/report/foremost.hpp"
#include "sim/report/terminal.hpp"

namespace poolsim::html {
namespace {

constexpr std::size_t most_requests = 40, most_request_steps = 200, most_charted_steps = 15;

double seconds_of(const Datum& timed) {
  return timed["seconds"].number();
}

Chart slowest_steps_chart(const Datum& explanation) {
  const std::vector<Datum> steps = foremost(explanation["steps"].items(), most_charted_steps, seconds_of);
  if (steps.empty()) return {};
  Chart chart{.title = "The slowest steps",
              .description = "By what their time goes on. The tables below have the figures.",
              .x = time_axis("", {seconds_of(steps.front())})};
  for (const Datum& step : steps) {
    if (seconds_of(step) < 0.01 * seconds_of(steps.front())) break;
    const std::string place =
        explanation["requests"].size() > 1 ? "Statement " + step["request"].text() + ", step " : "Step ";
    add_split_row(chart,
                  fmt::format("{}{}, {}: {}", place, step["step_index"].text(), step["operation"].text(),
                              time_text(step["seconds"])),
                  step["split_s"]);
  }
  return chart;
}

Panel request_panel(const Datum& request, std::size_t number, std::vector<Datum> steps) {
  constexpr std::size_t longest_sql = 4000;
  Panel panel{.title = fmt::format("Statement {}", number),
              .aside = fmt::format("{}, range {}", time_text(request["seconds"]),
                                   time_range_text(request["seconds_range"])),
              .fold = Panel::Fold::open,
              .code = clipped(request["command"].text(), longest_sql)};
  if (request["error"].exists())
    panel.cards.push_back({.tone = Tone::bad, .badge = "fails", .text = request["error"].text()});
  const std::size_t all = steps.size();
  steps.resize(std::min(all, most_request_steps));
  Datatable table = steps_table(panel.title, steps);
  for (std::size_t i = 0; i < steps.size(); ++i)
    table.rows[i].front().text.insert(0, steps[i]["step_index"].text() + ".\u00A0");
  table.note = shown_of(steps.size(), "first", all, "step");
  panel.tables = {table};
  return panel;
}

Section requests_section(const Datum& explanation) {
  const std::vector<Datum> requests = explanation["requests"].items();
  std::map<double, std::vector<Datum>> steps;  // by request, from 1
  for (const Datum& step : explanation["steps"].items()) steps[step["request"].number()].push_back(step);
  std::vector<std::size_t> shown(requests.size());
  std::iota(shown.begin(), shown.end(), 0);
  shown = foremost(shown, most_requests, [&](std::size_t r) {
    return std::pair(requests[r]["error"].exists(), seconds_of(requests[r]));
  });
  std::ranges::sort(shown);
  Section section{.id = "plans",
                  .title = "Plan",
                  .intro = shown_of(shown.size(), "slowest", requests.size(), "statement"),
                  .panels = {{.charts = {slowest_steps_chart(explanation)}}}};
  for (const std::size_t r : shown)
    section.panels.push_back(request_panel(requests[r], r + 1, steps[static_cast<double>(r + 1)]));
  return section;
}

}  // namespace

Page explanation_page(const Datum& explanation) {
  const Datum errors = explanation["errors"];
  Page page{.command = "explain",
            .title = explanation["name"].text(),
            .subtitle = "Its distributed plan, timed alone on the pool",
            .tone = errors.size() > 0 ? Tone::bad : Tone::note,
            .verdict = explanation["verdict"].texts(),
            .tiles = {{"Time", time_text(explanation["seconds"]),
                       "range " + time_range_text(explanation["seconds_range"])},
                      {"Service level", explanation["level"].text(), explanation["group"].text()},
                      {"Steps", std::to_string(explanation["steps"].size()),
                       "in " + counted(explanation["requests"].size(), "statement")},
                      {"Findings", std::to_string(explanation["findings"].size()), ""}},
            .sections = {findings_section(explanation), requests_section(explanation)}};
  if (errors.size() > 0) page.verdict.insert(page.verdict.begin(), "It fails: " + errors.texts().front());
  return page;
}

}  // namespace poolsim::html
