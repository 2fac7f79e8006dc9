#pragma once

#include "sim/advisor/moves.hpp"
#include "sim/advisor/screen.hpp"

namespace poolsim::advisor {

// The designs that these moves lead to, each once, and never `design` itself.
std::vector<Design> neighbours(const Design& design, const std::vector<Move>& moves);

// Makes the best move of each knob in turn, until none gains or the screen's work reaches `most_work`.
// Then takes back every change whose gain is a tie. Resource classes stay: their cost lies in others' waits,
// which the screen does not see.
Design descend(Design start, Screen& screen, const Space& space, const Survey& survey, std::size_t most_work);

}  // namespace poolsim::advisor
