#include "sim/cli/program.hpp"

#include <array>
#include <exception>
#include <ostream>

#include <fmt/core.h>

#include "sim/cli/options.hpp"
#include "sim/cli/progress.hpp"
#include "sim/report/output_folder.hpp"
#include "sim/report/terminal.hpp"
#include "sim/study/runner.hpp"

namespace poolsim {
namespace {

constexpr std::array commands{&run_command,    &check_command,     &explain_command, &show_command,
                              &sweep_command,  &compare_command,   &size_command,    &advise_command,
                              &import_command, &calibrate_command, &init_command,    &schema_command,
                              &fit_command};

void write_overview(std::ostream& out) {
  out << "poolsim predicts how an Azure Synapse dedicated SQL pool will perform, from a description of its\n"
         "tables and queries.\n\nUsage: poolsim COMMAND [ARGUMENTS] [OPTIONS]\n\nCommands:\n";
  for (const Command* command : commands) {
    if (!command->is_hidden) out << fmt::format("  {:<11}{}\n", command->name, command->summary);
  }
  out << "\nTo begin:\n  poolsim init > mart.yaml\n  poolsim run mart.yaml\n\n"
         "The manual (docs/), examples (scenarios/) and scripts/collect/ are in the repository or, once\n"
         "installed, in share/poolsim/ beside the program's bin/, such as /usr/share/poolsim/.\n\n"
         "'poolsim COMMAND --help' gives a command's options and examples; 'poolsim --version' the version.\n"
         "Exit status: 0 done; 1 a target is missed or cannot be judged; 2 bad input or usage; 3 internal "
         "error;\n130 interrupted.\n";
}

void write_help(std::ostream& out, const Command& command) {
  out << fmt::format("Usage: poolsim {}\n\n{}\n{}\n", command.usage, command.summary, command.details);
  write_options(out, command);
}

const Command& find_command(const std::string& name) {
  std::vector<std::string> names;
  for (const Command* command : commands) {
    if (command->name == name) return *command;
    if (!command->is_hidden) names.emplace_back(command->name);
  }
  if (name.starts_with('-')) {
    throw InputError({}, fmt::format("expected a command, not the option '{}'", name),
                     suggest(name, {"--help", "--version"}) + " (other options follow the command)");
  }
  const bool is_scenario = name.ends_with(".yaml") || name.ends_with(".yml");
  throw InputError({}, fmt::format("unknown command '{}'", name),
                   is_scenario ? fmt::format("did you mean 'poolsim run {}'?", name) : suggest(name, names));
}

ExitStatus dispatch(const std::vector<std::string>& words, const Console& console) {
  if (words.empty()) {
    write_overview(console.err);
    return ExitStatus::bad_input;
  }
  const std::string& first = words.front();
  if (first == "--version") {
    if (words.size() > 1) throw InputError({}, "--version takes no arguments", "give it alone");
    console.out << "poolsim " << program_version() << '\n';
  } else if (first == "--help" || first == "-h" || first == "help") {
    if (words.size() > 2) {
      throw InputError({}, fmt::format("unexpected argument '{}'", words[2]),
                       fmt::format("usage: poolsim {} [COMMAND]", first));
    }
    words.size() > 1 ? write_help(console.out, find_command(words[1])) : write_overview(console.out);
  } else {
    const Command& command = find_command(first);
    Arguments arguments = parse_arguments(command, {words.begin() + 1, words.end()});
    if (arguments.out) check_folder(*arguments.out);
    ProgressLine progress;
    if (ProgressLine::is_wanted())
      arguments.input.on_progress = [&](const RunProgress& at) { progress.show(at); };
    if (!arguments.wants_help) return command.action(arguments, console);
    write_help(console.out, command);
  }
  return ExitStatus::done;
}

}  // namespace

ExitStatus run_program(const std::vector<std::string>& words, const Console& console) {
  try {
    const ExitStatus status = dispatch(words, console);
    if (!console.out.flush()) {
      throw InputError({}, "cannot write to standard output",
                       "check that it is open and its disk is not full");
    }
    return status;
  } catch (const InputError& error) {
    for (const Diagnostic& diagnostic : error.diagnostics()) {
      console.err << (diagnostic.where.file ? "" : "poolsim: ") << printable(to_string(diagnostic)) << '\n';
    }
    return ExitStatus::bad_input;
  } catch (const Crash& crash) {
    console.err << "poolsim: a simulation crashed, so there is no answer: " << printable(crash.what())
                << "; if memory ran short, try again with fewer --jobs\n";
  } catch (const std::bad_alloc&) {
    console.err << "poolsim: out of memory; allow it more, or leave out tables and SQL that the workloads do "
                   "not use\n";
  } catch (const std::exception& error) {
    console.err << "poolsim: internal error: " << printable(error.what()) << '\n';
  } catch (...) {
    console.err << "poolsim: internal error of an unknown kind\n";
  }
  return ExitStatus::internal_error;
}

}  // namespace poolsim
