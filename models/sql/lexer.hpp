#pragma once

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace poolsim::sql {

enum class TokenKind {
  word,  // it may be a placeholder, or hold one
  quoted_name,
  variable,
  integer,
  decimal,
  floating,
  money,
  binary,
  string,
  unicode_string,
  symbol,
  unclosed,   // a string, a quoted name or a comment without its end
  batch_end,  // GO, or the end of the text
};

using Keys = std::initializer_list<std::string_view>;

struct Token {
  TokenKind kind = TokenKind::batch_end;
  std::string_view text;  // as written
  std::string key;        // a word in capitals, or a symbol; otherwise empty
  std::size_t offset = 0;
  std::size_t closer = 0;  // of a '(': the index of its ')', or 0 if it has none
  bool starts_line = false;
  bool reserved = false;
  bool concealed = false;  // the parser has found that it may be a credential

  bool is(std::string_view wanted) const { return key == wanted; }
  bool is_any(Keys wanted) const { return std::ranges::find(wanted, key) != wanted.end(); }
  bool is_name() const { return kind == TokenKind::quoted_name || (kind == TokenKind::word && !reserved); }
  bool is_string() const { return kind == TokenKind::string || kind == TokenKind::unicode_string; }
  bool is_literal() const { return kind >= TokenKind::integer && kind <= TokenKind::unicode_string; }
  bool ends_batch() const { return kind == TokenKind::batch_end; }
};

// The tokens point into `text`. The last one is a batch_end.
std::vector<Token> tokenize(std::string_view text);

// Without keeping them, and no further than `most`.
std::size_t count_tokens(std::string_view text, std::size_t most);

// A word as it stands; a string or a quoted name without its quotes.
std::string unquoted(const Token& token);

}  // namespace poolsim::sql
