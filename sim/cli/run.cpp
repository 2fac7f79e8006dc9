#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/cli/command.hpp"
#include "sim/runtime/simulation.hpp"

namespace poolsim {
namespace {

Backend backend_named(const std::string& name) {
  if (same_name(name, "folded")) return Backend::folded;
  if (same_name(name, "exact")) return Backend::sharing;
  if (same_name(name, "native")) return Backend::native;
  throw InputError({}, fmt::format("unknown --backend '{}'", name),
                   suggest(name, {"folded", "exact", "native"}));
}

ExitStatus run(const Arguments& arguments, const Console& console) {
  StudyInput input = arguments.input;
  input.backend = backend_named(arguments.value("backend").value_or("folded"));
  const Result result = run_scenario(input);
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
    .options = {{"backend", "NAME", "folded (the default), or a slower reference: exact or native"}},
    .action = run};

}  // namespace poolsim
