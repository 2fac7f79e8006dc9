#pragma once

#include <cstddef>
#include <string_view>

namespace poolsim::trials {

// Walking through the text of JSON without building its values.

// Where to look next: after the string that opens at `at`, or else after that character.
inline std::size_t after_token(std::string_view json, std::size_t at) {
  if (json[at] != '"') return at + 1;
  for (++at; at < json.size() && json[at] != '"'; ++at) at += json[at] == '\\' ? 1 : 0;
  return at + 1;
}

inline int depth_change(char mark) {
  return mark == '{' || mark == '[' ? 1 : mark == '}' || mark == ']' ? -1 : 0;
}

}  // namespace poolsim::trials
