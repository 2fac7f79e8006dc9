#include "sim/runtime/folding.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <numeric>

namespace poolsim {
namespace {

// Assumed, and tested against the exact path. A queue at 90 % load multiplies an error in its work by ten, so
// what decides when a step ends must be alike to well under 1 %. Smaller jobs only compete, and their sum is
// kept.
constexpr double alike = 0.002, alike_if_smaller = 0.05;

std::uint64_t bit_of(std::size_t node) {
  return std::uint64_t{1} << node;
}

std::vector<double> largest_first(std::span<const double> amounts, std::size_t each) {
  std::vector<double> sorted(amounts.begin(), amounts.end());
  for (std::size_t first = 0; first < sorted.size() && each > 1; first += each)
    std::ranges::sort(std::span(sorted).subspan(first, each), std::greater<>());
  return sorted;
}

double sum_of_amounts(std::span<const double> amounts) {
  return std::accumulate(amounts.begin(), amounts.end(), 0.0);
}

}  // namespace

Folding::Folding(std::size_t nodes) : covers_(nodes), totals_(nodes), leaders_(nodes) {
  for (std::size_t node = 0; node < nodes; ++node) covers_[node] = (bit_of(nodes) - 1) & ~bit_of(node);
  std::iota(leaders_.begin(), leaders_.end(), 0);
}

std::vector<Folding::Parting> Folding::learn(std::span<const double> amounts) {
  const std::size_t each = amounts.size() / covers_.size();
  if (std::ranges::all_of(amounts, [](double amount) { return amount <= 0; })) return {};
  const std::vector<double> sorted = largest_first(amounts, each);
  const auto jobs_of = [&](std::size_t node) { return std::span(sorted).subspan(node * each, each); };
  const auto is_covered = [](double own, double other) { return own <= (1 + alike) * other; };
  std::vector<Parting> partings;
  for (std::size_t node = 0; node < covers_.size(); ++node) {
    totals_[node] += sum_of_amounts(jobs_of(node));
    for (std::uint64_t others = covers_[node]; others != 0; others &= others - 1) {
      const auto other = static_cast<std::size_t>(std::countr_zero(others));
      if (!std::ranges::equal(jobs_of(node), jobs_of(other), is_covered)) covers_[node] &= ~bit_of(other);
    }
    const std::size_t former = leaders_[node];
    if (former == node || (covers_[node] & bit_of(former)) != 0) continue;
    follow_or_lead(node);
    if (leaders_[node] == node) partings.push_back({node, former});
  }
  return partings;
}

void Folding::choose_leaders() {
  std::vector<std::size_t> busiest_first = leaders_;
  std::ranges::stable_sort(busiest_first, std::greater<>(), [&](std::size_t node) { return totals_[node]; });
  for (const std::size_t node : busiest_first) follow_or_lead(node);
}

// The leader with the least work is the most like it.
void Folding::follow_or_lead(std::size_t node) {
  std::size_t& leader = leaders_[node] = node;
  for (std::uint64_t others = covers_[node] & leading_; others != 0; others &= others - 1) {
    const auto other = static_cast<std::size_t>(std::countr_zero(others));
    if (leader == node || totals_[other] < totals_[leader]) leader = other;
  }
  if (leader == node) leading_ |= bit_of(node);
}

std::vector<FoldedJob> Folding::fold(std::span<const double> amounts) const {
  const std::size_t each = amounts.size() / covers_.size();
  const std::vector<double> sorted = largest_first(amounts, each);
  std::vector<double> stood_for(leaders_.size());
  for (std::size_t node = 0; node < leaders_.size(); ++node)
    stood_for[leaders_[node]] += sum_of_amounts(std::span(sorted).subspan(node * each, each));

  std::vector<FoldedJob> jobs;
  for (std::size_t node = 0; node < leaders_.size(); ++node) {
    if (stood_for[node] <= 0) continue;
    std::span<const double> left = std::span(sorted).subspan(node * each, each);
    const double most = left.front(), credit = stood_for[node] / sum_of_amounts(left);
    for (double width = alike * most; !left.empty() && left.front() > 0; width = alike_if_smaller * most) {
      const double least = left.front() - width;
      const auto end =
          std::ranges::find_if(left, [&](double amount) { return amount < least || amount <= 0; });
      const auto count = static_cast<std::size_t>(end - left.begin());
      jobs.push_back({node, sum_of_amounts(left.first(count)) / static_cast<double>(count),
                      static_cast<float>(count), static_cast<float>(credit * static_cast<double>(count))});
      left = left.subspan(count);
    }
  }
  return jobs;
}

}  // namespace poolsim
