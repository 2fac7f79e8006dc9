#include "models/session/result_cache.hpp"

#include <cmath>

namespace poolsim {

const ResultCache::Result* ResultCache::find(std::uint64_t query, std::uint64_t source, Instant now) {
  sweep(now);
  Result* result = results_.find(query);
  if (result == nullptr) return nullptr;
  result->used = now;
  return result->source == source ? result : nullptr;
}

bool ResultCache::store(std::uint64_t query, const Result& result) {
  sweep(result.used);
  Result& place = results_[query];
  bytes_ += result.bytes - place.bytes;
  place = result;
  while (bytes_ > capacity) evict();
  if (size() <= most_results) return true;
  evict();
  return false;
}

// Assumed: sweeps fall on every second midnight, and take what was not used since the one before.
void ResultCache::sweep(Instant now) {
  const Instant last_but_one = Instant{} + (std::floor((now - Instant{}) / sweep_every) - 1) * sweep_every;
  while (size() > 0 && results_.oldest().used < last_but_one) evict();
}

void ResultCache::evict() {
  bytes_ = bytes_ - results_.oldest().bytes;
  results_.drop_oldest();
}

}  // namespace poolsim
