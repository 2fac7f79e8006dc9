#include "sim/cli/command.hpp"

namespace poolsim {
namespace {

ExitStatus do_compare(const Arguments& /*arguments*/, const Console& /*console*/) {
  throw InputError({}, "the command 'compare' is not supported yet", "see 'poolsim --help'");
}

}  // namespace

const Command compare_command{
    .name = "compare", .usage = "compare", .summary = "Not supported yet.", .action = do_compare};

}  // namespace poolsim
