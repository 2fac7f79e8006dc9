#pragma once

#include <filesystem>
#include <iosfwd>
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
  std::optional<std::string> sql, at, observed;
  std::size_t jobs = 0;  // 0: one for each core
  Format format = Format::text;
  std::optional<std::filesystem::path> out;
};

struct Console {
  std::ostream& out;
  std::ostream& err;
};

struct Command {
  std::string_view name, usage, summary;
  std::string_view details;  // the rest of its help, with examples
  bool takes_scenario = true, takes_sql = false, takes_at = false, takes_observed = false, takes_jobs = false;
  bool is_hidden = false;  // it serves the project's own scripts
  std::size_t most_operands = 0;
  ExitStatus (*action)(const Arguments&, const Console&) = nullptr;
};

extern const Command run_command, check_command, explain_command, show_command, init_command,
    calibrate_command, fit_command;

// An InputError that says how the command is used.
[[noreturn]] void refuse_usage(const Command& command, const std::string& cause);

// Writes the files of --out, then the report in the chosen format, then a warning if anything was skipped.
void deliver(const Report& report, const std::vector<Skipped>& skipped, const Arguments& arguments,
             const Console& console);

}  // namespace poolsim
