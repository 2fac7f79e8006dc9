#include "models/dialect/reader.hpp"

#include <fmt/core.h>

#include "models/sql/parser.hpp"

namespace poolsim::dialect {
namespace {

// Never a string's contents, which may be a credential.
std::string describe_token(const Token& token) {
  if (token.kind == Token::Is::end) return "the end of the text";
  if (token.is_string()) return "a string";
  if (token.kind == Token::Is::command) return "a command for the client";
  return token.kind == Token::Is::quoted_name ? "a quoted name" : fmt::format("'{:.40}'", token.text);
}

}  // namespace

Reader::Reader(const SourceText& text, Dialect language, Purpose use, KnownObjects& known)
    : source(text), dialect(language), purpose(use), objects(known), tokens_(tokenize(text.text, language)) {}

bool Reader::at(std::string_view words) const {
  for (std::size_t ahead = 0;; ++ahead) {
    const std::string& key = peek(ahead).key;
    if (key.empty() || !words.starts_with(key)) return false;
    if (words.size() == key.size()) return true;
    if (words[key.size()] != ' ') return false;
    words.remove_prefix(key.size() + 1);
  }
}

bool Reader::accept(std::string_view words) {
  if (!at(words)) return false;
  index_ += static_cast<std::size_t>(std::ranges::count(words, ' ')) + 1;
  return true;
}

bool Reader::accept_any(Keys phrases) {
  return std::ranges::any_of(phrases, [this](std::string_view words) { return accept(words); });
}

void Reader::expect(std::string_view words) {
  if (!accept(words)) refuse_instead_of(fmt::format("'{}'", words));
}

const Token& Reader::take() {
  if (peek().ends_statement() || peek().kind == Token::Is::unclosed)
    refuse_instead_of("more of the statement");
  return token(index_++);
}

void Reader::skip() {
  if (at("(") && peek().closer == 0) refuse("this bracket is never closed", "add the missing ')'");
  const std::size_t next = after(index_);
  take();
  index_ = next;
}

void Reader::refuse(std::string cause, std::string advice) const {
  throw Refusal{peek().offset, std::move(cause), std::move(advice)};
}

void Reader::refuse_instead_of(std::string_view expected) const {
  if (peek().kind == Token::Is::unclosed)
    refuse(peek().text.starts_with("/*") ? "this comment is never closed" : "this quote is never closed",
           "add its end");
  refuse(fmt::format("expected {}, but found {}", expected, describe_token(peek())),
         fmt::format("if this is valid {} SQL, it is not translated: write it in T-SQL", title_of(dialect)));
}

void Reader::note(std::string field, std::string value, std::string reason) {
  const bool is_new = std::ranges::none_of(statement.notes, [&](const Assumption& earlier) {
    return earlier.field == field && earlier.value == value;
  });
  if (is_new) statement.notes.push_back({"", std::move(field), std::move(value), std::move(reason)});
}

Nesting::Nesting(Reader& in) : in_(in) {
  if (in.depth_ == sql::deepest_nesting) {
    in.refuse(fmt::format("this is nested more than {} levels deep", sql::deepest_nesting),
              "remove needless brackets, or split the statement");
  }
  ++in.depth_;
}

}  // namespace poolsim::dialect
