#pragma once

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "models/dialect/dialect.hpp"

namespace poolsim::dialect {

using Keys = std::initializer_list<std::string_view>;

struct Token {
  // A command is a whole line for BTEQ or nzsql. `unclosed` is a string, name or comment without its end.
  enum class Is { word, quoted_name, variable, number, string, symbol, command, unclosed, end };

  Is kind = Is::end;
  std::string_view text;
  std::string key;  // a word in capitals, or a symbol; otherwise empty
  std::size_t offset = 0;
  std::size_t closer = 0;  // of a '(': the index of its ')', or 0
  bool starts_line = false;

  bool is(std::string_view wanted) const { return key == wanted; }
  bool is_any(Keys wanted) const { return std::ranges::find(wanted, key) != wanted.end(); }
  bool is_among(std::string_view words) const;  // separated by blanks
  bool is_name() const { return kind == Is::word || kind == Is::quoted_name; }
  bool is_string() const { return kind == Is::string; }
  bool is_number() const { return kind == Is::number; }
  bool ends_statement() const { return kind == Is::end || kind == Is::command || is(";"); }
  std::string value() const;  // without quotes, or a variable's sign
};

bool is_among(std::string_view word, std::string_view words);

// The tokens point into `text`. The last one is the end.
std::vector<Token> tokenize(std::string_view text, Dialect dialect);

}  // namespace poolsim::dialect
