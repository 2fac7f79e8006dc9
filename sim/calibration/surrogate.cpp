#include "sim/calibration/surrogate.hpp"

#include <algorithm>
#include <cmath>

namespace poolsim::calibration {

Surrogate::Surrogate(Slopes slopes, const Numbers& shift, const Numbers& predicted)
    : slopes_(std::move(slopes)), offsets_(predicted.size()) {
  for (std::size_t row = 0; row < predicted.size(); ++row)
    offsets_[row] = std::log(predicted[row]) - log_time(row, shift);
}

double Surrogate::log_time(std::size_t row, const Numbers& shift, Numbers* gradient) const {
  const Numbers& slopes = slopes_.by_row[row];
  double shares = 0, grown = 0, linear = 0;
  if (gradient != nullptr) *gradient = slopes;
  for (std::size_t f = 0; f < slopes.size(); ++f) {
    const double step = shift[f] - slopes_.at[f];
    if (slopes[f] <= 0) {
      linear += slopes[f] * step;
      continue;
    }
    const double part = slopes[f] * std::exp(step);
    shares += slopes[f];
    grown += part;
    if (gradient != nullptr) (*gradient)[f] = part;
  }
  const double power = std::max(1.0, shares);
  const double ratio = (grown + power - shares) / power;
  for (std::size_t f = 0; gradient != nullptr && f < slopes.size(); ++f) {
    if (slopes[f] > 0) (*gradient)[f] /= ratio;
  }
  return offsets_[row] + power * std::log(ratio) + linear;
}

}  // namespace poolsim::calibration
