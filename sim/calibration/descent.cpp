#include "sim/calibration/descent.hpp"

#include <algorithm>
#include <cmath>

namespace poolsim::calibration {
namespace {

constexpr double least_gain = 0.02;  // of the objective: far less than the measurements can tell
constexpr double any_distance = 1e3;

double fees_of(const Objective& objective, const Freedom& free) {
  double fees = 0;
  for (std::size_t k = 0; k < free.size(); ++k) fees += free[k] ? objective.knobs[k].fee : 0;
  return fees;
}

double longest_step(const Numbers& from, const Numbers& to) {
  double longest = 0;
  for (std::size_t k = 0; k < from.size(); ++k) longest = std::max(longest, std::abs(to[k] - from[k]));
  return longest;
}

}  // namespace

Freedom constrained_knobs(const Objective& objective, const Surrogate& surrogate, Freedom free) {
  for (std::size_t k = 0; k < free.size(); ++k) {
    const Knob& knob = objective.knobs[k];
    double information = 0;
    for (std::size_t row = 0; row < objective.measurements.size(); ++row) {
      const Measurement& measurement = objective.measurements[row];
      const bool is_within_bound = log_miss(surrogate.log_time(row, Numbers(objective.families)),
                                            measurement.seconds, measurement.bound) == 0;
      if (measurement.bound != Bound::value && is_within_bound) continue;
      double slope = 0;
      for (const std::size_t family : knob.families) slope += surrogate.slope(row, family);
      information += measurement.weight * std::pow(slope * knob.spread / objective.noise, 2);
    }
    if (information >= 1) free[k] = true;
  }
  return free;
}

Freedom telling_knobs(const Objective& objective, const Surrogate& surrogate, Freedom free) {
  const auto cost_of = [&](const Freedom& tried) {
    const Numbers settings = objective.minimise(surrogate, tried, Numbers(tried.size()), any_distance);
    return objective.cost(settings, surrogate) + fees_of(objective, tried);
  };
  const auto counted =
      std::ranges::count_if(objective.measurements, [](auto& one) { return one.weight > 0; });
  // Stepwise: free a knob, fix one or swap two, whichever gains most, until nothing does.
  for (double lowest = cost_of(free);;) {
    Freedom best = free;
    for (std::size_t a = 0; a < free.size(); ++a) {
      for (std::size_t b = a; b < free.size(); ++b) {
        if (a != b && free[a] == free[b]) continue;
        Freedom tried = free;
        tried[a] = !free[a];
        tried[b] = !free[b];
        if (std::count(tried.begin(), tried.end(), true) >= counted) continue;
        const double cost = cost_of(tried);
        if (cost > lowest - least_gain) continue;
        lowest = cost;
        best = tried;
      }
    }
    if (best == free) return free;
    free = best;
  }
}

Fit descend(Response& response, const Objective& objective, Chooser choose, Effort effort) {
  Fit fit{Numbers(objective.knobs.size()), Numbers(objective.families), Freedom(objective.knobs.size())};
  fit.predicted = response.predict(fit.shift);
  double cost = objective.cost(fit.settings, fit.predicted);
  bool has_moved = true;
  for (int step = 0; step < effort.steps; ++step) {
    if (has_moved && effort.linearisations-- > 0) response.take_slopes(fit.shift);
    const Surrogate surrogate(response.nearest_slopes(fit.shift), fit.shift, fit.predicted);
    Fit next{.free = choose(objective, surrogate, fit.free)};
    next.settings = objective.minimise(surrogate, next.free, fit.settings, effort.radius);
    const double fees = fees_of(objective, next.free);
    if (objective.cost(next.settings, surrogate) + fees > cost - least_gain) break;
    next.shift = objective.shift_of(next.settings);
    next.predicted = response.predict(next.shift);
    const double next_cost = objective.cost(next.settings, next.predicted) + fees;
    has_moved = next_cost < cost;
    if (has_moved) {
      fit = std::move(next);
      cost = next_cost;
    } else {
      effort.radius = longest_step(fit.settings, next.settings) / 3;
    }
  }
  return fit;
}

}  // namespace poolsim::calibration
