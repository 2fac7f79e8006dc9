#include "sim/cli/command.hpp"

namespace poolsim {
namespace {

ExitStatus do_sweep(const Arguments& /*arguments*/, const Console& /*console*/) {
  throw InputError({}, "the command 'sweep' is not supported yet", "see 'poolsim --help'");
}

}  // namespace

const Command sweep_command{
    .name = "sweep", .usage = "sweep", .summary = "Not supported yet.", .action = do_sweep};

}  // namespace poolsim
