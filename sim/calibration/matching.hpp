#pragma once

#include "sim/calibration/family.hpp"
#include "sim/calibration/observed.hpp"
#include "sim/calibration/times.hpp"

namespace poolsim::calibration {

// Something that the scenario runs, and the user's timings of it.
struct Match {
  Timed timed;
  Numbers seconds;
};

// In the order of their first timings. Each name that matches nothing that completed goes to `notes`, once.
std::vector<Match> match_timings(const Observed& observed, const RunTimes& run, Notes& notes);

}  // namespace poolsim::calibration
