#pragma once

#include <vector>

#include "sim/sizing/attempt.hpp"

namespace poolsim::sizing {

// Schedules that fit the timeline of `steady`, a run at one level: paused through its idle hours, and at each
// lower level outside its busiest ones.
std::vector<Candidate> schedules_around(const Attempt& steady, const Question& question, bool pauses,
                                        bool scales);

}  // namespace poolsim::sizing
