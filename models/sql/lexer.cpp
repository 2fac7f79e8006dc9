#include "models/sql/lexer.hpp"

#include <optional>
#include <utility>

#include "models/core/text.hpp"
#include "models/sql/enclosures.hpp"
#include "models/sql/keywords.hpp"
#include "models/sql/placeholders.hpp"

namespace poolsim::sql {
namespace {

constexpr std::string_view line_ends = "\r\n";

bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

bool is_hex_digit(char c) {
  return is_digit(c) || (c >= 'a' && c <= 'f') || (c >= 'A' && c <= 'F');
}

bool starts_word(char c) {
  const bool beyond_ascii = static_cast<unsigned char>(c) >= 0x80;
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '#' || beyond_ascii;
}

bool continues_word(char c) {
  return starts_word(c) || is_digit(c) || c == '@' || c == '$';
}

// A no-break or zero-width space, common in SQL pasted from web pages; the byte-order mark of a file that was
// appended to another; or the mark that ends a DOS file. 0 if `text` begins with none.
std::size_t invisible_length(std::string_view text) {
  if (text.starts_with("\xC2\xA0")) return 2;
  if (text.starts_with("\xE2\x80\x8B") || text.starts_with("\xEF\xBB\xBF")) return 3;
  return text.starts_with('\x1A') ? 1 : 0;
}

class Lexer {
 public:
  // The string at `lone_quote` is taken to lack its closing quote.
  explicit Lexer(std::string_view text, std::size_t lone_quote = std::string_view::npos)
      : text_(text), lone_quote_(lone_quote) {}

  std::vector<Token> run() {
    std::vector<Token> tokens;
    tokens.reserve(text_.size() / 8);  // about what real scripts hold
    for (skip_blanks(); at_ < text_.size(); skip_blanks()) {
      const std::size_t start = at_;
      const bool starts_line = fresh_line_;
      const TokenKind kind = scan();
      Token token{.kind = kind, .text = text_.substr(start, at_ - start), .offset = start};
      token.starts_line = starts_line;
      if (kind == TokenKind::word || kind == TokenKind::symbol) token.key = upper(token.text);
      token.reserved = kind == TokenKind::word && is_reserved(token.key);
      fresh_line_ = false;
      if (token.is("GO") && (starts_line || tokens.back().is(";")) && skip_rest_of_go()) {
        token = {.text = text_.substr(start, at_ - start), .offset = start, .starts_line = true};
      }
      tokens.push_back(std::move(token));
    }
    // A fault at the end is shown after the last token, rather than on a line that may not exist.
    const std::size_t end = tokens.empty() ? 0 : tokens.back().offset + tokens.back().text.size();
    tokens.push_back({.offset = end, .starts_line = true});
    return tokens;
  }

  std::size_t count(std::size_t most) {
    std::size_t tokens = 0;
    for (skip_blanks(); at_ < text_.size() && tokens < most; skip_blanks(), ++tokens) scan();
    return tokens;
  }

 private:
  char peek(std::size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }
  bool sees(std::string_view prefix) const { return text_.substr(at_).starts_with(prefix); }
  void skip_to_line_end() { at_ = std::min(text_.find_first_of(line_ends, at_), text_.size()); }

  template <class Test>
  void skip_while(Test test) {
    while (test(peek())) ++at_;
  }

  bool skip_placeholder() {
    const auto found = placeholder_at(text_, at_);
    if (found) at_ += found->text.size();
    return found.has_value();
  }

  // A placeholder may be part of a name, as in Sales_$(Year).
  void skip_word() {
    while (true) {
      const char c = peek();
      if ((c == '$' || c == '{' || c == '<') && skip_placeholder()) continue;
      if (!continues_word(c) ||
          (static_cast<unsigned char>(c) >= 0x80 && invisible_length(text_.substr(at_)) > 0))
        return;
      ++at_;
    }
  }

  void skip_blanks() {
    while (at_ < text_.size()) {
      const char c = peek();
      if (c == ' ' || (c >= '\t' && c <= '\r')) {
        fresh_line_ = fresh_line_ || c == '\n' || c == '\r';
        ++at_;
      } else if (const std::size_t length = invisible_length(text_.substr(at_))) {
        at_ += length;
      } else if (sees("--")) {
        skip_to_line_end();
      } else if (!sees("/*") || !skip_block_comment()) {
        return;
      }
    }
  }

  // False, and nothing skipped, if the comment never ends.
  bool skip_block_comment() {
    const std::size_t start = at_;
    for (std::size_t depth = 0; at_ < text_.size();) {
      if (sees("/*")) {
        ++depth;
        at_ += 2;
      } else if (sees("*/")) {
        at_ += 2;
        if (--depth == 0) return true;
      } else {
        fresh_line_ = fresh_line_ || peek() == '\n' || peek() == '\r';
        ++at_;
      }
    }
    at_ = start;
    return false;
  }

  // GO is an ordinary name unless only a count, a semicolon or a comment follows it on its line.
  bool skip_rest_of_go() {
    const std::size_t start = at_;
    skip_while([](char c) { return c == ' ' || c == '\t' || c == ';' || is_digit(c); });
    if (at_ == text_.size() || peek() == '\n' || peek() == '\r' || sees("--") || sees("/*")) return true;
    at_ = start;
    return false;
  }

