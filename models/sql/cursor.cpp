#include "models/sql/cursor.hpp"

#include <utility>

#include <fmt/core.h>

#include "models/core/diagnostics.hpp"
#include "models/core/text.hpp"
#include "models/sql/keywords.hpp"
#include "models/sql/parser.hpp"
#include "models/sql/placeholders.hpp"

namespace poolsim::sql {
namespace {

bool is_unclosed_string(const Token& token) {
  return token.kind == TokenKind::unclosed && token.text.find_first_of("'Nn") == 0;
}

// One missing quote turns the contents of the strings after it into words, which may be a credential.
std::size_t count_quotable(const std::vector<Token>& tokens) {
  if (std::ranges::none_of(tokens, is_unclosed_string)) return tokens.size();
  return static_cast<std::size_t>(std::ranges::find_if(tokens, &Token::is_string) - tokens.begin());
}

}  // namespace

Cursor::Cursor(const SourceText& source)
    : source_(source), tokens_(tokenize(source.text)), quotable_tokens_(count_quotable(tokens_)) {}

bool Cursor::at(Keys sequence) const {
  std::size_t ahead = 0;
  for (const std::string_view key : sequence) {
    if (!peek(ahead++).is(key)) return false;
  }
  return true;
}

const Token& Cursor::take() {
  const Token& taken = peek();
  if (!taken.ends_batch()) ++index_;
  return taken;
}

bool Cursor::accept(std::string_view key) {
  if (!at(key)) return false;
  ++index_;
  return true;
}

bool Cursor::accept(Keys sequence) {
  if (!at(sequence)) return false;
  index_ += sequence.size();
  return true;
}

void Cursor::expect(std::string_view key) {
  if (accept(key)) return;
  if (key == ")") fail_expecting("')'", "close the bracket, or add the comma or operator that is missing");
  expect_one_of({key});
}

std::string_view Cursor::expect_one_of(Keys choices) {
  if (peek().is_any(choices)) return take().key;
  const std::vector<std::string> keys(choices.begin(), choices.end());
  const std::string expected = "'" + join(keys, "' or '") + "'";
  if (const auto meant = meant_keyword(peek().key, keys)) fail_instead_of(expected, did_you_mean(*meant));
  fail_expecting(expected);
}

void Cursor::skip_brackets() {
  if (!at("(")) fail_expecting("'('");
  if (peek().closer == 0) fail("this bracket is never closed", "add the missing ')'");
  index_ = peek().closer + 1;
}

bool Cursor::may_quote() const {
  constexpr std::size_t longest_name = 128;  // documented
  return index_ < quotable_tokens_ && peek().text.size() <= longest_name &&
         !follows_secret(std::span(tokens_).first(std::min(index_, tokens_.size())));
}

std::string Cursor::found() const {
  const Token& next = peek();
  if (next.ends_batch()) return next.text.empty() ? "the end of the text" : "GO";
  if (next.is_string()) return "a string";
  if (next.kind == TokenKind::binary) return "a binary value";
  if (next.kind == TokenKind::quoted_name) return "a quoted name";  // "..." may be meant as a string
  if (next.text.front() >= '\0' && next.text.front() < ' ') return "a control character";
  return may_quote() || next.reserved ? fmt::format("'{}'", next.text) : "other text";
}

void Cursor::refuse_malformed_token() const {
  const Token& next = peek();
  if (next.kind == TokenKind::word && find_placeholder(next.text) && may_quote())
    fail(fmt::format("{} has no value, and cannot stand for a name here", next.text),
         "give it one under `variables`");
  if (next.kind != TokenKind::unclosed) return;
  if (is_unclosed_string(next)) {
    fail("this string is never closed",
         "add the missing quote, here or above; a quote inside a string is written twice");
  }
  if (next.text.starts_with("/*"))
    fail("this comment is never closed", "add */ for each /*, since comments nest");
  fail("this quoted name is not closed on its line", next.text.starts_with('[') ? "add the ]" : "add the \"");
}

void Cursor::fail_expecting(std::string_view expected, std::string_view fallback) const {
  refuse_malformed_token();
  if (index_ > 0 && index_ == after_bare_alias_ && may_quote()) {
    const Token& alias = token(index_ - 1);
    if (const auto advice = advice_on(alias.key)) {
      throw InputError(source_.position_of(alias.offset),
                       fmt::format("'{}' is not a keyword of T-SQL", alias.text), *advice);
    }
  }
  if (const auto advice = advice_on(peek().key); advice && !peek().reserved)
    fail_instead_of(expected, *advice);
  if (index_ > 0 && token(index_ - 1).is(",") && (peek().reserved || at(")"))) {
    fail_instead_of(expected, peek().reserved
                                  ? "remove the comma before it, or put it in [brackets] if it is a name"
                                  : "remove the comma before it");
  }
  fail_instead_of(expected,
                  fallback.empty() ? fmt::format("write {} here", expected) : std::string(fallback));
}

void Cursor::fail_instead_of(std::string_view expected, std::string_view suggestion) const {
  refuse_malformed_token();
  fail(fmt::format("expected {}, but found {}", expected, found()), std::string(suggestion));
}

void Cursor::fail(std::string cause, std::string suggestion) const {
  throw InputError(where(), std::move(cause), std::move(suggestion));
}

void Cursor::conceal_since(std::size_t first) {
  for (std::size_t i = first; i < index_; ++i) tokens_[i].concealed = true;
}

std::string Cursor::text_since(std::size_t first, Strings strings) const {
  const std::size_t end = std::clamp(quotable_tokens_, first, index_);
  std::string text = shown_text(std::span(tokens_).subspan(first, end - first), strings);
  if (end == index_) return text;
  return (end == first && token(first).reserved ? token(first).key : text) + " ...";
}

Nesting::Nesting(Cursor& in) : in_(in) {
  if (in_.nesting_ == deepest_nesting) {
    in_.fail(fmt::format("this is nested more than {} levels deep", deepest_nesting),
             "remove needless brackets, or move inner parts into CTEs");
  }
  ++in_.nesting_;
}

Chain::Chain(Cursor& in) : in_(in), outer_links_(std::exchange(in.links_, 0)) {}

void Chain::link() {
  if (++in_.links_ > deepest_tree) {
    in_.fail(fmt::format("more than {} operators or joins are chained here", deepest_tree),
             "group them with brackets, or split the statement");
  }
}

}  // namespace poolsim::sql
