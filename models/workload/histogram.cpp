#include "models/workload/histogram.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace poolsim {
namespace {

// Bucket i holds (growth^(i-1), growth^i]. Its harmonic middle is within (growth - 1) / (growth + 1) of both
// ends.
constexpr double growth = 1.01;
constexpr int zero_bucket = std::numeric_limits<int>::min();

int bucket_of(Seconds sample) {
  if (sample.value <= 0) return zero_bucket;
  return static_cast<int>(std::ceil(std::log(sample.value) / std::log(growth)));
}

Seconds middle_of(int bucket) {
  return {bucket == zero_bucket ? 0 : 2 * std::pow(growth, bucket) / (growth + 1)};
}

}  // namespace

void Histogram::add(Seconds sample) {
  min_ = count_ == 0 ? sample : std::min(min_, sample);
  max_ = std::max(max_, sample);
  sum_ += sample;
  if (++count_ <= exact_samples) {
    samples_.push_back(sample);
    return;
  }
  for (const Seconds earlier : std::exchange(samples_, {})) ++buckets_[bucket_of(earlier)];
  ++buckets_[bucket_of(sample)];
}

Seconds Histogram::mean() const {
  return std::clamp(sum_ / static_cast<double>(count_), min_, max_);  // the sum is rounded
}

Seconds Histogram::at_rank(std::int64_t rank) const {
  if (rank >= count_) return max_;
  if (count_ <= exact_samples) {
    std::vector<Seconds> ordered = samples_;
    const auto wanted = ordered.begin() + (rank - 1);
    std::nth_element(ordered.begin(), wanted, ordered.end());
    return *wanted;
  }
  auto bucket = buckets_.begin();
  for (std::int64_t seen = bucket->second; seen < rank; seen += bucket->second) ++bucket;
  return std::clamp(middle_of(bucket->first), min_, max_);
}

std::int64_t Histogram::count_up_to(Seconds limit) const {
  if (limit >= max_) return count_;
  std::int64_t count = std::ranges::count_if(samples_, [&](Seconds sample) { return sample <= limit; });
  for (auto bucket = buckets_.begin(); bucket != buckets_.end() && middle_of(bucket->first) <= limit;
       ++bucket)
    count += bucket->second;
  return count;
}

Seconds Histogram::percentile(int percent) const {
  return at_rank(nearest_rank(percent, count_));
}

}  // namespace poolsim