  TokenKind scan() {
    const char c = peek();
    if (c == '\'') return scan_string(TokenKind::string);
    if ((c == 'N' || c == 'n') && peek(1) == '\'') {
      ++at_;
      return scan_string(TokenKind::unicode_string);
    }
    if (c == '[' || c == '"') return scan_quoted_name(c == '[' ? ']' : '"');
    if (is_digit(c) || (c == '.' && is_digit(peek(1)))) return scan_number();
    if (starts_word(c) || skip_placeholder()) {
      skip_word();
      return TokenKind::word;
    }
    if (c == '$') return scan_dollar();
    if (c == '@') {
      skip_word();
      return TokenKind::variable;
    }
    if (sees("/*")) {
      // Only once, since each such comment has cost a search to the end of the text.
      at_ = std::exchange(met_open_comment_, true) ? text_.size() : end_of_open_comment(text_, at_);
      return TokenKind::unclosed;
    }
    const Keys pairs{"<=", ">=", "<>", "!=", "!<", "!>", "::", "||", "=="};
    at_ += std::ranges::any_of(pairs, [this](std::string_view pair) { return sees(pair); }) ? 2 : 1;
    return TokenKind::symbol;
  }

  // Passes the closing quote, which is doubled to stand for itself. Gives up at any of `stops`, and then
  // passes only the line, so that the statements below are still read.
  bool skip_quoted(char quote, std::string_view stops) {
    for (std::size_t i = at_ + 1; i < text_.size() && stops.find(text_[i]) == std::string_view::npos; ++i) {
      if (text_[i] != quote) continue;
      if (++i == text_.size() || text_[i] != quote) {
        at_ = i;
        return true;
      }
    }
    skip_to_line_end();
    return false;
  }

  TokenKind scan_string(TokenKind kind) {
    return skip_quoted('\'', at_ == lone_quote_ ? line_ends : "") ? kind : TokenKind::unclosed;
  }

  TokenKind scan_quoted_name(char quote) {
    return skip_quoted(quote, line_ends) ? TokenKind::quoted_name : TokenKind::unclosed;
  }

  TokenKind scan_number() {
    if (sees("0x") || sees("0X")) {
      at_ += 2;
      skip_while(is_hex_digit);
      return TokenKind::binary;
    }
    skip_while(is_digit);
    const bool has_point = peek() == '.';
    if (has_point) {
      ++at_;
      skip_while(is_digit);
    }
    const std::size_t first_digit = peek(1) == '+' || peek(1) == '-' ? 2 : 1;
    if ((peek() == 'e' || peek() == 'E') && is_digit(peek(first_digit))) {
      at_ += first_digit;
      skip_while(is_digit);
      return TokenKind::floating;
    }
    return has_point ? TokenKind::decimal : TokenKind::integer;
  }

  TokenKind scan_dollar() {
    ++at_;
    if (is_digit(peek()) || (peek() == '.' && is_digit(peek(1)))) {
      skip_while([](char c) { return is_digit(c) || c == '.'; });
      return TokenKind::money;
    }
    return TokenKind::symbol;
  }

  std::string_view text_;
  std::size_t lone_quote_;
  std::size_t at_ = 0;
  bool fresh_line_ = true, met_open_comment_ = false;
};

// One missing quote turns every later string inside out. It shows where a string runs past its line and ends
// at what is really the start of the next one, with no blank or punctuation after it.
std::optional<std::size_t> quote_without_partner(const std::vector<Token>& tokens, std::string_view text) {
  const auto is_open_string = [](const Token& token) {
    return token.kind == TokenKind::unclosed && token.text.find_first_of("'Nn") == 0;
  };
  if (std::ranges::none_of(tokens, is_open_string)) return std::nullopt;
  const auto found = std::ranges::find_if(tokens, [&](const Token& token) {
    return token.is_string() && token.text.find_first_of(line_ends) != std::string_view::npos &&
           text.substr(token.offset + token.text.size(), 1).find_first_not_of(" \t\r\n,;)+") == 0;
  });
  return found == tokens.end() ? std::nullopt : std::optional(found->offset + found->text.find('\''));
}

}  // namespace

std::vector<Token> tokenize(std::string_view text) {
  std::vector<Token> tokens = Lexer(text).run();
  if (const auto quote = quote_without_partner(tokens, text)) tokens = Lexer(text, *quote).run();
  pair_brackets(tokens, [&](std::size_t i, std::size_t open) {
    const Token& token = tokens[i];
    return token.ends_batch() || token.is(";") || (token.starts_line && token.is("CREATE")) ? 0 : open;
  });
  return tokens;
}

std::size_t count_tokens(std::string_view text, std::size_t most) {
  return Lexer(text).count(most);
}

std::string unquoted(const Token& token) {
  if (!token.is_string() && token.kind != TokenKind::quoted_name) return std::string(token.text);
  std::string contents;
  for (std::size_t i = token.kind == TokenKind::unicode_string ? 2 : 1; i + 1 < token.text.size(); ++i) {
    contents += token.text[i];
    if (token.text[i] == token.text.back()) ++i;
  }
  return contents;
}

}  // namespace poolsim::sql
