#include <ostream>

#include "generated/starter_scenario.hpp"
#include "sim/cli/command.hpp"

namespace poolsim {
namespace {

ExitStatus init(const Arguments& /*arguments*/, const Console& console) {
  console.out << embedded::starter_scenario;
  return ExitStatus::done;
}

}  // namespace

const Command init_command{.name = "init",
                           .usage = "init",
                           .summary = "Print a commented scenario to start from.",
                           .details = "\nExample:\n  poolsim init > mart.yaml\n",
                           .takes_scenario = false,
                           .action = init};

}  // namespace poolsim
