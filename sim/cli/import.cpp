#include "sim/cli/command.hpp"

namespace poolsim {
namespace {

ExitStatus do_import(const Arguments& /*arguments*/, const Console& /*console*/) {
  throw InputError({}, "the command 'import' is not supported yet", "see 'poolsim --help'");
}

}  // namespace

const Command import_command{
    .name = "import", .usage = "import", .summary = "Not supported yet.", .action = do_import};

}  // namespace poolsim
