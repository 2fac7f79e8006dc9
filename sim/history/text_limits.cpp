#include "sim/history/text_limits.hpp"

#include <algorithm>
#include <array>

namespace poolsim::history {
namespace {

// Documented: DBQL keeps 200 characters unless told otherwise, exec_requests' command 4,000, and Netezza's
// querytext 8,192.
constexpr std::size_t dbql_default = 200;
// Assumed, from general knowledge: padded text stops at 256, DBQL's QueryText at 10,000 at most and its
// SqlTextInfo at 31,000, a spreadsheet's cell at 32,767, and a cell of SSMS at 65,535.
constexpr std::size_t padded_default = 256;
constexpr auto text_limits = std::to_array<std::size_t>(
    {dbql_default, padded_default, 4'000, 8'192, 10'000, dbql_row, 32'767, 65'535});

}  // namespace

std::size_t characters_in(std::string_view text) {
  return static_cast<std::size_t>(
      std::ranges::count_if(text, [](unsigned char byte) { return (byte & 0xC0U) != 0x80U; }));
}

TextLength measure(std::string_view sql, std::size_t blanks, bool is_dbql, bool is_padded) {
  if (sql.size() < dbql_default / 2 || sql.ends_with(';')) return {};
  const std::size_t length = characters_in(sql) + blanks;
  for (const std::size_t limit : text_limits) {
    if ((limit == dbql_default && !is_dbql) || (limit == padded_default && !is_padded)) continue;
    if (length < limit - limit / 20 || length > limit + limit / 20) continue;
    // With its line ends as they may have been before it was saved.
    const auto feeds = static_cast<std::size_t>(std::ranges::count(sql, '\n')),
               returns = static_cast<std::size_t>(std::ranges::count(sql, '\r'));
    const bool is_exact = length == limit || length - returns == limit || length - returns + feeds == limit;
    return {is_exact ? Length::at_limit : Length::near_limit, limit};
  }
  return {};
}

}  // namespace poolsim::history
