#include "sim/scenario/passed_strings.hpp"

#include <algorithm>
#include <vector>

#include "models/core/password_procedures.hpp"
#include "models/core/text.hpp"
#include "models/sql/lexer.hpp"

namespace poolsim::reader {
namespace {

// Follows the tokens, and knows whether their statement hands values on.
class Passing {
 public:
  bool is_on() const { return is_on_; }

  void take(const sql::Token& token, const sql::Token& next) {
    // A batch may begin with a call that has no EXEC.
    if (token.ends_batch()) *this = {};
    if (token.is("(") || token.is("CASE")) ++depth_;
    if (token.is(")") || token.is("END")) depth_ = std::max(0, depth_ - 1);
    const bool assigns = token.kind == sql::TokenKind::variable && next.is_any({"=", "+=", "+"});
    if (assigns ||
        token.is_any({"EXEC", "EXECUTE", "DECLARE", "PROC", "PROCEDURE", "PRINT", "THROW", "RAISERROR"})) {
      is_on_ = true;
    } else if ((token.is("COPY") && next.is("INTO")) ||
               (depth_ == 0 && token.is_any({"SELECT", "INSERT", "UPDATE", "DELETE", "MERGE", "CREATE",
                                             "ALTER", "IF", "WHILE"}))) {
      is_on_ = false;
    }
  }

 private:
  bool is_on_ = true;
  int depth_ = 0;
};

// From the first quote to the last, which also covers a call that is commented out.
std::string without_quoted(std::string_view text, char quote) {
  const std::size_t first = text.find(quote), last = text.rfind(quote);
  if (first == last || first + 1 == last) return std::string(text);
  return std::string(text.substr(0, first + 1)).append("***").append(text.substr(last));
}

std::string hidden_token(const sql::Token& token) {
  if (token.kind == sql::TokenKind::binary) return "0x***";
  if (token.kind == sql::TokenKind::unclosed) return "***";
  if (token.is_string()) return without_quoted(token.text, '\'');
  return token.text.starts_with('"') ? without_quoted(token.text, '"') : std::string(token.text);
}

}  // namespace

bool mentions_secret(std::string_view script) {
  const std::string text = lower(script);
  const auto has = [&](const char* word) { return text.find(word) != std::string::npos; };
  return has("secret") || has("credential") || has("password") ||
         after_password_procedure(text) != std::string::npos;
}

std::string hide_passed_strings(std::string_view script) {
  const std::vector<sql::Token> tokens = sql::tokenize(script);
  Passing passing;
  std::string shown;
  std::size_t done = 0;
  for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
    const sql::Token& token = tokens[i];
    passing.take(token, tokens[i + 1]);
    if (token.offset < done) continue;
    shown += without_quoted(script.substr(done, token.offset - done), '\'');
    shown += passing.is_on() ? hidden_token(token) : std::string(token.text);
    done = std::min(script.size(), token.offset + token.text.size());
  }
  return shown + without_quoted(script.substr(done), '\'');
}

}  // namespace poolsim::reader
