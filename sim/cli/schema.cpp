#include "sim/cli/command.hpp"

namespace poolsim {
namespace {

ExitStatus do_schema(const Arguments& /*arguments*/, const Console& /*console*/) {
  throw InputError({}, "the command 'schema' is not supported yet", "see 'poolsim --help'");
}

}  // namespace

const Command schema_command{
    .name = "schema", .usage = "schema", .summary = "Not supported yet.", .action = do_schema};

}  // namespace poolsim
