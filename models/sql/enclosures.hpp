#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "models/core/text.hpp"

// Where brackets and comments end, in every dialect. One that is left open must not cost later statements.
namespace poolsim::sql {

// Sets each '(' token's `closer`. Of `open` brackets, `still_open(index, open)` stay open past any other
// token.
template <class Token, class StillOpen>
void pair_brackets(std::vector<Token>& tokens, StillOpen still_open) {
  std::vector<std::size_t> open;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i].is("(")) {
      open.push_back(i);
    } else if (tokens[i].is(")") && !open.empty()) {
      tokens[open.back()].closer = i;
      open.pop_back();
    } else {
      open.resize(still_open(i, open.size()));
    }
  }
}

// A comment that is never closed is taken to end before the next line that is GO or begins a definition.
inline std::size_t end_of_open_comment(std::string_view text, std::size_t start) {
  for (std::size_t end = text.find('\n', start); end != std::string_view::npos;
       end = text.find('\n', end + 1)) {
    const std::string_view line = text.substr(end + 1, text.find('\n', end + 1) - end - 1);
    const std::string_view word = line.substr(0, line.find_first_of(" \t\r"));
    if (same_name(trim(line), "GO") || same_name(word, "CREATE") || same_name(word, "REPLACE")) return end;
  }
  return text.size();
}

}  // namespace poolsim::sql
