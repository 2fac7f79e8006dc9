#include <algorithm>
#include <map>
#include <span>
#include <utility>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/html/sections.hpp"
#include "sim/report/doubt_fields.hpp"
#include "sim/report/foremost.hpp"
#include "sim/report/terminal.hpp"

namespace poolsim::html {
namespace {

constexpr std::size_t main_findings = 3, most_findings = 100, most_remarks = 500;

Card finding_card(const Datum& finding) {
  const std::string severity = finding["severity"].text();
  return {.tone = severity == "critical"  ? Tone::bad
                  : severity == "warning" ? Tone::doubt
                                          : Tone::note,
          .badge = severity,
          .title = fmt::format("{} in {} ({})", finding["code"].text(), finding["object"].text(),
                               finding["basis"].text()),
          .text = finding["message"].text(),
          .fix = finding["fix"].text()};
}

template <class MakeRow>
Panel remarks_panel(Datatable table, const Datum& list, std::string_view noun, MakeRow row_of) {
  const std::vector<Datum> items = list.items();
  for (const Datum& item : std::span(items).first(std::min(items.size(), most_remarks)))
    table.rows.push_back(row_of(item));
  table.note = shown_of(table.rows.size(), "first", items.size(), noun);
  return {.title = table.caption,
          .aside = counted(items.size(), noun),
          .fold = Panel::Fold::closed,
          .tables = {table}};
}

Datatable unmeasured_table(const Datum& workloads) {
  constexpr std::size_t most_named = 8;
  UnmeasuredAmounts all;
  all.each.fill(1);
  Datatable table{"Never measured on a real pool", "lp", {"Mechanism", "Share of the time"}};
  for (const Reliance& mechanism : material(all)) {
    const auto share = [&](const Datum& workload) { return workload["unmeasured_pct"][mechanism.key]; };
    std::vector<std::string> shares;
    for (const Datum& workload :
         foremost(workloads.items(), most_named, [&](const Datum& each) { return share(each).number(); })) {
      if (share(workload).exists()) shares.push_back(percent_text(share(workload)) + " of " + workload.key());
    }
    if (!shares.empty()) table.rows.push_back({std::string(mechanism.words), join(shares, ", ")});
  }
  return table;
}

}  // namespace

// Among equally severe findings, the first of each kind leads, so that one fault in many statements does not
// hide the others.
Section findings_section(const Datum& result) {
  const Datum findings = result["findings"];
  if (findings.size() == 0) return {};
  std::map<std::string, int> seen;
  std::vector<std::pair<Card, int>> repeats;
  repeats.reserve(findings.size());
  for (const Datum& finding : findings.items())
    repeats.emplace_back(finding_card(finding), seen[finding["code"].text()]++);
  Panel first, rest{.title = "More findings", .fold = Panel::Fold::closed};
  for (const auto& ranked : foremost(repeats, most_findings, [](const auto& each) {
         return std::pair(each.first.tone, each.second == 0);
       }))
    (first.cards.size() < main_findings ? first : rest).cards.push_back(ranked.first);
  Section section{.id = "findings", .title = "Findings", .panels = {first}};
  rest.aside = counted(findings.size() - first.cards.size(), "finding");
  rest.notes = {shown_of(first.cards.size() + rest.cards.size(), "most severe", findings.size(), "finding")};
  if (!rest.cards.empty()) section.panels.push_back(rest);
  return section;
}

Section doubts_section(const Datum& assumptions, const Datum& skipped, const Datum& workloads) {
  Section section{.id = "assumptions", .title = assumptions.exists() ? "Assumptions and skips" : "Skips"};
  if (skipped.size() > 0) {
    Panel panel = remarks_panel({"Skipped", "llp", {"Where", "Kind", "Reason"}}, skipped, "statement",
                                [](const Datum& each) -> Datatable::Row {
                                  return {each["file"].text() + ":" + each["line"].text(),
                                          each["kind"].text(), each["reason"].text()};
                                });
    panel.notes = {"This SQL is left out of every figure on this page."};
    panel.fold = Panel::Fold::open;
    section.panels.push_back(panel);
  } else {
    section.panels.push_back({.notes = {"No SQL was skipped."}});
  }
  if (assumptions.size() > 0) {
    Panel panel = remarks_panel(
        {"Assumed", "lllp", {"Object", "Field", "Value", "Reason"}}, assumptions, "assumption",
        [](const Datum& each) -> Datatable::Row {
          return {each["object"].text(), each["field"].text(), each["value"].text(), each["reason"].text()};
        });
    panel.notes = {"A value stated in the scenario replaces each."};
    section.panels.push_back(panel);
  }
  if (const Datatable table = unmeasured_table(workloads); !table.rows.empty()) {
    section.panels.push_back({.title = table.caption,
                              .aside = "so these ranges may be too narrow",
                              .fold = Panel::Fold::open,
                              .tables = {table}});
  }
  return section;
}

}  // namespace poolsim::html
