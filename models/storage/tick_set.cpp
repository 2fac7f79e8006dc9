#include "models/storage/tick_set.hpp"

#include <algorithm>

namespace poolsim {
namespace {

template <class Visit>
void for_parts_in(const Values& values, const TickSet& ticks, const Visit& visit) {
  for (const TickSpan& span : ticks.spans) {
    for (auto band = std::ranges::lower_bound(values.bands, span.low, {}, &Band::high);
         band != values.bands.end() && band->low <= span.high; ++band)
      visit(band->part(std::max(band->low, span.low), std::min(band->high, span.high)));
  }
}

}  // namespace

TickSet TickSet::complement() const {
  constexpr double end = std::numeric_limits<double>::infinity();
  TickSet rest{!nulls};
  double next = -end;
  for (const TickSpan& span : spans) {
    if (span.low > next) rest.spans.push_back({next, span.low - 1});
    next = span.high + 1;
  }
  if (next < end) rest.spans.push_back({next, end});
  return rest;
}

bool TickSet::covers(const TickSet& other) const {
  return (nulls || !other.nulls) && std::ranges::all_of(other.spans, [&](const TickSpan& inner) {
           const auto outer = std::ranges::lower_bound(spans, inner.high, {}, &TickSpan::high);
           return outer != spans.end() && outer->low <= inner.low;
         });
}

TickSet ticks_held(const Values& values) {
  TickSet ticks{values.nulls > 0};
  for (const Band& band : values.bands) {
    if (band.share <= 0) continue;
    if (ticks.spans.empty() || ticks.spans.back().high + 1 < band.low) ticks.spans.push_back({band.low});
    ticks.spans.back().high = band.high;
  }
  return ticks;
}

Values only(const Values& values, const TickSet& ticks) {
  Values kept{.axis = values.axis, .nulls = ticks.nulls ? values.nulls : 0};
  for_parts_in(values, ticks, [&](const Band& part) { kept.bands.push_back(part); });
  return kept;
}

double share_in(const Values& values, const TickSet& ticks) {
  double share = ticks.nulls ? values.nulls : 0;
  for_parts_in(values, ticks, [&](const Band& part) { share += part.share; });
  return share;
}

Values weighted_sum(const std::vector<Ingredient>& terms) {
  Values sum{.axis = terms.front().values->axis};
  double rounding = 0;
  for (const Ingredient& term : terms) {
    if (term.weight == 0) continue;
    if (term.weight < 0) rounding -= term.weight * 1e-11;
    sum.nulls += term.weight * term.values->nulls;
    for (const Band& band : term.values->bands)
      sum.bands.push_back({band.low, band.high, term.weight * band.share, band.distinct});
  }
  sum.bands = merge_bands(std::move(sum.bands));
  std::erase_if(sum.bands, [&](const Band& band) { return band.share <= rounding; });
  if (sum.nulls <= rounding) sum.nulls = 0;
  sum.normalise();
  return sum;
}

}  // namespace poolsim
