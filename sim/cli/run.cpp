#include "sim/cli/command.hpp"

namespace poolsim {
namespace {

ExitStatus run(const Arguments& arguments, const Console& console) {
  const Result result = run_scenario(arguments.input);
  deliver(report_of(result), result.skipped, arguments, console);
  return meets_targets(result) ? ExitStatus::done : ExitStatus::target_missed;
}

}  // namespace

const Command run_command{
    .name = "run",
    .usage = "run SCENARIO [OPTIONS]",
    .summary = "Simulate the workloads, and report targets, tables, times and findings.",
    .details = R"(The exit status is 1 if a target is missed or cannot be judged.

Examples:
  poolsim run mart.yaml
  poolsim run mart.yaml --set pool.level=DW2000c --set tables.Sales.Orders.partition.by=month
  poolsim run mart.yaml --with busy-day.yaml --format json --out results/
)",
    .options = {backend_option},
    .action = run};

}  // namespace poolsim
