#pragma once

#include <filesystem>
#include <iosfwd>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/report/report.hpp"
#include "sim/study/study.hpp"

namespace poolsim {

enum class ExitStatus { done = 0, target_missed = 1, bad_input = 2, internal_error = 3, interrupted = 130 };

enum class Format { text, json, csv };

struct Arguments {
  bool wants_help = false;
  StudyInput input;
  std::vector<std::string> operands;  // after the scenario
  std::size_t jobs = 0;               // 0: one for each core
  Format format = Format::text;
  std::optional<std::filesystem::path> out;
  std::map<std::string, std::vector<std::string>> own;  // the command's own options that were given

  bool has(const std::string& option) const { return own.contains(option); }
  std::optional<std::string> value(const std::string& option) const;
  std::vector<std::string> values(const std::string& option) const;

  // Throws InputError unless it is a whole number from `least` to `most`.
  std::optional<std::size_t> count(const std::string& option, std::size_t least, std::size_t most) const;
};

struct Option {
  const char* name;
  const char* value_name;  // null for a switch
  const char* help;
  bool is_repeatable = false;
};

inline constexpr Option backend_option{"backend", "NAME",
                                       "folded (the default), or a slower reference: exact or native"};

struct Console {
  std::ostream& out;
  std::ostream& err;
};

struct Command {
  std::string_view name, usage, summary;
  std::string_view details;     // the rest of its help, with examples
  std::vector<Option> options;  // its own
  bool takes_scenario = true;
  bool runs_many = false;  // simulations, side by side
  bool is_hidden = false;  // it serves the project's own scripts
  std::size_t most_operands = 0;
  ExitStatus (*action)(const Arguments&, const Console&) = nullptr;
};

extern const Command run_command, check_command, explain_command, show_command, init_command,
    calibrate_command, fit_command, sweep_command, compare_command, size_command, advise_command,
    import_command, schema_command;

// An InputError that says how the command is used.
[[noreturn]] void refuse_usage(const Command& command, const std::string& cause);

// Writes the files of --out, then the report in the chosen format, then a warning if anything was skipped.
void deliver(const Report& report, const std::vector<Skipped>& skipped, const Arguments& arguments,
             const Console& console);

}  // namespace poolsim
