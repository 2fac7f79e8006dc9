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

// The ratio estimator: its interval is that of what the ratio leaves unexplained in each pair. Dividing the
// interval of the differences would count the baseline's own scatter against a steady gain.
std::optional<Estimate> pct_of(const Series& differences, const Series& baseline) {
  const double base = mean_or(baseline, 0);
  const double ratio = mean_or(differences, 0) / base;
  if (base <= 0 || !std::isfinite(base) || !std::isfinite(ratio)) return std::nullopt;
  Series residuals(differences.size());
  for (std::size_t i = 0; i < residuals.size(); ++i)
    residuals[i] = differences[i].value_or(0) - ratio * baseline[i].value_or(0);
  const Estimate left = estimate_of(residuals).value_or(Estimate{});
  const double half = (left.high - left.mean) / base;
  return Estimate{100 * ratio, 100 * std::max(ratio - half, std::min(ratio, -1.0)), 100 * (ratio + half)};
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

double mean_or(const Series& series, double fallback) {
  const std::optional<Estimate> estimate = estimate_of(series);
  return estimate ? estimate->mean : fallback;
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
  Change change{.difference = *difference, .pct = pct_of(differences, paired)};
  const Estimate judged = change.pct.value_or(*difference);
  const double margin = change.pct ? tie_pct : 0;
  if (judged.high < -margin) change.standing = Standing::better;
  if (judged.low > margin) change.standing = Standing::worse;
  return change;
}

}  // namespace poolsim::trials
