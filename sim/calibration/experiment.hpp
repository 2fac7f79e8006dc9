#pragma once

#include <functional>
#include <vector>

#include "sim/calibration/family.hpp"

namespace poolsim::calibration {

// One simulation, which predicts some of the rows of a table of measurements.
struct Experiment {
  std::vector<std::size_t> rows;
  std::function<Numbers(const Profile&)> predict;  // one for each of `rows`; NaN for what did not complete
};

// A process for each task. Throws as the first that failed did.
std::vector<Numbers> numbers_apart(const std::vector<std::function<Numbers()>>& tasks, std::size_t jobs);

// By row. Between them, the experiments must hold each of the rows from 0 once.
Numbers predict_all(const std::vector<Experiment>& experiments, const Profile& profile, std::size_t jobs);

}  // namespace poolsim::calibration
