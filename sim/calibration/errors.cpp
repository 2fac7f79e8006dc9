#include "sim/calibration/errors.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace poolsim::calibration {

double log_miss(double log_predicted, double measured, Bound bound) {
  const double miss = log_predicted - std::log(measured);
  if (bound == Bound::value) return miss;
  return bound == Bound::upper ? std::max(miss, 0.0) : std::min(miss, 0.0);
}

double error_of(double predicted, double measured, Bound bound) {
  if (std::isnan(predicted)) return std::numeric_limits<double>::infinity();
  return std::exp(std::abs(log_miss(std::log(predicted), measured, bound)));
}

ErrorRange range_of(Numbers errors) {
  if (errors.empty()) return {};
  std::ranges::sort(errors);
  return {median_of(errors), errors[(9 * errors.size() + 9) / 10 - 1]};
}

double median_of(Numbers values) {
  std::ranges::sort(values);
  return (values.at(values.size() / 2) + values.at((values.size() - 1) / 2)) / 2;
}

}  // namespace poolsim::calibration
