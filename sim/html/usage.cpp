#include "sim/html/sections.hpp"
#include "sim/report/foremost.hpp"
#include "sim/report/terminal.hpp"

namespace poolsim::html {
namespace {

constexpr std::size_t most_logs = 50, most_logged_statements = 100, most_used_columns = 100,
                      longest_logged_sql = 200;

double requests_of(const Datum& logged) {
  return logged["requests"].number();
}

Datatable logged_statements_table(const Datum& statements) {
  Datatable table{
      "Statements of the logs",
      "lrrrlp",
      {"Statement", "Requests", "Observed mean", "Predicted mean", "State", "SQL, or why it is left out"}};
  for (const Datum& each : foremost(statements.items(), most_logged_statements, requests_of)) {
    const std::string state = each["state"].text(), reason = each["reason"].text();
    table.rows.push_back({each["workload"].text() + "." + each["statement"].text(),
                          count_text(each["requests"]),
                          time_text(each["observed_mean_s"]),
                          time_text(each["predicted_mean_s"]),
                          {in_words(state), state == "not_understood" ? Tone::doubt : Tone::none},
                          reason.empty() ? clipped(each["sql"].text(), longest_logged_sql) : reason});
  }
  table.note = shown_of(table.rows.size(), "most frequent", statements.size(), "statement");
  return table;
}

}  // namespace

Section logs_section(const Datum& result) {
  const Datum logs = result["logs"];
  if (logs.size() == 0) return {};
  Datatable table{"Logs",
                  "llrrrrrr",
                  {"Workload", "File", "Requests", "Covered", "Observed mean", "Predicted mean",
                   "Observed p95", "Predicted p95"}};
  for (const Datum& log : foremost(logs.items(), most_logs, requests_of)) {
    table.rows.push_back({log["workload"].text(), log["file"].text(), count_text(log["requests"]),
                          percent_text(log["coverage_pct"]), time_text(log["observed_mean_s"]),
                          time_text(log["predicted_mean_s"]), time_text(log["observed_p95_s"]),
                          time_text(log["predicted_p95_s"])});
  }
  table.note = shown_of(table.rows.size(), "largest", logs.size(), "log");
  const Datatable statements = logged_statements_table(result["log_statements"]);
  return {.id = "logs",
          .title = "Query logs",
          .intro =
              "What the logs recorded, beside what the simulation predicts. Requests that are not covered "
              "are left out of it.",
          .panels = {{.tables = {table}},
                     {.title = statements.caption,
                      .aside = std::to_string(result["log_statements"].size()),
                      .fold = Panel::Fold::closed,
                      .tables = {statements}}}};
}

Section usage_section(const Datum& result) {
  const Datum usage = result["column_usage"];
  if (usage.size() == 0) return {};
  const auto uses = [](const Datum& each) {
    return each["joins"].number() + each["filters"].number() + each["group_bys"].number();
  };
  Datatable table{
      "Joins, filters and groupings", "llrrr", {"Table", "Column", "Joins", "Filters", "Groupings"}};
  for (const Datum& each : foremost(usage.items(), most_used_columns, uses))
    table.rows.push_back({each["table"].text(), each["column"].text(), count_text(each["joins"]),
                          count_text(each["filters"]), count_text(each["group_bys"])});
  table.note = shown_of(table.rows.size(), "most used", usage.size(), "column");
  return {.id = "columns",
          .title = "Column usage",
          .panels = {{.title = table.caption,
                      .aside = counted(usage.size(), "column") + ", weighted by executions",
                      .fold = Panel::Fold::closed,
                      .tables = {table}}}};
}

}  // namespace poolsim::html
