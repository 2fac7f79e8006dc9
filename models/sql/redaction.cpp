#include "models/sql/redaction.hpp"

#include <algorithm>

#include "models/core/credentials.hpp"
#include "models/core/password_procedures.hpp"
#include "models/core/text.hpp"

namespace poolsim::sql {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

bool names_password_procedure(const Token& token) {
  return token.is_name() && after_password_procedure(token.text) != nowhere;
}

// name = value, "name": value, or a call such as sp_addlogin name, value
bool sets_secret(std::string_view text) {
  if (after_password_procedure(text) < text.size()) return true;
  for (std::size_t start = 0, end = 0; (end = text.find_first_of("=:", start)) != nowhere; start = end + 1) {
    const std::string_view before = trim(text.substr(start, end - start));
    const std::string_view name = before.substr(before.find_last_of("/&?;,(") + 1);
    if (is_secret_name(name) || same_name(name, "IDENTITY")) return true;
  }
  return false;
}

// The length of the user:password@ that `rest`, a URL after its ://, begins with.
std::size_t user_length(std::string_view rest, bool is_web) {
  const std::string_view authority = rest.substr(0, rest.find_first_of("/?"));
  const std::size_t colon = authority.find(':');
  const bool has_password =
      colon != nowhere && authority.find_first_not_of("0123456789", colon + 1) != nowhere;
  // In abfss://container@account, what stands before the @ is no user.
  if (!has_password) return is_web ? authority.rfind('@') + 1 : 0;
  // A storage key holds slashes, so the password may run past what looks like the host.
  const std::size_t at = rest.find('@', colon);
  return at == nowhere ? 0 : rest.rfind('@', rest.find_first_of("/?", at)) + 1;
}

std::string_view gap_between(const Token& before, const Token& token, Strings strings) {
  const std::string_view gap(before.text.data() + before.text.size(), token.text.data());
  if (strings == Strings::left_out) return gap.empty() ? "" : " ";  // a digest, on one line
  if (gap.find("--") == nowhere && gap.find("/*") == nowhere) return gap;
  return token.starts_line ? "\n" : " ";
}

std::string shown_string(const Token& token) {
  const std::size_t open = token.text.find('\'') + 1;
  const std::string_view contents = token.text.substr(open, token.text.size() - open - 1);
  return std::string(token.text.substr(0, open)) + without_credentials(contents) + "'";
}

// Follows a statement from token to token.
class Redactor {
 public:
  explicit Redactor(Strings strings) : strings_(strings) {}

  bool conceals(const Token& token) {
    if (token.concealed || in_password_call_) return true;
    if (token.reserved || token.is_any({",", "(", ")"})) in_value_ = false;
    if (in_value_) return token.kind != TokenKind::variable;
    return after_secret_ && (token.is_string() || token.kind == TokenKind::binary);
  }

  std::string shown(const Token& token) const {
    if (token.kind == TokenKind::quoted_name) return without_credentials(token.text);
    if (!token.is_string() && token.kind != TokenKind::binary) return std::string(token.text);
    if (strings_ == Strings::left_out) return token.is_string() ? "'...'" : "0x...";
    return token.is_string() ? shown_string(token) : std::string(token.text);
  }

  // `rest` begins with the token just shown.
  void pass(const Token* before, std::span<const Token> rest) {
    in_password_call_ = in_password_call_ || names_password_procedure(rest[0]);
    // Where the parser has marked the value, the statement's other strings are known to be no part of it.
    const bool marked =
        std::ranges::any_of(rest.first(std::min<std::size_t>(3, rest.size())), &Token::concealed);
    if (marked) return;
    if (rest[0].is("=") && before != nullptr && (names_secret(*before) || before->is("IDENTITY"))) {
      after_secret_ = true;
      in_value_ = strings_ == Strings::left_out;
    }
    after_secret_ = after_secret_ || names_secret(rest[0]);
  }

 private:
  Strings strings_;
  bool after_secret_ = false;  // any later string may be its value, as in INSERT t (secret) VALUES ('...')
  bool in_value_ = false;      // of `secret =`, quoted or not
  bool in_password_call_ = false;
};

}  // namespace

std::string without_credentials(std::string_view text) {
  std::string shown(text);
  const std::size_t scheme_end = shown.find("://");
  if (scheme_end != nowhere) {
    const std::size_t host = scheme_end + 3;
    const bool is_web = lower(shown.substr(0, scheme_end)).find("http") != nowhere;
    shown.erase(host, user_length(std::string_view(shown).substr(host), is_web));
    shown.erase(std::min(shown.find('?', host), shown.size()));
    if (shown.find('@', shown.find("://", host)) != nowhere) return std::string(concealed_value);
  } else if (const std::size_t query = shown.find('?'); shown.find('=', query) != nowhere) {
    shown.erase(query);
  }
  // A folder such as /token=7/ is not told from a secret; to be shown, it must be in a URL.
  const bool is_one_url = scheme_end != nowhere && shown.find_first_of("';& ") == nowhere;
  return !is_one_url && sets_secret(shown) ? std::string(concealed_value) : shown;
}

bool names_secret(const Token& token) {
  constexpr std::size_t shortest = 3;  // PWD
  return token.text.size() >= shortest && (token.is_name() || token.kind == TokenKind::variable) &&
         (is_secret_name(token.text) || names_password_procedure(token));
}

bool follows_secret(std::span<const Token> before) {
  constexpr std::size_t reach = 100;  // assumed: the tokens of a SAS token without its quotes
  const auto near = before.last(std::min(reach, before.size()));
  for (auto token = near.rbegin(); token != near.rend() && !token->ends_batch(); ++token) {
    if (names_secret(*token) || token->is("?") || (token->is_string() && sets_secret(token->text)))
      return true;
  }
  return false;
}

std::string shown_text(std::span<const Token> tokens, Strings strings) {
  Redactor redactor(strings);
  std::string text;
  bool concealing = false;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const Token* before = i > 0 ? &tokens[i - 1] : nullptr;
    const bool conceals = redactor.conceals(tokens[i]);
    if (!conceals || !concealing) {
      if (before != nullptr) text += gap_between(*before, tokens[i], strings);
      text += conceals ? std::string(concealed_value) : redactor.shown(tokens[i]);
    }
    concealing = conceals;
    redactor.pass(before, tokens.subspan(i));
  }
  return text;
}

}  // namespace poolsim::sql
