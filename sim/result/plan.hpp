#pragma once

#include <cstddef>
#include <vector>

#include "models/core/units.hpp"

namespace poolsim {

// The steps that tell most about a statement's requests, each timed as if it had the pool to itself.
struct PlanOutline {
  static constexpr std::size_t most_steps = 12;

  struct Line {
    std::size_t request = 0, step = 0;  // places in the statement's requests, and in that one's steps
    Seconds time;
  };

  int dwu = 0;  // the level at which it ran; 0 if it was only planned
  std::vector<Line> lines;
  std::size_t left_out = 0;  // shorter steps that handle rows too
  Seconds time;              // of all its requests, with compilation and the steps that are not listed
};

}  // namespace poolsim
