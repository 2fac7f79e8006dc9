#include "models/dialect/tokens.hpp"

#include <utility>

#include "models/core/text.hpp"
#include "models/sql/enclosures.hpp"

namespace poolsim::dialect {
namespace {

using Is = Token::Is;
constexpr std::string_view no_break_space = "\xC2\xA0";

bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

bool is_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

bool continues_word(char c) {
  return is_letter(c) || is_digit(c) || c == '_' || c == '#' || c == '$' ||
         static_cast<unsigned char>(c) >= 0x80;
}

class Lexer {
 public:
  Lexer(std::string_view text, Dialect dialect) : text_(text), teradata_(dialect == Dialect::teradata) {}

  std::vector<Token> run() {
    for (skip_blanks(); at_ < text_.size(); skip_blanks()) {
      Token token{.offset = at_, .starts_line = fresh_line_};
      token.kind = scan();
      token.text = text_.substr(token.offset, at_ - token.offset);
      if (token.kind == Is::word || token.kind == Is::symbol) token.key = upper(token.text);
      fresh_line_ = false;
      tokens_.push_back(std::move(token));
    }
    const std::size_t end = tokens_.empty() ? 0 : tokens_.back().offset + tokens_.back().text.size();
    tokens_.push_back({.offset = end, .starts_line = true});
    return std::move(tokens_);
  }

 private:
  char peek(std::size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }
  bool sees(std::string_view prefix) const { return text_.substr(at_).starts_with(prefix); }
  std::size_t line_end() const { return std::min(text_.find_first_of("\r\n", at_), text_.size()); }
  bool follows_statement() const { return tokens_.empty() || tokens_.back().ends_statement(); }

  // In BTEQ a star begins a comment. The others surround the DDL in saved output of SHOW TABLE.
  bool sees_bteq_remark() const {
    return teradata_ && fresh_line_ && follows_statement() &&
           (peek() == '*' || sees("+--") || sees("Request Text") || sees("BTEQ -- "));
  }

  void skip_blanks() {
    while (at_ < text_.size()) {
      const char c = peek();
      const std::size_t comment_end = sees("/*") ? text_.find("*/", at_ + 2) : std::string_view::npos;
      if (c == ' ' || (c >= '\t' && c <= '\r') || sees(no_break_space)) {
        fresh_line_ = fresh_line_ || c == '\n' || c == '\r';
        at_ += sees(no_break_space) ? no_break_space.size() : 1;
      } else if (sees("--") || sees_bteq_remark()) {
        at_ = line_end();
      } else if (comment_end != std::string_view::npos) {
        at_ = comment_end + 2;
      } else {
        return;
      }
    }
  }

  Is scan() {
    const char c = peek();
    if (sees_command()) return scan_command();
    if (skip_placeholder()) return Is::word;
    if ((c == 'N' || c == 'n') && peek(1) == '\'') ++at_;
    if (peek() == '\'') return scan_quoted('\'', Is::string);
    if (c == '"') return scan_quoted('"', Is::quoted_name);
    if (is_digit(c) || (c == '.' && is_digit(peek(1)))) return scan_number();
    if (c == '?' || c == '@' || (c == ':' && (is_letter(peek(1)) || peek(1) == '_') && !follows_label()) ||
        (c == '$' && is_digit(peek(1)))) {
      ++at_;
      while (continues_word(peek()) || peek() == '@') ++at_;
      return Is::variable;
    }
    if (continues_word(c)) return scan_word();
    if (sees("/*")) {
      at_ = std::exchange(met_open_comment_, true) ? text_.size() : sql::end_of_open_comment(text_, at_);
      return Is::unclosed;
    }
    for (const std::string_view symbol :
         {"!~~", "<=", ">=", "<>", "!=", "^=", "::", ":=", "||", "!!", "**", "~~"}) {
      if (!sees(symbol)) continue;
      at_ += symbol.size();
      return Is::symbol;
    }
    ++at_;
    return Is::symbol;
  }

  // <db>, {{db}}, %db%, @db@ or &db, where a deployment puts the database before a point.
  bool skip_placeholder() {
    if (std::string_view("<{%@&").find(peek()) == std::string_view::npos) return false;
    const std::size_t name = sees("{{") ? 2 : 1;
    std::size_t end = name;
    while (continues_word(peek(end))) ++end;
    const std::size_t name_end = end;
    while (end < name_end + name && std::string_view(">}%@").find(peek(end)) != std::string_view::npos) ++end;
    const bool is_closed = end > name_end || (peek() == '&' && teradata_);
    if (name_end == name || !is_closed || peek(end) != '.' || is_digit(peek(end + 1))) return false;
    at_ += end;
    return true;
  }

