#include <ostream>

#include "sim/cli/command.hpp"
#include "sim/scenario/json_schema.hpp"
#include "sim/scenario/reference.hpp"
#include "sim/scenario/text_file.hpp"

namespace poolsim {
namespace {

ExitStatus do_schema(const Arguments& arguments, const Console& console) {
  const auto page = arguments.value("reference");
  console.out << (page ? reader::with_key_tables(reader::read_text_file(*page, {}, 16 * megabyte))
                       : reader::json_schema());
  return ExitStatus::done;
}

}  // namespace

const Command schema_command{
    .name = "schema",
    .usage = "schema",
    .summary = "Print the JSON Schema of scenarios, for editors.",
    .details =
        "\nExample:\n  poolsim schema > poolsim.schema.json\n"
        "and as the scenario's first line:\n  # yaml-language-server: $schema=poolsim.schema.json\n",
    .options = {{"reference", "PAGE", "print this page of the manual instead, with fresh tables of keys"}},
    .takes_scenario = false,
    .action = do_schema};

}  // namespace poolsim
