#pragma once

#include <map>

#include "sim/advisor/space.hpp"

namespace poolsim::advisor {

// Choices to make together, by knob.
using Move = std::map<std::size_t, std::size_t>;

Design after(Design design, const Move& move);

// The moves that turn this knob: alone, and with the knobs that make it worth turning. A hash key pays only
// once the other side of its join has it too, or is replicated.
std::vector<Move> moves_of(std::size_t knob, const Space& space, const Survey& survey);

// The ways to take changes back: each alone, then those of one table, then both sides of a join.
std::vector<Move> reversals(const Design& design, const Space& space, const Survey& survey);

}  // namespace poolsim::advisor