  bool follows_label() const {
    if (at_ == 0 || tokens_.empty() || !continues_word(text_[at_ - 1])) return false;
    const std::size_t count = tokens_.size();
    return !tokens_.back().is_among("SELECT SEL WHERE SET IF") &&
           (count == 1 || tokens_.back().starts_line || tokens_[count - 2].is_any({";", ")", "BEGIN"}));
  }

  bool sees_command() const {
    if (!teradata_) return peek() == '\\';
    if (peek() != '.' || !is_letter(peek(1))) return false;
    return follows_statement() || (fresh_line_ && !tokens_.back().is_name());
  }

  Is scan_command() {
    at_ = line_end();
    return Is::command;
  }

  // ${NAME} and $(NAME), which a shell or SQLCMD replaces, are parts of a name.
  Is scan_word() {
    while (continues_word(peek()) && !sees(no_break_space)) {
      if (sees("${") || sees("$(")) {
        for (at_ += 2; continues_word(peek());) ++at_;
        if (peek() != '}' && peek() != ')') break;
      }
      ++at_;
    }
    return Is::word;
  }

  // A string that runs over lines and ends against a word has lost its quote, and taken the next string's. It
  // is cut short, so that the statements below are still read.
  Is scan_quoted(char quote, Is kind) {
    std::size_t end = text_.find(quote, at_ + 1);
    while (end != std::string_view::npos && end + 1 < text_.size() && text_[end + 1] == quote)
      end = text_.find(quote, end + 2);
    const std::string_view inside = text_.substr(at_, end == std::string_view::npos ? end : end - at_);
    const bool spans_lines = inside.find_first_of("\r\n") != std::string_view::npos;
    const bool is_whole = end != std::string_view::npos &&
                          (!spans_lines || (kind == Is::string &&
                                            (end + 1 == text_.size() || !continues_word(text_[end + 1]))));
    at_ = is_whole ? end + 1 : at_ + std::min(inside.find_first_of(";\r\n"), inside.size());
    return is_whole ? kind : Is::unclosed;
  }

  Is scan_number() {
    while (is_digit(peek())) ++at_;
    if (peek() == '.' && peek(1) != '.') ++at_;
    while (is_digit(peek())) ++at_;
    const std::size_t first_digit = peek(1) == '+' || peek(1) == '-' ? 2 : 1;
    if ((peek() == 'e' || peek() == 'E') && is_digit(peek(first_digit))) {
      for (at_ += first_digit; is_digit(peek());) ++at_;
    }
    return Is::number;
  }

  std::string_view text_;
  bool teradata_;
  std::vector<Token> tokens_;
  std::size_t at_ = 0;
  bool fresh_line_ = true, met_open_comment_ = false;
};

// A shell's $NAME, as the ${NAME} that `variables` can set.
std::string with_braces(std::string text) {
  const auto is_plain = [](char c) { return is_letter(c) || is_digit(c) || c == '_'; };
  if (text.size() < 2 || text[0] != '$' || !is_letter(text[1]) ||
      !std::all_of(text.begin() + 1, text.end(), is_plain))
    return text;
  return "${" + text.substr(1) + "}";
}

}  // namespace

bool is_among(std::string_view word, std::string_view words) {
  if (word.empty()) return false;
  for (std::size_t at = words.find(word); at != std::string_view::npos; at = words.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || words[at - 1] == ' ') && (end == words.size() || words[end] == ' ')) return true;
  }
  return false;
}

bool Token::is_among(std::string_view words) const {
  return dialect::is_among(key, words);
}

std::string Token::value() const {
  if (kind == Is::variable) return std::string(text.substr(1));
  if (kind != Is::string && kind != Is::quoted_name) return with_braces(std::string(text));
  std::string contents;
  for (std::size_t i = text.find(text.back()) + 1; i + 1 < text.size(); ++i) {
    contents += text[i];
    if (text[i] == text.back()) ++i;
  }
  return with_braces(std::move(contents));
}

std::vector<Token> tokenize(std::string_view text, Dialect dialect) {
  std::vector<Token> tokens = Lexer(text, dialect).run();
  bool in_macro = false;  // only a macro or a trigger holds a ';' in brackets
  sql::pair_brackets(tokens, [&](std::size_t i, std::size_t open) -> std::size_t {
    if (tokens[i].is_any({"MACRO", "TRIGGER"}) && i > 0 && tokens[i - 1].is_any({"CREATE", "REPLACE"})) {
      in_macro = true;
      return 0;
    }
    if (!tokens[i].ends_statement()) return open;
    in_macro = in_macro && open > 0;
    return in_macro ? 1 : 0;
  });
  return tokens;
}

}  // namespace poolsim::dialect
