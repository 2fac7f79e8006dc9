#include "sim/result/wording.hpp"

#include <array>
#include <cmath>

#include <fmt/core.h>

namespace poolsim {

std::string dollars_text(double usd) {
  if (usd <= 0) return "$0";
  if (usd < 0.1) return fmt::format("${:.{}f}", usd, 1 - static_cast<int>(std::floor(std::log10(usd))));
  if (usd < 100) return fmt::format("${:.2f}", usd);
  std::string digits = fmt::format("{:.0f}", usd);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return "$" + digits;
}

std::string clock_text(Seconds of_day) {
  const auto seconds = std::llround(std::fmod(std::round(of_day.value), one_day.value));
  const std::string minutes = fmt::format("{:02}:{:02}", seconds / 3600, seconds / 60 % 60);
  return seconds % 60 == 0 ? minutes : fmt::format("{}:{:02}", minutes, seconds % 60);
}

std::string moment_text(Instant at) {
  const Instant rounded{std::round(at.seconds)};
  return fmt::format("{} {} {}", weekday_text(days_since_monday(rounded)), format_date(rounded),
                     clock_text(time_of_day(rounded)));
}

std::string weekday_text(int days_since_monday) {
  constexpr std::array names{"Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"};
  return names.at(static_cast<std::size_t>(days_since_monday));
}

std::string action_name(const PoolAction& action) {
  if (action.kind == PoolAction::Kind::scale) return "scale";
  return action.kind == PoolAction::Kind::pause ? "pause" : "resume";
}

std::string group_name(const Placement& placement, ResourceClass stated) {
  const bool is_placed = !placement.classifier.empty() || placement.group != Placement{}.group;
  return is_placed ? placement.group : to_string(stated);
}

}  // namespace poolsim
