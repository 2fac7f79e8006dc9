#include "sim/sheet/numbers.hpp"

#include <algorithm>
#include <array>

namespace poolsim::sheet {
namespace {

std::size_t digits_from(std::string_view text, std::size_t start) {
  return std::min(text.find_first_not_of("0123456789", start), text.size()) - start;
}

}  // namespace

bool starts_as_number(std::string_view text) {
  const std::size_t first = text.find_first_not_of("+-.,");
  return first != std::string_view::npos && digits_from(text, first) > 0;
}

std::string without_gaps(std::string_view text) {
  constexpr auto gaps = std::to_array<std::string_view>({" ", "'", "\u00A0", "\u202F", "\u2019"});
  std::string result;
  while (!text.empty()) {
    const auto* gap = std::ranges::find_if(gaps, [&](std::string_view one) { return text.starts_with(one); });
    if (gap == gaps.end()) result += text.front();
    text.remove_prefix(gap == gaps.end() ? 1 : gap->size());
  }
  return result;
}

bool may_group_thousands(std::string_view text) {
  if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
  const std::size_t mark = digits_from(text, 0);
  if (mark < 1 || mark > 3 || text.front() == '0' || text.find_last_of(".,") != mark) return false;
  const bool has_exponent = text.find_first_of("eE") == mark + 4;
  return digits_from(text, mark + 1) == 3 && !has_exponent;
}

char evident_mark(std::string_view text) {
  const std::size_t last = text.find_last_of(".,");
  if (last == std::string_view::npos || may_group_thousands(text)) return 0;
  return text.find(text[last]) == last ? text[last] : other_mark(text[last]);
}

std::string with_decimal_point(std::string_view text, char decimal_mark) {
  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (decimal_mark == 0 || text[i] != other_mark(decimal_mark)) {
      result += text[i] == ',' ? '.' : text[i];
      continue;
    }
    // India groups by twos above the thousands.
    const std::size_t group = digits_from(text, i + 1);
    const bool is_lakh = group == 2 && text.substr(i + 3).starts_with(text[i]);
    if (group != 3 && !is_lakh) result += ',';
  }
  return result;
}

}  // namespace poolsim::sheet
