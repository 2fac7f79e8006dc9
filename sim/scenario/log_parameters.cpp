#include "sim/scenario/log_parameters.hpp"

#include <algorithm>
#include <span>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/sql/lexer.hpp"
#include "sim/scenario/spliced_text.hpp"

namespace poolsim::reader {
namespace {

using Tokens = std::span<const sql::Token>;

std::size_t tokens_of_type_list(Tokens tokens, bool had_using) {
  if (tokens.size() < 3 || tokens[1].kind != sql::TokenKind::variable) return 0;
  if (tokens[0].is("(") && tokens[0].closer != 0) return tokens[0].closer + 1;
  if (!had_using || !tokens[0].is("DECLARE")) return 0;
  const auto end = std::ranges::find(tokens, ";", &sql::Token::key);
  return end == tokens.end() ? 0 : static_cast<std::size_t>(end - tokens.begin()) + 1;
}

// Its variables are its own, or hold SQL that the log has lost.
bool keeps_its_variables(Tokens tokens) {
  return std::ranges::adjacent_find(tokens, [](const sql::Token& token, const sql::Token& next) {
           return token.is_any({"DECLARE", "PROC", "PROCEDURE", "FUNCTION"}) ||
                  (token.is_any({"EXEC", "EXECUTE"}) && (next.is("(") || next.text.starts_with('@'))) ||
                  (token.is_name() && same_name(sql::unquoted(token), "sp_executesql"));
         }) != tokens.end();
}

// Not @@ROWCOUNT, nor the @x of SET @x = 1 or of EXEC p @x = 1.
bool is_read_variable(Tokens tokens, std::size_t at) {
  const sql::Token &token = tokens[at], &before = tokens[at - 1];
  if (token.kind != sql::TokenKind::variable || token.text.starts_with("@@")) return false;
  return !tokens[at + 1].is("=") || !(before.is_name() || before.is_any({"SET", "SELECT", ","}));
}

}  // namespace

bool mark_parameters(SourceText& sql, bool had_using) {
  if (sql.text.find_first_of("?@") == std::string::npos) return false;
  const std::vector<sql::Token> tokens = sql::tokenize(sql.text);
  const std::size_t first = tokens_of_type_list(tokens, had_using);
  const bool marks_variables = !keeps_its_variables(Tokens(tokens).subspan(first));
  SplicedText splice(sql);
  if (first > 0) splice.replace(0, tokens[first].offset, "");
  int marked = 0;
  for (std::size_t i = first + 1; i + 1 < tokens.size(); ++i) {
    const sql::Token& token = tokens[i];
    if (!token.is("?") && !(marks_variables && is_read_variable(tokens, i))) continue;
    ++marked;
    splice.replace(
        token.offset, token.offset + token.text.size(),
        token.is("?") ? fmt::format(" $(P{}) ", marked) : fmt::format(" $({}) ", token.text.substr(1)));
  }
  if (marked > 0 || first > 0) sql = splice.finish();
  return marked > 0;
}

}  // namespace poolsim::reader
