#include "models/storage/segment_filter.hpp"

#include <algorithm>
#include <cmath>

#include "models/storage/slices.hpp"

namespace poolsim {
namespace {

// How many of the slices of a run that covers `whole` lie before a place in the order.
double slice_at(const GroupRun& run, Stretch whole, double place) {
  return std::clamp((place - whole.from) / (whole.to - whole.from), 0.0, 1.0) *
         static_cast<double>(run.slices);
}

}  // namespace

SegmentFilter::SegmentFilter(const ValueOrder& order, Stretches wanted)
    : order_(order), wanted_(std::move(wanted)) {
  for (const Stretch& stretch : wanted_) {
    // Any group may hold NULLs.
    everything_ = everything_ || (stretch.from <= 0 && stretch.to >= 1) ||
                  stretch.from < order.values().nulls - share_rounding;
    if (const TickSpan ticks = order.ticks_in(stretch); !ticks.empty()) ticks_.push_back(ticks);
  }
}

SegmentFilter::Verdict SegmentFilter::of(TickSpan range) const {
  if (everything_) return Verdict::all;
  const auto first = std::ranges::lower_bound(ticks_, range.low, {}, &TickSpan::high);
  if (first == ticks_.end() || first->low > range.high) return Verdict::none;
  return first->low <= range.low && range.high <= first->high ? Verdict::all : Verdict::some;
}

std::int64_t SegmentFilter::groups_read(const GroupRun& run) const {
  const Verdict verdict = of(run.range);
  if (verdict != Verdict::some || run.slices == 1) return verdict == Verdict::none ? 0 : run.count;
  const Stretch whole = order_.stretch_of(run.range);
  if (whole.to <= whole.from) return run.count;
  double hit = 0;
  double next = 0;
  for (auto s = std::ranges::upper_bound(wanted_, whole.from, {}, &Stretch::to);
       s != wanted_.end() && s->from < whole.to; ++s) {
    const double margin = std::min(share_rounding, (s->to - s->from) / 4);
    const double first = std::max(next, std::floor(slice_at(run, whole, s->from + margin)));
    next = std::max(first, std::ceil(slice_at(run, whole, s->to - margin)));
    hit += next - first;
  }
  return groups_in_slices(run, std::llround(hit));
}

TickSpan SegmentFilter::ticks_read(const GroupRun& run) const {
  if (of(run.range) != Verdict::some || run.slices == 1) return run.range;
  const Stretch whole = order_.stretch_of(run.range);
  if (whole.to <= whole.from) return run.range;
  const auto slices = static_cast<double>(run.slices);
  return order_.part(run.range,
                     {std::floor(slice_at(run, whole, wanted_.front().from + share_rounding)) / slices,
                      std::ceil(slice_at(run, whole, wanted_.back().to - share_rounding)) / slices});
}

}  // namespace poolsim
