#include "sim/advisor/score.hpp"

#include <numeric>

#include "sim/trials/statistics.hpp"

namespace poolsim::advisor {
namespace {

constexpr double tie_share = trials::tie_pct / 100;

double sum_of(const std::vector<double>& figures) {
  return std::accumulate(figures.begin(), figures.end(), 0.0);
}

}  // namespace

double Score::total() const {
  return sum_of(seconds);
}

bool harms(const Score& score, const Score& given) {
  if (!score.is_valid) return true;
  for (std::size_t f = 0; f < score.faults.size(); ++f) {
    // Where some work is lost anyway, as to a pause, its share moves a little with every design.
    if (score.faults[f] > given.faults[f] * (1 + tie_share)) return true;
  }
  return false;
}

bool mends(const Score& score, const Score& other) {
  return sum_of(score.faults) < sum_of(other.faults) - tie_share;
}

bool gains(const Score& score, const Score& other, double least) {
  if (mends(score, other) || mends(other, score)) return mends(score, other);
  if (score.total() >= other.total() * (1 - least)) return false;
  for (std::size_t c = 0; c < score.seconds.size(); ++c) {
    if (score.seconds[c] < other.seconds[c] * (1 - tie_share)) return true;
  }
  return false;
}

bool is_ahead(const Score& score, const Score& other) {
  return mends(score, other) || (!mends(other, score) && score.total() < other.total());
}

}  // namespace poolsim::advisor
