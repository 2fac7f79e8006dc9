#pragma once

#include <cstddef>
#include <string_view>

#include "sim/history/records.hpp"

namespace poolsim::history {

inline constexpr std::size_t dbql_row = 31'000;  // characters of SqlTextInfo; assumed

struct TextLength {
  Length kind = Length::unremarkable;
  std::size_t limit = 0;
};

std::size_t characters_in(std::string_view text);

// Against the lengths at which systems and tools cut SQL. `blanks` were trimmed off it.
TextLength measure(std::string_view sql, std::size_t blanks, bool is_dbql, bool is_padded);

}  // namespace poolsim::history
