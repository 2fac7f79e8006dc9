#include "sim/calibration/default_fit.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <ostream>

#include "sim/calibration/accuracy.hpp"
#include "sim/calibration/descent.hpp"

namespace poolsim::calibration {
namespace {

// Assumed. The rows of one source share a pool, a day and our guesses at its set-up, so however many they
// are, they count as this many independent timings. A row drawn from its runs is one of them.
constexpr double timings_in_a_source = 12;
constexpr double case_noise = 0.2;
constexpr double spreads_to_the_limit = 3;

std::vector<Family> prior_families() {
  std::vector<Family> families;
  for (const ProfileConstant& constant : profile_constants()) {
    const Prior& prior = constant.prior;
    if (prior.is_documented || prior.spread == 1) continue;
    const std::string name(prior.family.empty() ? constant.key : prior.family);
    const auto known = std::ranges::find(families, name, &Family::name);
    (known == families.end() ? families.emplace_back(Family{name}) : *known).constants.push_back(&constant);
  }
  return families;
}

Objective objective_without(const std::string& origin, const Cases& cases,
                            const std::vector<Family>& families) {
  Objective objective{.families = families.size(), .noise = case_noise};
  for (std::size_t f = 0; f < families.size(); ++f) {
    const double spread = std::log(families[f].constants.front()->prior.spread);
    objective.knobs.push_back({families[f].name, {f}, spread, spreads_to_the_limit * spread});
  }
  const Numbers weights = weights_of(cases, origin);
  for (std::size_t row = 0; row < cases.size(); ++row)
    objective.measurements.push_back({cases[row].measured, cases[row].bound, weights[row]});
  return objective;
}

template <class Test>
Cases cases_where(const Cases& cases, Test test) {
  Cases chosen;
  std::ranges::copy_if(cases, std::back_inserter(chosen), test);
  return chosen;
}

void predict_without_origins(Cases& cases, const Cases& fitted, Response& response, std::size_t jobs) {
  std::set<std::string> origins;
  for (const Case& one : cases) origins.insert(one.origin);
  std::vector<std::function<Numbers()>> tasks;
  tasks.reserve(origins.size());
  for (const std::string& origin : origins) {
    tasks.emplace_back([&] {
      return descend(response, objective_without(origin, fitted, response.families()), constrained_knobs,
                     {.steps = 6, .radius = 1.5})
          .shift;
    });
  }
  const std::vector<Numbers> shifts = response.apart(tasks);
  auto shift = shifts.begin();
  for (const std::string& origin : origins) {
    const Cases own = cases_where(cases, [&](const Case& one) { return one.origin == origin; });
    const Numbers predicted = predict_all(experiments_for(own), response.profile_at(*shift++), jobs);
    auto next = predicted.begin();
    for (Case& one : cases) {
      if (one.origin == origin) one.left_out = to_figures(*next++, recorded_figures);
    }
  }
}

}  // namespace

Numbers weights_of(const Cases& cases, const std::string& without) {
  const auto counts = [&](const Case& one) { return one.is_fitted() && one.origin != without; };
  std::map<std::string, double> rows;
  for (const Case& one : cases) rows[one.origin] += counts(one) ? 1 : 0;
  Numbers weights;
  for (const Case& one : cases) weights.push_back(counts(one) ? timings_in_a_source / rows[one.origin] : 0);
  return weights;
}

DefaultFit fit_defaults(Cases& cases, std::size_t jobs, std::ostream& progress) {
  const Cases fitted = cases_where(cases, &Case::is_fitted);
  Response response(prior_profile(), prior_families(), experiments_for(fitted), jobs);
  const std::vector<Family>& families = response.families();
  progress << "Fitting to " << fitted.size() << " times" << std::endl;
  const Fit fit = descend(response, objective_without("", fitted, families), constrained_knobs,
                          {.steps = 8, .linearisations = 3, .radius = 1.5});

  DefaultFit result{response.profile_at(fit.shift)};
  for (std::size_t f = 0; f < families.size(); ++f) {
    if (!fit.free[f]) continue;
    for (const ProfileConstant* constant : families[f].constants) result.measured.insert(constant->key);
  }
  predict_cases(cases, result.profile, jobs);
  progress << "Fitting again without each source" << std::endl;
  predict_without_origins(cases, fitted, response, jobs);
  result.profile.errors = errors_by_work(cases);
  return result;
}

}  // namespace poolsim::calibration
