#include "sim/runtime/doubt_tally.hpp"

#include <algorithm>

namespace poolsim {

std::optional<TimeSummary> summary_of(const Histogram& times) {
  if (times.count() == 0) return std::nullopt;
  return {{times.mean(), times.percentile(50), times.percentile(95), times.percentile(99), times.max()}};
}

void DoubtTally::add(Spent spent, Seconds latency, bool completed, const ProfileErrors& errors) {
  constexpr Seconds rounding{1e-6};  // of a clock that may have run for years
  if (const Seconds rest = latency - spent.split.sum(); rest > rounding)
    spent.add({.split = {.waits = rest}, .range = range_about(rest, WorkKind::concurrent, errors)});
  Ends& ends = completed ? completed_ : failed_;
  ends.low.add(std::min(spent.range.low, latency));
  ends.high.add(std::max(spent.range.high, latency));
  if (completed) spent_.add(spent);
}

void DoubtTally::add_unmeasured(const UnmeasuredAmounts& seconds, Seconds of) {
  unmeasured_.add(seconds);
  marked_ += of;
}

std::optional<SummaryRange> DoubtTally::Ends::summary() const {
  if (low.count() == 0) return std::nullopt;
  return SummaryRange{*summary_of(low), *summary_of(high)};
}

void DoubtTally::report(Times& times) const {
  times.latency_range = completed_.summary();
  times.failed_after_range = failed_.summary();
  if (marked_ > Seconds{}) times.unmeasured.add(unmeasured_, 1 / marked_.value);
  if (completed_.low.count() == 0) return;
  const auto count = static_cast<double>(completed_.low.count());
  times.split = spent_.split.times(1 / count);
  times.crowding = spent_.crowding / count;
}

}  // namespace poolsim
