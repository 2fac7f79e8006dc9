#include <cmath>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/html/study_sections.hpp"
#include "sim/report/foremost.hpp"
#include "sim/report/terminal.hpp"

namespace poolsim::html {
namespace {

constexpr std::size_t most_changes = 100, open_changes = 3, most_affected = 8;

std::string change_title(const Datum& change) {
  return fmt::format("{}, {}: {} → {}",
                     (change["workload"].exists() ? change["workload"] : change["table"]).text(),
                     in_words(change["field"].text()), change["from"].text(), change["to"].text());
}

Datatable affected_table(const Datum& change) {
  Datatable table{"Statements that it affects", "lrrl", {"Statement", "Without it", "With it", "Effect"}};
  const auto add = [&](const char* key, Tone tone) {
    const auto moved_by = [](const Datum& each) {
      return std::abs(each["after_s"].number() - each["before_s"].number());
    };
    for (const Datum& each : foremost(change[key].items(), most_affected, moved_by))
      table.rows.push_back(
          {each["statement"].text(), time_text(each["before_s"]), time_text(each["after_s"]), {key, tone}});
  };
  add("faster", Tone::good);
  add("slower", Tone::bad);
  table.note = shown_of(table.rows.size(), "most affected", change["faster"].size() + change["slower"].size(),
                        "statement");
  return table;
}

Panel change_panel(const Datum& change, bool is_open) {
  std::vector<std::string> facts;
  if (const Datum gain = change["gain_pct"]; gain.number() != 0) {
    facts.push_back(fmt::format("{} {:.1f} % of the total time ({})", gain.number() < 0 ? "adds" : "saves",
                                std::abs(gain.number()), change["gain_basis"].text()));
  }
  if (change["slower"].size() > 0) facts.push_back("slows " + counted(change["slower"].size(), "statement"));
  if (change["apply_s"].figure()) facts.push_back(time_text(change["apply_s"]) + " to apply");
  return {.title = change_title(change),
          .aside = join(facts, "; "),
          .fold = is_open ? Panel::Fold::open : Panel::Fold::closed,
          .notes = {"Why: " + change["reason"].text()},
          .tables = {affected_table(change)}};
}

Panel warnings_panel(const Datum& study) {
  Panel panel;
  const auto add = [&](const char* key, const char* badge) {
    for (const std::string& sentence : study[key].texts()) {
      if (panel.cards.size() < most_changes)
        panel.cards.push_back({.tone = Tone::doubt, .badge = badge, .text = sentence});
    }
  };
  add("slower", "slower");
  add("cautions", "caution");
  panel.notes = {
      shown_of(panel.cards.size(), "first", study["slower"].size() + study["cautions"].size(), "warning")};
  return panel;
}

Panel held_panel(const Datum& held) {
  Datatable table{"Left as they are", "llp", {"Table", "Field", "Why"}};
  for (const Datum& each : held.items()) {
    if (table.rows.size() < most_changes)
      table.rows.push_back({each["table"].text(), in_words(each["field"].text()), each["reason"].text()});
  }
  table.note = shown_of(table.rows.size(), "first", held.size(), "line");
  return {.title = table.caption,
          .aside = std::to_string(held.size()),
          .fold = Panel::Fold::closed,
          .tables = {table}};
}

}  // namespace

std::vector<Tile> advice_tiles(const Datum& study) {
  const Datum runs = study["runs"], total = study["total_time"];
  const auto cost_of = [&](const char* which) {
    return money_text(runs.item(study[which])["summary"]["cost_usd_per_month"]["mean"]);
  };
  std::vector<Tile> tiles{{"Changes", std::to_string(study["changes"].size()),
                           study["apply_s"].number() > 0 ? time_text(study["apply_s"]) + " to apply" : ""}};
  if (total["before_s"].number() > 0)
    tiles.push_back({"Total time", time_text(total["after_s"]), "as given, " + time_text(total["before_s"])});
  tiles.push_back({"Cost a month", cost_of("best"), "as given, " + cost_of("baseline")});
  return tiles;
}

Section changes_section(const Datum& study) {
  const Datum changes = study["changes"];
  if (!changes.exists()) return {};
  Section section{
      .id = "changes",
      .title = "Changes",
      .intro = changes.size() == 0
                   ? "None is advised."
                   : "The largest gain first; each is measured against the advice without that change. "
                     "apply.sql beside this file makes them, and undo.sql takes them back. " +
                         shown_of(most_changes, "first", changes.size(), "change")};
  for (const Datum& change :
       foremost(changes.items(), most_changes, [](const Datum& each) { return each["gain_s"].number(); }))
    section.panels.push_back(change_panel(change, section.panels.size() < open_changes));
  section.panels.push_back(warnings_panel(study));
  if (study["held"].size() > 0) section.panels.push_back(held_panel(study["held"]));
  return section;
}

}  // namespace poolsim::html
