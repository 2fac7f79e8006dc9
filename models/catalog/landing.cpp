#include "models/catalog/landing.hpp"

#include <algorithm>
#include <numeric>

namespace poolsim {
namespace {

std::array<std::size_t, distribution_count> fullest_first(const PerDistribution& rows) {
  std::array<std::size_t, distribution_count> order{};
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater{}, [&](std::size_t d) { return rows[d]; });
  return order;
}

}  // namespace

Landing fit_landing(const PerDistribution& modelled, const PerDistribution& measured, Key function) {
  Landing landing{.function = function.bits(), .rows = total(measured)};
  const auto ours = fullest_first(modelled);
  const auto real = fullest_first(measured);
  for (std::size_t rank = 0; rank < distribution_count; ++rank) {
    const std::size_t d = real[rank];
    const double expected = modelled[ours[rank]] / total(modelled);
    const double seen = measured[d] / landing.rows;
    landing.ours[d] = ours[rank];
    landing.weight[d] = expected > 0 ? seen / expected : 1;
    landing.unexplained[d] = expected > 0 ? 0 : seen;
  }
  return landing;
}

PerDistribution corrected(const PerDistribution& placed, const Landing& landing) {
  const double rows = total(placed);
  PerDistribution renumbered;
  PerDistribution weighed;
  for (std::size_t d = 0; d < distribution_count; ++d) {
    renumbered[d] = placed[landing.ours[d]];
    weighed[d] = renumbered[d] * landing.weight[d] + rows * landing.unexplained[d];
  }
  const bool in_one_place = std::ranges::count_if(placed, [](double part) { return part > 0; }) <= 1;
  if (total(weighed) <= 0 || in_one_place) return renumbered;
  return scaled(weighed, rows / total(weighed));
}

}  // namespace poolsim
