#include "sim/calibration/objective.hpp"

#include <algorithm>
#include <cmath>

#include <nlopt.hpp>

namespace poolsim::calibration {
namespace {

constexpr double huber_corner = 1.345;  // in standard deviations: 95 % as efficient as least squares

struct Loss {
  double value, slope;
};

Loss loss_of(double log_predicted, const Measurement& measurement, double noise) {
  const double miss = log_miss(log_predicted, measurement.seconds, measurement.bound) / noise;
  const double root = std::hypot(1, miss / huber_corner);
  return {measurement.weight * huber_corner * huber_corner * (root - 1),
          measurement.weight * miss / root / noise};
}

double prior_cost(const std::vector<Knob>& knobs, const Numbers& settings) {
  double cost = 0;
  for (std::size_t k = 0; k < knobs.size(); ++k) cost += std::pow(settings[k] / knobs[k].spread, 2) / 2;
  return cost;
}

// The free knobs alone, as NLopt sees them.
struct Search {
  const Objective& objective;
  const Surrogate& surrogate;
  std::vector<std::size_t> knobs;

  Numbers settings_of(const Numbers& point) const {
    Numbers settings(objective.knobs.size());
    for (std::size_t i = 0; i < knobs.size(); ++i) settings[knobs[i]] = point[i];
    return settings;
  }

  static double cost(const Numbers& point, Numbers& gradient, void* self) {
    const Search& search = *static_cast<const Search*>(self);
    Numbers whole;
    const double value = search.objective.cost(search.settings_of(point), search.surrogate, &whole);
    for (std::size_t i = 0; i < gradient.size(); ++i) gradient[i] = whole[search.knobs[i]];
    return value;
  }
};

}  // namespace

Numbers Objective::shift_of(const Numbers& settings) const {
  Numbers shift(families);
  for (std::size_t k = 0; k < knobs.size(); ++k) {
    for (const std::size_t family : knobs[k].families) shift[family] += settings[k];
  }
  return shift;
}

double Objective::cost(const Numbers& settings, const Numbers& predicted) const {
  double sum = prior_cost(knobs, settings);
  for (std::size_t row = 0; row < measurements.size(); ++row)
    sum += loss_of(std::log(predicted[row]), measurements[row], noise).value;
  return sum;
}

double Objective::cost(const Numbers& settings, const Surrogate& surrogate, Numbers* gradient) const {
  const Numbers shift = shift_of(settings);
  double sum = prior_cost(knobs, settings);
  Numbers by_family(families), slopes;
  for (std::size_t row = 0; row < measurements.size(); ++row) {
    const Loss loss = loss_of(surrogate.log_time(row, shift, &slopes), measurements[row], noise);
    sum += loss.value;
    for (std::size_t f = 0; f < families; ++f) by_family[f] += loss.slope * slopes[f];
  }
  if (gradient == nullptr) return sum;
  gradient->resize(knobs.size());
  for (std::size_t k = 0; k < knobs.size(); ++k) {
    (*gradient)[k] = settings[k] / std::pow(knobs[k].spread, 2);
    for (const std::size_t family : knobs[k].families) (*gradient)[k] += by_family[family];
  }
  return sum;
}

Numbers Objective::minimise(const Surrogate& surrogate, const Freedom& free, const Numbers& start,
                            double radius) const {
  Search search{*this, surrogate};
  Numbers point, least, most;
  for (std::size_t k = 0; k < knobs.size(); ++k) {
    if (!free[k]) continue;
    search.knobs.push_back(k);
    point.push_back(start[k]);
    least.push_back(std::max(start[k] - radius, -knobs[k].limit));
    most.push_back(std::min(start[k] + radius, knobs[k].limit));
  }
  if (point.empty()) return search.settings_of(point);
  nlopt::opt optimiser(nlopt::LD_SLSQP, static_cast<unsigned>(point.size()));
  optimiser.set_min_objective(Search::cost, &search);
  optimiser.set_lower_bounds(least);
  optimiser.set_upper_bounds(most);
  optimiser.set_xtol_abs(1e-6);
  optimiser.set_maxeval(500);
  try {
    double lowest = 0;
    optimiser.optimize(point, lowest);
  } catch (const nlopt::roundoff_limited&) {
    // The point is then as good as doubles can tell.
  }
  for (std::size_t i = 0; i < point.size(); ++i) point[i] = std::clamp(point[i], least[i], most[i]);
  return search.settings_of(point);
}

}  // namespace poolsim::calibration
