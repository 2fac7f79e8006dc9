#pragma once

#include <string>
#include <vector>

#include "sim/calibration/errors.hpp"
#include "sim/calibration/surrogate.hpp"

namespace poolsim::calibration {

// One unknown of a fit: a logarithm that is added to the shift of each of its families. Its prior is normal
// about 0.
struct Knob {
  std::string name;
  std::vector<std::size_t> families;
  double spread = 1, limit = 3;
  double fee = 0;  // what it must gain to be worth moving at all
};

struct Measurement {
  double seconds = 0;
  Bound bound = Bound::value;
  double weight = 1;  // 0 leaves it out
};

using Freedom = std::vector<bool>;  // which knobs may move

// A negative log posterior: pseudo-Huber loss on log errors, so that one wild timing cannot drag the rest.
struct Objective {
  std::size_t families = 0;
  std::vector<Knob> knobs;
  std::vector<Measurement> measurements;  // by row
  double noise = 0.2;                     // the standard deviation of a log error

  Numbers shift_of(const Numbers& settings) const;
  double cost(const Numbers& settings, const Numbers& predicted) const;  // NaN if a prediction is missing
  double cost(const Numbers& settings, const Surrogate& surrogate, Numbers* gradient = nullptr) const;

  // The best settings on the surrogate, no further than `radius` from `start`. Knobs that are not free are 0.
  Numbers minimise(const Surrogate& surrogate, const Freedom& free, const Numbers& start,
                   double radius) const;
};

}  // namespace poolsim::calibration
