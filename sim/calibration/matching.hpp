#pragma once

#include "sim/calibration/family.hpp"
#include "sim/calibration/observed.hpp"
#include "sim/calibration/times.hpp"

namespace poolsim::calibration {

// Something that the scenario runs, and the user's timings of it.
struct Match {
  Timed timed;
  Numbers seconds;
  Timing longest;

  // The mean, as `timed` is: queues and cache hits put a median far from it.
  double observed() const;
};

// Two names for one time, such as a statement's and its label, share a match.
// In the order of their first timings. Each name that matches nothing that completed goes to `notes`, once.
std::vector<Match> match_timings(const Observed& observed, const RunTimes& run, Notes& notes);

}  // namespace poolsim::calibration
