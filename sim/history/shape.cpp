#include "sim/history/shape.hpp"

#include <algorithm>
#include <cctype>
#include <span>

#include "models/core/credentials.hpp"
#include "models/core/random.hpp"
#include "models/core/text.hpp"
#include "models/sql/lexer.hpp"
#include "models/sql/redaction.hpp"

namespace poolsim::history {
namespace {

using sql::Token;
using sql::TokenKind;

constexpr int deepest_dynamic_sql = 4;

bool is_word_letter(unsigned char letter) {
  return std::isalnum(letter) != 0;
}

std::vector<Token> tokens_of(std::string_view text) {
  std::vector<Token> tokens = sql::tokenize(text);
  while (!tokens.empty() && (tokens.back().ends_batch() || tokens.back().is(";"))) tokens.pop_back();
  return tokens;
}

// Writes a statement's tokens one after another, with ? for each literal.
class ShapeWriter {
 public:
  explicit ShapeWriter(Shape& shape) : shape_(shape) {}

  void write(std::span<const Token> tokens, int depth = 0) {
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      const Token &token = tokens[i], &before = tokens[i > 0 ? i - 1 : 0];
      if (token.is_string() && depth < deepest_dynamic_sql && is_executed(tokens.first(i))) {
        const std::string inner = sql::unquoted(token);
        write(tokens_of(inner), depth + 1);
      } else if (token.is_literal() || is_parameter(token)) {
        write_literal(token, tokens.first(i));
      } else if (!is_sign(tokens.subspan(i), before)) {
        write_other(token);
      }
    }
  }

  const std::string& text() const { return text_; }

 private:
  static bool is_executed(std::span<const Token> before) {
    if (before.size() < 2) return false;
    const Token& last = before.back();
    return (last.is("(") && before[before.size() - 2].is_any({"EXEC", "EXECUTE"})) ||
           (last.is_name() && same_name(sql::unquoted(last), "sp_executesql"));
  }

  // As drivers write them: ? or @P1.
  static bool is_parameter(const Token& token) {
    if (token.kind != TokenKind::variable) return token.kind == TokenKind::symbol && token.text == "?";
    return token.text.size() > 2 && same_name(token.text.substr(0, 2), "@P") &&
           token.text.find_first_not_of("0123456789", 2) == std::string_view::npos;
  }

  static bool is_sign(std::span<const Token> rest, const Token& before) {
    return rest.size() > 1 && rest[1].is_literal() && rest[0].is_any({"-", "+"}) &&
           (before.reserved || (before.kind == TokenKind::symbol && !before.is(")")));
  }

  void write_literal(const Token& token, std::span<const Token> before) {
    const std::size_t count = before.size();
    if (count > 2 && before[count - 1].is("=") && before[count - 2].is("LABEL") && is_in_options_)
      shape_.label = sql::unquoted(token);
    // GROUP BY 1 names a column.
    const bool is_ordinal =
        is_in_by_ && token.kind == TokenKind::integer && count > 0 && before.back().is_any({"BY", ","});
    if (is_ordinal) return append(token.text);
    append("?");
    // A list of any length is a list of one.
    if (list_ != 0 && text_.ends_with(" ? , ?")) text_.resize(text_.size() - 4);
    if (list_ != 0 && text_.ends_with(" DATE ? , DATE ?")) text_.resize(text_.size() - 9);
  }

  void write_other(const Token& token) {
    if (token.kind == TokenKind::unclosed) {
      shape_.is_unfinished = true;
      return append("?");
    }
    if (token.is("NULL") && list_ != 0 && (text_.ends_with(',') || text_.ends_with('(')))
      return write_literal({.kind = TokenKind::string}, {});
    if (token.is("(") &&
        (text_.ends_with(" IN") || text_.ends_with(" VALUES") || text_.ends_with(" ( ? ) ,")))
      list_ = open_ + 1;
    if (token.is(")") && list_ == open_) list_ = 0;
    open_ += token.is("(") ? 1 : token.is(")") ? -1 : 0;
    if (token.reserved || token.is_any({"(", ")", ";"}))
      is_in_by_ = token.is("BY") || (is_in_by_ && token.is_any({"ASC", "DESC"}));
    if (token.reserved) {
      is_in_options_ = token.is("OPTION") || is_in_options_;
      shape_.defines = shape_.defines || token.is_any({"CREATE", "DROP"}) ||
                       (token.is("INTO") && text_.starts_with(" SELECT "));
    }
    shape_.defines = shape_.defines || (text_.empty() && token.is_any({"RENAME", "CT"}));
    append(token.key.empty() ? upper(sql::unquoted(token)) : token.key);
    if (token.is(")") && text_.ends_with(" ( ? ) , ( ? )")) text_.resize(text_.size() - 8);
  }

  void append(std::string_view word) { (text_ += ' ') += word; }

