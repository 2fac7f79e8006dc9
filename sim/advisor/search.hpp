#pragma once

#include "sim/advisor/descent.hpp"
#include "sim/advisor/judge.hpp"

namespace poolsim::advisor {

// Counted in work and never in time, so that the advice is the same on every machine.
struct Budget {
  std::size_t screen_work = 0;  // by the screen
  std::size_t simulations = 0;  // beyond those of the finalists
};

struct Found {
  Design design;
  bool is_cut_short = false;  // the screen's budget ran out
};

// The best design on the scenario's own seed. The screen descends from the rules' answer and from the design
// as given; whole simulations choose among what it finds, and then try the moves that it may have misjudged.
Found search(const Survey& survey, const Space& space, const Design& ruled, Screen& screen, Judge& judge,
             Budget budget);

}  // namespace poolsim::advisor
