#include "models/catalog/unnamed.hpp"

#include <fmt/core.h>

#include "models/core/text.hpp"

namespace poolsim {
namespace {

constexpr std::string_view unnamed_opening = "<value ";

}  // namespace

std::string unnamed_text(double index) {
  return fmt::format("{}{:.0f}>", unnamed_opening, index + 1);
}

std::optional<double> unnamed_index(std::string_view text) {
  if (!text.starts_with(unnamed_opening) || !text.ends_with('>')) return std::nullopt;
  const std::string_view digits =
      text.substr(unnamed_opening.size(), text.size() - unnamed_opening.size() - 1);
  if (digits.find_first_not_of("0123456789") != std::string_view::npos) return std::nullopt;
  const auto number = parse_number(digits);
  return number && *number >= 1 ? std::optional(*number - 1) : std::nullopt;
}

}  // namespace poolsim
