#include "sim/calibration/calibrate.hpp"

#include <ostream>

#include "sim/cli/command.hpp"

namespace poolsim {
namespace {

ExitStatus calibrate(const Arguments& arguments, const Console& console) {
  const auto observed = arguments.value("observed");
  if (!observed) refuse_usage(calibrate_command, "--observed is missing");
  const auto fitted = calibration::calibrate(arguments.input, *observed, arguments.jobs);
  deliver(calibration::report_of(fitted), fitted.skipped, arguments, console);
  console.err << calibration::summary_of(fitted);
  return ExitStatus::done;
}

}  // namespace

const Command calibrate_command{
    .name = "calibrate",
    .usage = "calibrate SCENARIO --observed FILE [OPTIONS]",
    .summary = "Fit a profile of costs to timings from your own pool.",
    .details = R"(FILE is a CSV of name,seconds for three statements or more, or an export of
sys.dm_pdw_exec_requests, which is matched by label. The profile goes to standard output, and its errors
to standard error too.

Examples:
  poolsim calibrate mart.yaml --observed timings.csv > my-pool.yaml
  poolsim run mart.yaml --set pool.profile=my-pool.yaml
)",
    .options = {{"observed", "FILE", "your timings: name,seconds or exec_requests"}},
    .runs_many = true,
    .action = calibrate};

}  // namespace poolsim
