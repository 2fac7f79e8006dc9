#pragma once

#include "sim/advisor/overlay.hpp"

namespace poolsim::advisor {

// What a scenario leaves unsaid is partly guessed from the design: a hash key gets many values, and a
// partitioning column the range of its boundaries. A new design must not win by changing the data, so this
// finds the guesses that each choice would move, and keeps them. `input` gives the tables of `today`.
void keep_guesses(Space& space, const Survey& survey, const Warehouse& today, const StudyInput& input);

}  // namespace poolsim::advisor
