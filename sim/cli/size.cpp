#include "sim/cli/command.hpp"

namespace poolsim {
namespace {

ExitStatus do_size(const Arguments& /*arguments*/, const Console& /*console*/) {
  throw InputError({}, "the command 'size' is not supported yet", "see 'poolsim --help'");
}

}  // namespace

const Command size_command{
    .name = "size", .usage = "size", .summary = "Not supported yet.", .action = do_size};

}  // namespace poolsim
