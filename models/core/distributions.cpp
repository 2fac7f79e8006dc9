#include "models/core/distributions.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace poolsim {

PerDistribution filled(double value) {
  PerDistribution amounts;
  amounts.fill(value);
  return amounts;
}

PerDistribution scaled(PerDistribution amounts, double factor) {
  for (double& amount : amounts) amount *= factor;
  return amounts;
}

void add_to(PerDistribution& sum, const PerDistribution& amounts, double times) {
  for (std::size_t d = 0; d < distribution_count; ++d) sum[d] += amounts[d] * times;
}

PerDistribution plus(PerDistribution a, const PerDistribution& b) {
  add_to(a, b);
  return a;
}

PerDistribution as_amounts(const RowsPerDistribution& rows) {
  PerDistribution amounts;
  std::ranges::transform(rows, amounts.begin(), [](std::int64_t n) { return static_cast<double>(n); });
  return amounts;
}

double total(const PerDistribution& amounts) {
  return std::accumulate(amounts.begin(), amounts.end(), 0.0);
}

double largest(const PerDistribution& amounts) {
  return std::ranges::max(amounts);
}

double max_over_mean(const PerDistribution& amounts) {
  const double sum = total(amounts);
  return sum > 0 ? std::max(1.0, largest(amounts) / sum * distribution_count) : 1;
}

double skew_pct(const PerDistribution& amounts) {
  const auto [least, most] = std::ranges::minmax(amounts);
  return most > 0 ? 100 * (most - least) / most : 0;
}

std::vector<std::int64_t> apportion(std::int64_t rows, std::span<const double> weights) {
  const long double sum = std::accumulate(weights.begin(), weights.end(), 0.0L);
  std::vector<std::int64_t> parts(weights.size());
  std::vector<std::pair<double, std::size_t>> remainders;  // negated, so the largest sorts first
  remainders.reserve(weights.size());
  std::int64_t left = rows;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    const long double quota = sum > 0 ? rows * (weights[i] / sum) : rows * 1.0L / weights.size();
    parts[i] = std::min(left, static_cast<std::int64_t>(quota));
    left -= parts[i];
    remainders.emplace_back(static_cast<double>(parts[i] - quota), i);
  }
  std::ranges::sort(remainders);
  for (std::size_t i = 0; left > 0; --left, ++i) ++parts[remainders[i % remainders.size()].second];
  return parts;
}

}  // namespace poolsim
