#pragma once

#include <optional>
#include <string>
#include <string_view>

// How spreadsheets and locales spell numbers. A decimal mark is '.' or ',', and 0 where none is known.
namespace poolsim::sheet {

bool starts_as_number(std::string_view text);
std::string without_gaps(std::string_view text);  // blanks and apostrophes also set thousands apart
bool may_group_thousands(std::string_view text);  // 1,234 and 1.234 may each be a thousand times the other
char evident_mark(std::string_view text);         // the decimal mark that this number shows beyond doubt

constexpr char other_mark(char mark) {
  return mark == '.' ? ',' : '.';
}

// With no thousands marks, and a decimal point. Marks that group no thousands stay, so that it is no number.
std::string with_decimal_point(std::string_view text, char decimal_mark);

}  // namespace poolsim::sheet
