#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace poolsim {

// Documented: every pool has 60 distributions, whatever its level.
inline constexpr std::size_t distribution_count = 60;

using PerDistribution = std::array<double, distribution_count>;
using RowsPerDistribution = std::array<std::int64_t, distribution_count>;

PerDistribution filled(double value);
PerDistribution scaled(PerDistribution amounts, double factor);
void add_to(PerDistribution& sum, const PerDistribution& amounts, double times = 1);
PerDistribution plus(PerDistribution a, const PerDistribution& b);
PerDistribution as_amounts(const RowsPerDistribution& rows);
double total(const PerDistribution& amounts);
double largest(const PerDistribution& amounts);

// 1 when even or empty, 60 when one distribution holds everything.
double max_over_mean(const PerDistribution& amounts);

// The service's measure: 100 (max - min) / max; 0 when empty.
double skew_pct(const PerDistribution& amounts);

// Whole numbers in proportion to `weights` that sum to `rows` exactly (largest remainder).
std::vector<std::int64_t> apportion(std::int64_t rows, std::span<const double> weights);

}  // namespace poolsim
