#include "sim/calibration/record.hpp"
#include "sim/cli/command.hpp"

namespace poolsim {
namespace {

ExitStatus fit(const Arguments& arguments, const Console& console) {
  const std::string action = arguments.operands.empty() ? "" : arguments.operands.front();
  if (action == "check")
    return calibration::is_record_current(arguments.jobs, console.err) ? ExitStatus::done
                                                                       : ExitStatus::target_missed;
  if (action != "write") refuse_usage(fit_command, "say write or check");
  calibration::record_fit(arguments.jobs, console.out, console.err);
  return ExitStatus::done;
}

}  // namespace

const Command fit_command{
    .name = "fit",
    .usage = "fit (write | check) [--jobs N]",
    .summary = "Fit the built-in profile to the published measurements.",
    .details = "It is for scripts/fit, in the repository's root. To fit your own pool, use calibrate.\n",
    .takes_scenario = false,
    .runs_many = true,
    .is_hidden = true,
    .most_operands = 1,
    .action = fit};

}  // namespace poolsim
