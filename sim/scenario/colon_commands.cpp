#include "sim/scenario/colon_commands.hpp"

#include <algorithm>

#include "models/core/text.hpp"

namespace poolsim::reader {
namespace {

// A comment between the tokens is kept; one after them is not.
std::string argument_of(std::span<const sql::Token> tokens) {
  if (tokens.empty()) return "";
  if (tokens.size() == 1 && tokens[0].text.starts_with('"')) return sql::unquoted(tokens[0]);
  std::string text(tokens.front().text.begin(), tokens.back().text.end());
  std::erase(text, '"');  // :r $(Folder)"\a b.sql"
  return text;
}

std::filesystem::path in_any_case(const std::filesystem::path& folder, const std::filesystem::path& name) {
  std::error_code ignored;
  if (exists(folder / name, ignored)) return folder / name;
  for (const auto& entry : std::filesystem::directory_iterator(folder.empty() ? "." : folder, ignored)) {
    if (same_name(entry.path().filename().string(), name.string())) return folder / entry.path().filename();
  }
  return folder / name;
}

}  // namespace

bool may_have_colon_command(std::string_view text) {
  for (std::size_t at = text.find(':'); at != std::string_view::npos; at = text.find(':', at + 1)) {
    const std::string_view rest = text.substr(at + 1);
    if (same_name(rest.substr(0, 6), "setvar") || same_name(trim(rest.substr(0, 2)), "r")) return true;
  }
  return false;
}

std::optional<ColonCommand> colon_command_at(std::span<const sql::Token> tokens) {
  if (!tokens[0].starts_line || !tokens[0].is(":") || !tokens[1].is_any({"SETVAR", "R"})) return std::nullopt;
  auto line = tokens.first(static_cast<std::size_t>(
      std::ranges::find_if(tokens.subspan(1), &sql::Token::starts_line) - tokens.begin()));
  if (line.back().is(";")) line = line.first(line.size() - 1);
  if (line.size() < 3) return std::nullopt;
  const bool sets = line[1].is("SETVAR");
  return ColonCommand{sets ? ColonCommand::Kind::set_variable : ColonCommand::Kind::include,
                      sets ? std::string(line[2].text) : "", argument_of(line.subspan(sets ? 3 : 2)),
                      line.size(), line.back().offset + line.back().text.size()};
}

std::optional<std::filesystem::path> find_included(std::filesystem::path folder, std::string written) {
  std::ranges::replace(written, '\\', '/');
  for (const std::filesystem::path& part : std::filesystem::path(written)) folder = in_any_case(folder, part);
  std::error_code ignored;
  if (!same_name(folder.extension().string(), ".sql") || !is_regular_file(folder, ignored))
    return std::nullopt;
  return folder;
}

}  // namespace poolsim::reader
