#include "sim/trials/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include <boost/math/distributions/students_t.hpp>

namespace poolsim::trials {
namespace {

// Remembered, since a report asks for the same one thousands of times.
double t_of_95_pct(std::size_t degrees_of_freedom) {
  static std::map<std::size_t, double> known;
  const auto [found, is_new] = known.try_emplace(degrees_of_freedom);
  if (is_new)
    found->second = quantile(boost::math::students_t(static_cast<double>(degrees_of_freedom)), 0.975);
  return found->second;
}

}  // namespace

std::optional<Estimate> estimate_of(const Series& series) {
  double count = 0, mean = 0, squares = 0;
  // Welford's method, by which equal samples have exactly no spread.
  for (const std::optional<double>& sample : series) {
    if (!sample) continue;
    if (std::isinf(*sample)) return Estimate{*sample, *sample, *sample};
    const double step = *sample - mean;
    mean += step / ++count;
    squares += step * (*sample - mean);
  }
  if (count == 0) return std::nullopt;
  if (squares == 0) return Estimate{mean, mean, mean};
  const double half =
      t_of_95_pct(static_cast<std::size_t>(count) - 1) * std::sqrt(squares / (count - 1) / count);
  return Estimate{mean, mean - half, mean + half};
}

std::string to_string(Standing standing) {
  return standing == Standing::better ? "better" : standing == Standing::worse ? "worse" : "tie";
}

std::optional<Change> paired_change(const Series& variant, const Series& baseline) {
  Series differences, paired;
  for (std::size_t i = 0; i < std::min(variant.size(), baseline.size()); ++i) {
    if (!variant[i] || !baseline[i]) continue;
    differences.emplace_back(*variant[i] == *baseline[i] ? 0 : *variant[i] - *baseline[i]);
    paired.push_back(baseline[i]);
  }
  const std::optional<Estimate> difference = estimate_of(differences);
  if (!difference) return std::nullopt;
  Change change{.difference = *difference};
  const double scale = std::abs(estimate_of(paired).value_or(Estimate{}).mean) / 100;
  const bool has_scale = scale > 0 && std::isfinite(scale) && std::isfinite(difference->mean);
  if (has_scale) change.pct = {difference->mean / scale, difference->low / scale, difference->high / scale};
  const double margin = has_scale ? tie_pct * scale : 0;
  if (difference->high < -margin) change.standing = Standing::better;
  if (difference->low > margin) change.standing = Standing::worse;
  return change;
}

}  // namespace poolsim::trials
