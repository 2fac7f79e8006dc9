#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "sim/html/sections.hpp"
#include "sim/report/foremost.hpp"
#include "sim/report/terminal.hpp"

namespace poolsim::html {
namespace {

constexpr std::size_t most_statements = 200, most_plans = 60, open_plans = 2, most_errors = 5;

struct NamedStatement {
  std::string name;
  Datum figures;
};

// Those that fail, then those that take the most time in all.
std::pair<bool, double> weight_of(const NamedStatement& statement) {
  const Datum& of = statement.figures;
  const bool ran = of["completed"].number() > 0;
  return {of["errors"].size() > 0,
          ran ? of["completed"].number() * of["latency_s"]["mean"].number() : of["plan"]["seconds"].number()};
}

Datatable::Row statement_row(const NamedStatement& statement) {
  const Datum& of = statement.figures;
  return {statement.name,
          count_text(of["completed"]),
          count_text(of["failed"]),
          time_text(of["latency_s"]["mean"]),
          time_text(of["latency_s"]["p95"]),
          time_text(of["plan"]["seconds"]),
          bytes_text(of["scanned_bytes"]),
          bytes_text(of["moved_bytes"]),
          bytes_text(of["spilled_bytes"])};
}

Panel plan_panel(const NamedStatement& statement, bool is_open) {
  const Datum plan = statement.figures["plan"], errors = statement.figures["errors"];
  Panel panel{.title = statement.name, .fold = is_open ? Panel::Fold::open : Panel::Fold::closed};
  for (const Datum& error : foremost(errors.items(), most_errors, &Datum::number))
    panel.cards.push_back(
        {.tone = Tone::bad, .badge = "fails", .title = counted(error.count(), "time"), .text = error.key()});
  if (errors.size() > 0) panel.aside = "fails; ";
  panel.aside += plan.exists()
                     ? fmt::format("{} alone on {}, {}", time_text(plan["seconds"]), plan["level"].text(),
                                   counted(statement.figures["moves"].size(), "move"))
                     : "no plan";
  Datatable steps = steps_table(statement.name, plan["steps"].items());
  if (const auto left_out = plan["steps_left_out"].count(); left_out > 0)
    steps.note =
        fmt::format("Left out: {}. poolsim explain gives them all.", counted(left_out, "shorter step"));
  panel.tables = {steps};
  return panel;
}

}  // namespace

Datatable steps_table(const std::string& name, const std::vector<Datum>& steps) {
  Datatable table{"Steps of " + name, "lrrrrp", {"Step", "Time", "Rows", "Bytes", "Max/mean", "Why"}};
  double longest = 1e-9;
  for (const Datum& step : steps) longest = std::max(longest, step["seconds"].number());
  for (const Datum& step : steps) {
    std::string why = step["reason"].text();
    if (step["command"].exists()) why += fmt::format(" [in {}]", step["command"].text());
    table.rows.push_back({step["operation"].text(),
                          {time_text(step["seconds"]), step["seconds"].number() / longest},
                          step["rows"].number() > 0 ? count_text(step["rows"]) : dash,
                          bytes_text(step["bytes"]),
                          ratio_text(step["max_over_mean"]),
                          why});
  }
  return table;
}

Section plans_section(const Datum& result) {
  std::vector<NamedStatement> all;
  for (const Datum& workload : result["workloads"].items()) {
    for (const Datum& statement : workload["statements"].items())
      all.push_back({workload.key() + "." + statement.key(), statement});
  }
  if (all.empty()) return {};
  Datatable overview{"Statements",
                     "lrrrrrrrr",
                     {"Statement", "Done", "Failed", "Mean", "p95", "Alone", "Scanned", "Moved", "Spilled"}};
  Section section{.id = "plans",
                  .title = "Statements and plans",
                  .intro =
                      "Those that fail, then those that take the most time in all. A plan is that of the "
                      "last execution, and each step is timed as if it had the pool to itself. Compilation "
                      "and the creating and dropping of temporary tables count in the total only."};
  for (const NamedStatement& statement : foremost(all, most_statements, weight_of)) {
    overview.rows.push_back(statement_row(statement));
    const bool has_detail = statement.figures["plan"].exists() || statement.figures["errors"].size() > 0;
    if (has_detail && section.panels.size() < most_plans)
      section.panels.push_back(plan_panel(statement, section.panels.size() < open_plans));
  }
  overview.drop_empty_columns();
  overview.note = shown_of(overview.rows.size(), "first", all.size(), "statement");
  if (section.panels.size() == most_plans)
    section.panels.push_back(
        {.notes = {shown_of(most_plans, "plans of the first", all.size(), "statement")}});
  const bool is_long = all.size() > 12;
  section.panels.insert(section.panels.begin(), {.title = is_long ? "All statements" : "",
                                                 .aside = std::to_string(all.size()),
                                                 .fold = is_long ? Panel::Fold::closed : Panel::Fold::never,
                                                 .tables = {overview}});
  return section;
}

}  // namespace poolsim::html
