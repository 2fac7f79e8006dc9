#pragma once

#include <array>

#include "sim/calibration/family.hpp"

namespace poolsim::calibration {

// What a measured figure says of the truth.
enum class Bound { value, upper, lower };
inline constexpr std::array bound_names{"value", "upper_bound", "lower_bound"};

// log(predicted / measured), or 0 within a bound.
double log_miss(double log_predicted, double measured, Bound bound);

// max(predicted / measured, measured / predicted), or 1 within a bound. Infinite without a prediction.
double error_of(double predicted, double measured, Bound bound = Bound::value);

// The 90th percentile is nearest-rank. Both are 1 without errors.
ErrorRange range_of(Numbers errors);

double median_of(Numbers values);  // there must be one

}  // namespace poolsim::calibration
