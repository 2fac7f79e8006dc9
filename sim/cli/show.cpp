#include "models/core/text.hpp"
#include "sim/cli/command.hpp"

namespace poolsim {
namespace {

ExitStatus show(const Arguments& arguments, const Console& console) {
  const std::vector<std::string>& operands = arguments.operands;
  if (operands.empty()) refuse_usage(show_command, "the view is missing ('poolsim show --help' lists them)");
  const std::optional<std::string> table = operands.size() > 1 ? std::optional(operands[1]) : std::nullopt;
  const ShownView view = show_view(arguments.input, operands.front(), table, arguments.value("at"));
  deliver(report_of(view.grid, lower(operands.front())), view.skipped, arguments, console);
  return ExitStatus::done;
}

}  // namespace

const Command show_command{
    .name = "show",
    .usage = "show SCENARIO VIEW [TABLE] [OPTIONS]",
    .summary = "Print a system view during or after the run, with the service's column names.",
    .details = R"(
Views:
  space-used       rows and space of a table in each distribution
  partition-stats  rows and pages in each partition of each distribution
  row-groups       columnstore rowgroups, with their state and trim reason
  view-overhead    a materialized view's rows, against those it was built with
  exec-requests    requests, with their times and resource class
  request-steps    the steps of each request
  sql-requests     each step on each distribution
  waits            the locks and slots that requests hold or wait for

The view is that of the run's end, unless --at stops it sooner:
  --at 90s, --at 08:30, --at "2025-01-31 08:30"   at that time
  --at WORKLOAD.STEP                              as that step first ends

Examples:
  poolsim show mart.yaml space-used Sales.Orders
  poolsim show mart.yaml exec-requests --format csv > requests.csv
  poolsim show mart.yaml waits --at 10min
)",
    .options = {{"at", "WHEN", "stop the run at this time, or after WORKLOAD.STEP"}},
    .most_operands = 2,
    .action = show};

}  // namespace poolsim