  Shape& shape_;
  std::string text_;
  int open_ = 0, list_ = 0;  // brackets that are open, and the depth of the list of values that it is in
  bool is_in_by_ = false, is_in_options_ = false;
};

std::string first_word(std::string_view text) {
  for (text = trim(text); text.starts_with("/*") || text.starts_with('(') || text.starts_with(';');) {
    const std::size_t end = text.starts_with('/') ? std::min(text.find("*/"), text.size() - 2) + 2 : 1;
    text = trim(text.substr(end));
  }
  return upper(text.substr(0, text.find_first_of(" \t\r\n(*;[\"")));
}

}  // namespace

Shape shape_of(std::string_view sql) {
  const std::vector<Token> tokens = tokens_of(sql);
  Shape shape{.is_empty = tokens.empty()};
  if (tokens.empty()) return shape;
  ShapeWriter writer(shape);
  writer.write(tokens);
  shape.hash = Key(0).with(writer.text()).bits();
  const Token& last = tokens.back();
  const auto is_open = [](const Token& token) { return token.is("(") && token.closer == 0; };
  shape.is_unfinished = shape.is_unfinished || std::ranges::any_of(tokens, is_open) ||
                        (last.kind == TokenKind::symbol && !last.is(")")) ||
                        (last.reserved && !last.is_any({"END", "ASC", "DESC", "NULL"}));
  return shape;
}

std::string_view label_stem(std::string_view label) {
  for (auto word = label.begin(); word != label.end();) {
    const auto end = std::find_if_not(word, label.end(), is_word_letter);
    const auto digits = std::count_if(word, end, [](unsigned char one) { return std::isdigit(one) != 0; });
    const bool is_hex = std::all_of(word, end, [](unsigned char one) { return std::isxdigit(one) != 0; });
    if (digits >= 4 || (is_hex && end - word >= 8)) {
      label = label.substr(0, static_cast<std::size_t>(word - label.begin()));
      return label.substr(0, label.find_last_not_of(" _-:/#.") + 1);
    }
    word = std::find_if(end, label.end(), is_word_letter);
  }
  return label;
}

std::string title_of(std::string_view sql) {
  constexpr std::size_t longest_title = 32;
  const std::vector<Token> tokens = tokens_of(sql);
  if (tokens.empty() || !starts_statement(tokens.front().text)) return "statement";
  std::string title =
      tokens.front().is_any({"SEL", "WITH", "LOCKING", "(", ";"}) ? "select" : lower(tokens.front().key);
  for (std::size_t i = 0; i + 1 < tokens.size() && !sql::names_secret(tokens[i]); ++i) {
    if (!tokens[i].is_any({"FROM", "INTO", "UPDATE", "TABLE", "EXEC", "EXECUTE", "CALL"})) continue;
    std::size_t last = i + 1;
    while (last + 2 < tokens.size() && tokens[last + 1].is(".")) last += 2;
    if (!tokens[last].is_name()) continue;
    std::string table = lower(sql::unquoted(tokens[last]));
    std::erase_if(table, [](char letter) { return letter != '_' && !is_word_letter(letter); });
    if (!table.empty()) (title += '_') += table;
    break;
  }
  return title.substr(0, longest_title);
}

std::string outline_of(std::string_view sql) {
  constexpr std::size_t most_tokens = 40, longest_outline = 300;
  const std::vector<Token> tokens = tokens_of(sql);
  // What does not read as SQL may be a piece of anything, and so may what follows a broken quote.
  if (tokens.empty() || !starts_statement(tokens.front().text)) return "";
  std::size_t count = 0;
  for (; count < std::min(tokens.size(), most_tokens); ++count) {
    const Token& token = tokens[count];
    if (token.kind == TokenKind::unclosed || sql::names_secret(token) || token.text.size() > longest_outline)
      break;
  }
  const std::string shown = sql::shown_text(std::span(tokens).first(count), sql::Strings::left_out);
  return mask_credentials(shown) + (count < tokens.size() ? " ..." : "");
}

bool starts_statement(std::string_view text) {
  const std::string word = first_word(text);
  const sql::Keys verbs{"SELECT",   "SEL",      "WITH",     "INSERT",  "INS",     "UPDATE", "UPD",
                        "DELETE",   "DEL",      "MERGE",    "CREATE",  "CT",      "ALTER",  "DROP",
                        "RENAME",   "TRUNCATE", "EXEC",     "EXECUTE", "CALL",    "COPY",   "DECLARE",
                        "SET",      "USE",      "DATABASE", "IF",      "BEGIN",   "COMMIT", "USING",
                        "DBCC",     "LOCKING",  "LOCK",     "COLLECT", "REPLACE", "GROOM",  "GRANT",
                        "GENERATE", "ROLLBACK"};
  return std::ranges::find(verbs, word) != verbs.end() || text == "(" || text == ";";
}

bool continues_statement(std::string_view text) {
  const sql::Keys words{"FROM", "WHERE", "AND",   "OR",     "JOIN",  "LEFT",   "INNER",
                        "ON",   "GROUP", "ORDER", "HAVING", "UNION", "OPTION", "SELECT"};
  return std::ranges::find(words, first_word(text)) != words.end();
}

}  // namespace poolsim::history
