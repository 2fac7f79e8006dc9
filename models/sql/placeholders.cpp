#include "models/sql/placeholders.hpp"

#include <algorithm>
#include <cctype>

#include "models/core/text.hpp"

namespace poolsim::sql {
namespace {

constexpr std::size_t longest_placeholder = 132;  // an identifier of the longest kind, and its marks

bool is_name_character(unsigned char c) {
  return std::isalnum(c) != 0 || c == '_';
}

// `rest` begins with an opening mark of `opener` characters.
std::optional<Placeholder> enclosed(std::string_view rest, std::size_t opener, char closer) {
  std::size_t end = opener;
  while (end < rest.size() && (is_name_character(rest[end]) || (rest[end] == '-' && end > opener))) ++end;
  if (end == opener || end == rest.size() || rest[end] != closer) return std::nullopt;
  return Placeholder{rest.substr(0, end + 1), rest.substr(opener, end - opener)};
}

std::optional<Placeholder> template_expression(std::string_view rest) {
  const std::size_t end = rest.substr(0, rest.find_first_of("\r\n")).find("}}");
  if (end == std::string_view::npos) return std::nullopt;
  return Placeholder{rest.substr(0, end + 2), trim(rest.substr(2, end - 2))};
}

// Not the @ of an address such as container@account.dfs.core.windows.net.
std::optional<Placeholder> schema_variable(std::string_view rest, char before) {
  const auto found = is_name_character(before) || before == '@' ? std::nullopt : enclosed(rest, 1, '.');
  if (!found || found->name.find('-') != std::string_view::npos) return std::nullopt;
  return Placeholder{rest.substr(0, found->name.size() + 1), found->name};
}

}  // namespace

std::optional<Placeholder> placeholder_at(std::string_view text, std::size_t offset) {
  const std::string_view rest = text.substr(offset, longest_placeholder);
  if (rest.size() < 3) return std::nullopt;
  switch (rest[0]) {
    case '$':
      return rest[1] == '(' ? enclosed(rest, 2, ')') : rest[1] == '{' ? enclosed(rest, 2, '}') : std::nullopt;
    case '{':
      return rest[1] == '{' ? template_expression(rest) : std::nullopt;
    case '<':  // a <b> c is no T-SQL, since a comparison is not a value
      return enclosed(rest, 1, '>');
    case '#':
      return enclosed(rest, 1, '#');
    case '@':
      return schema_variable(rest, offset > 0 ? text[offset - 1] : ' ');
    default:
      return std::nullopt;
  }
}

std::optional<Placeholder> find_placeholder(std::string_view text, std::size_t from) {
  for (; from < text.size(); ++from) {
    const char c = text[from];
    if (c != '$' && c != '{' && c != '<' && c != '#' && c != '@') continue;
    if (const auto found = placeholder_at(text, from)) return found;
  }
  return std::nullopt;
}

}  // namespace poolsim::sql
