#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "sim/sizing/limit.hpp"

namespace poolsim::sizing {

inline constexpr std::size_t levels_above_best = 2;  // that the text shows

struct Answer {
  Question question;
  std::vector<Attempt> attempts;  // by level
  // Indexes of attempts. `limiting` is the level below the best; without a best, the one that comes closest.
  std::optional<std::size_t> best, own, limiting;
  Limit limit;
  // The first levels that would do if every time were at the low end of its range, and at the high end.
  std::optional<ServiceLevel> lowest, highest;
};

// Goes up from the cheapest candidate, and stops only when no other can cost less than one that is confirmed.
Answer search(const trials::Plan& plan, Question question, const Options& options);

}  // namespace poolsim::sizing
