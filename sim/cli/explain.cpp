#include "sim/cli/command.hpp"

namespace poolsim {
namespace {

ExitStatus explain(const Arguments& arguments, const Console& console) {
  const auto sql = arguments.value("sql");
  const bool is_sql = sql.has_value();
  if (is_sql && !arguments.operands.empty()) refuse_usage(explain_command, "give a name or --sql, not both");
  if (!is_sql && arguments.operands.empty()) refuse_usage(explain_command, "the statement's name is missing");
  const Explanation explanation =
      explain_statement(arguments.input, sql ? *sql : arguments.operands.front(), is_sql);
  deliver(report_of(explanation), explanation.skipped, arguments, console);
  return ExitStatus::done;
}

}  // namespace

const Command explain_command{.name = "explain",
                              .usage = "explain SCENARIO (NAME | --sql TEXT) [OPTIONS]",
                              .summary = "Show one statement's distributed plan, timed alone on the pool.",
                              .details = R"(NAME is a statement, WORKLOAD.STATEMENT or a workload.

Examples:
  poolsim explain mart.yaml dashboard.by_country
  poolsim explain mart.yaml --sql 'SELECT CustomerID, COUNT(*) FROM Sales.Orders GROUP BY CustomerID'
)",
                              .options = {{"sql", "TEXT", "explain this T-SQL instead of a named statement"}},
                              .most_operands = 1,
                              .action = explain};

}  // namespace poolsim
