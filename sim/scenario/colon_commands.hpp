#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>

#include "models/sql/lexer.hpp"

// The lines of a script that SQLCMD itself obeys.
namespace poolsim::reader {

struct ColonCommand {
  enum class Kind { set_variable, include };

  Kind kind{};
  std::string name;                 // of the variable
  std::string argument;             // its value, or the path; without quotes
  std::size_t tokens = 0, end = 0;  // how many it takes, and the offset after the last
};

// Quick, and true of some scripts that have none.
bool may_have_colon_command(std::string_view text);

// The :setvar or :r that `tokens` begin with, if they do.
std::optional<ColonCommand> colon_command_at(std::span<const sql::Token> tokens);

// The .sql file that a path written on Windows names: with backslashes, and in any case.
std::optional<std::filesystem::path> find_included(std::filesystem::path folder, std::string written);

}  // namespace poolsim::reader
