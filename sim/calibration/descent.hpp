#pragma once

#include "sim/calibration/objective.hpp"
#include "sim/calibration/response.hpp"

namespace poolsim::calibration {

// Decides which knobs may move, given those that were free so far.
using Chooser = Freedom (*)(const Objective&, const Surrogate&, Freedom);

// Frees a knob once the measurements alone would pin it more tightly than its prior does.
Freedom constrained_knobs(const Objective& objective, const Surrogate& surrogate, Freedom free);

// Frees the few knobs that each gain more than their fee, and fewer than there are measurements.
Freedom telling_knobs(const Objective& objective, const Surrogate& surrogate, Freedom free);

struct Effort {
  int steps = 0;           // each costs one simulation of every experiment
  int linearisations = 0;  // with none, the slopes that the response already has will do
  double radius = 1;       // of the first trust region
};

struct Fit {
  Numbers settings, shift;
  Freedom free;
  Numbers predicted;  // by the simulator
};

// From the priors, by steps that the surrogate proposes and the simulator confirms or refuses.
Fit descend(Response& response, const Objective& objective, Chooser choose, Effort effort);

}  // namespace poolsim::calibration
