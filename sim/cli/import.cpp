#include "sim/import/import.hpp"

#include <filesystem>
#include <limits>
#include <ostream>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/cli/command.hpp"
#include "sim/report/terminal.hpp"

namespace poolsim {
namespace {

importing::ProfileForm profile_form(const Arguments& arguments) {
  constexpr std::size_t most_top_values = 1000;
  importing::ProfileForm form;
  form.top_values = arguments.count("top", 0, most_top_values).value_or(form.top_values);
  const std::string name = arguments.value("profile").value_or("");
  if (same_name(name, "portable")) return form;
  if (!Notes().attempt([&] { form.dialect = parse_dialect({name}); }))
    throw InputError({}, fmt::format("unknown --profile '{}'", name),
                     suggest(name, {"synapse", "teradata", "netezza", "portable"}));
  return form;
}

// A scenario's paths start from its own folder, which is known if standard output goes to a file.
std::filesystem::path other_folder_of_output() {
  std::error_code unknown;
  const std::filesystem::path file = std::filesystem::canonical("/dev/stdout", unknown);
  const bool is_elsewhere = !unknown && std::filesystem::is_regular_file(file, unknown) &&
                            (file.extension() == ".yaml" || file.extension() == ".yml") &&
                            file.parent_path() != std::filesystem::current_path(unknown);
  return is_elsewhere ? file.parent_path() : "";
}

void refuse_warnings(const std::vector<std::string>& warnings) {
  Notes notes;
  for (const std::string& warning : warnings) notes.error({}, warning, "mend it, or leave out --strict");
  notes.throw_errors();
}

ExitStatus do_import(const Arguments& arguments, const Console& console) {
  if (arguments.operands.empty()) refuse_usage(import_command, "no file or folder is named");
  importing::Request request{
      .operands = arguments.operands, .table = arguments.value("table"), .home = other_folder_of_output()};
  if (const auto dialect = arguments.value("dialect")) request.dialect = parse_dialect({*dialect});
  const bool wants_ddl = arguments.has("ddl");
  const bool wants_profile = arguments.has("profile");
  if (wants_ddl && wants_profile)
    refuse_usage(import_command, "--ddl and --profile each take standard output");
  if (wants_ddl && request.dialect == Dialect::synapse)
    refuse_usage(import_command, "--ddl translates from --dialect teradata or netezza");
  if (arguments.has("top") && !wants_profile) refuse_usage(import_command, "--top needs --profile");
  if (request.table && (wants_ddl || wants_profile))
    refuse_usage(import_command, "--table is for a scenario's exports");
  const importing::Answer answer = wants_ddl ? importing::synapse_ddl(request)
                                   : wants_profile
                                       ? importing::profiling_script(request, profile_form(arguments))
                                       : importing::starter_scenario(request);
  if (arguments.has("strict")) refuse_warnings(answer.warnings);
  console.out << answer.text;
  for (const std::string& warning : answer.warnings)
    console.err << "poolsim: warning: " << printable(warning) << '\n';
  return ExitStatus::done;
}

}  // namespace

const Command import_command{
    .name = "import",
    .usage = "import FILE|DIR ... [OPTIONS]",
    .summary = "Print a starter scenario from DDL, queries, query history and exports of system views.",
    .details =
        R"(Exports are known by their headers: row counts and sizes, rows per distribution and partition, rowgroups,
column profiles and query history. scripts/collect/ (under share/poolsim/, once installed) has queries that
make them. The scenario refers to your files by paths that start from the .yaml file that it is sent to, or
else from the current folder.

Examples:
  poolsim import ddl/ queries/ sizes.csv > mart.yaml
  poolsim import td/ history.csv --dialect teradata > mart.yaml
  poolsim import td/ history.csv --dialect teradata --profile teradata > profile.sql
  poolsim import td/ --dialect teradata --ddl > synapse.sql
)",
    .options = {{"dialect", "NAME", "of the SQL: synapse (the default), teradata or netezza"},
                {"table", "NAME", "the table of an export that names none, as DBCC's do not"},
                {"ddl", nullptr, "print the DDL translated for Synapse instead"},
                {"profile", "FORM",
                 "print queries that profile the columns in use instead; FORM is synapse, teradata, netezza "
                 "or portable"},
                {"top", "N", "how many common values --profile lists (default: 20)"},
                {"strict", nullptr, "make anything skipped, and any other warning, an error"}},
    .takes_scenario = false,
    .most_operands = std::numeric_limits<std::size_t>::max(),
    .action = do_import};

}  // namespace poolsim
