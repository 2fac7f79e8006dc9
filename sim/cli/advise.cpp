#include "sim/cli/command.hpp"

namespace poolsim {
namespace {

ExitStatus do_advise(const Arguments& /*arguments*/, const Console& /*console*/) {
  throw InputError({}, "the command 'advise' is not supported yet", "see 'poolsim --help'");
}

}  // namespace

const Command advise_command{
    .name = "advise", .usage = "advise", .summary = "Not supported yet.", .action = do_advise};

}  // namespace poolsim
