#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "models/core/units.hpp"

namespace poolsim {

// Durations in bounded memory. Ranks are exact up to `exact_samples`, and within 0.5 % beyond.
class Histogram {
 public:
  static constexpr std::int64_t exact_samples = 2048;

  void add(Seconds sample);
  std::int64_t count() const { return count_; }

  // These need at least one sample.
  Seconds mean() const;
  Seconds max() const { return max_; }
  Seconds at_rank(std::int64_t rank) const;  // 1 is the shortest
  Seconds percentile(int percent) const;
  std::int64_t count_up_to(Seconds limit) const;

 private:
  std::int64_t count_ = 0;
  Seconds sum_, min_, max_;
  std::vector<Seconds> samples_;         // while they are few
  std::map<int, std::int64_t> buckets_;  // afterwards
};

// The smallest rank with at least `percent` of `count` samples at or below it.
constexpr std::int64_t nearest_rank(int percent, std::int64_t count) {
  return (percent * count + 99) / 100;
}

}  // namespace poolsim
