#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/html/sections.hpp"
#include "sim/html/study_sections.hpp"
#include "sim/report/foremost.hpp"
#include "sim/report/terminal.hpp"

namespace poolsim::html {
namespace {

constexpr std::size_t most_compared = 20, open_comparisons = 3, most_differences = 60;

std::string causes_text(const Datum& subject) {
  std::vector<std::string> texts(subject["causes"].size());
  std::ranges::transform(subject["causes"].items(), texts.begin(),
                         [](const Datum& cause) { return cause["text"].text(); });
  return join(texts, "; ");
}

Datatable bounded(Datatable table) {
  table.note = shown_of(most_differences, "first", table.rows.size(), "line");
  table.rows.resize(std::min(table.rows.size(), most_differences));
  return table;
}

Datatable input_table(const Datum& difference) {
  Datatable table{"What changed", "lpp", {"What changed", "From", "To"}};
  const auto value = [](const Datum& of) { return of.exists() ? clipped(of.text(), 300) : "(not set)"; };
  for (const Datum& change : difference["input"].items())
    table.rows.push_back({change["path"].text(), value(change["from"]), value(change["to"])});
  for (const Datum& gone : difference["only_before"].items())
    table.rows.push_back({gone["kind"].text() + " " + gone["name"].text(), "present", "absent"});
  for (const Datum& added : difference["only_after"].items())
    table.rows.push_back({added["kind"].text() + " " + added["name"].text(), "absent", "present"});
  return bounded(table);
}

// The bill, each workload, and the statements that moved most.
Datatable effects_table(const Datum& difference) {
  Datatable table{"Effects", "lrrrp", {"Effect on", "Before", "After", "Change", "Cause"}};
  const auto add = [&](const std::string& name, const Datum& shift, auto text_of, const std::string& causes) {
    if (shift["before"].exists() || shift["after"].exists() || !causes.empty())
      table.rows.push_back({name, text_of(shift["before"]), text_of(shift["after"]),
                            change_field(shift["change_pct"], shift["verdict"]), causes});
  };
  const auto moved = [](const Datum& shift) {
    return shift["verdict"].exists() && shift["verdict"].text() != "tie";
  };
  add("cost a month", difference["bill"]["cost_usd_per_month"], money_text, causes_text(difference["bill"]));
  const auto rank = [](const Datum& each) {
    return each["statement"].exists() ? std::pair(false, std::abs(each["mean_s"]["change_pct"].number()))
                                      : std::pair(true, 0.0);
  };
  for (const Datum& each : foremost(difference["workloads"].items(), difference["workloads"].size(), rank)) {
    const bool is_statement = each["statement"].exists();
    const std::string name = each["workload"].text() + (is_statement ? "." + each["statement"].text() : "");
    if (!is_statement || moved(each["mean_s"]) || !each["mean_s"]["verdict"].exists())
      add(name + ", mean", each["mean_s"], time_text, causes_text(each));
    if (!is_statement && moved(each["p95_s"])) add(name + ", p95", each["p95_s"], time_text, "");
    if (moved(each["failed_pct"])) add(name + ", failed", each["failed_pct"], percent_text, "");
  }
  return bounded(table);
}

Datatable other_effects_table(const Datum& difference) {
  Datatable table{"Targets, findings and tables", "llp", {"Also", "Change", "Detail"}};
  for (const Datum& target : difference["targets"].items()) {
    if (target["met_before"].flag() != target["met_after"].flag())
      table.rows.push_back({target["target"].text(), met_field(target["met_after"]),
                            "before: " + met_field(target["met_before"]).text});
  }
  const auto add_findings = [&](const char* key, const Datatable::Field& change) {
    for (const Datum& finding : difference[key].items())
      table.rows.push_back(
          {finding["code"].text() + " in " + finding["object"].text(), change, finding["message"].text()});
  };
  add_findings("findings_new", {"new", Tone::doubt});
  add_findings("findings_gone", {"gone", Tone::good});
  for (const Datum& each : difference["tables"].items())
    table.rows.push_back({each["table"].text(), "table", causes_text(each)});
  return bounded(table);
}

}  // namespace

Section differences_section(const Datum& study) {
  const Datum runs = study["runs"], differences = study["differences"];
  Section section{.id = "differences",
                  .title = "What changed, and why",
                  .intro = shown_of(most_compared, "first", differences.size(), "comparison")};
  for (const Datum& difference : differences.items()) {
    if (section.panels.size() == most_compared) break;
    Panel panel{
        .title = runs.item(difference["run"])["label"].text(),
        .aside = "against " + runs.item(difference["baseline"])["label"].text(),
        .fold = section.panels.size() < open_comparisons ? Panel::Fold::open : Panel::Fold::closed,
        .tables = {input_table(difference), effects_table(difference), other_effects_table(difference)}};
    if (const Datum regressions = difference["regressions"]; regressions.size() > 0)
      panel.cards.push_back({.tone = Tone::bad,
                             .badge = counted(regressions.size(), "regression"),
                             .text = join(regressions.texts(), " ")});
    section.panels.push_back(std::move(panel));
  }
  return section;
}

}  // namespace poolsim::html
