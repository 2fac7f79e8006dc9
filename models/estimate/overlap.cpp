#include "models/estimate/overlap.hpp"

#include <algorithm>

#include "models/catalog/landing.hpp"

namespace poolsim {
namespace {

bool has_named_range(const Values& values) {
  return std::ranges::any_of(values.bands,
                             [](const Band& band) { return !band.is_unnamed() && band.distinct > 1; });
}

// A value that one side names is taken to be among the other side's unnamed ones.
void lend_names(const Values& from, Values& to) {
  for (const Band& band : from.bands) {
    if (band.is_unnamed() || !to.has_unnamed()) break;
    if (const auto value = from.value_at(band.low); value && band.share > 0) to.single_out(*value);
  }
}

void find_parts(ValueOverlap& overlap) {
  const std::vector<Band>& left = overlap.left.bands;
  const std::vector<Band>& right = overlap.right.bands;
  std::vector<double> left_used(left.size()), right_used(right.size());
  for (std::size_t l = 0, r = 0; l < left.size() && r < right.size();
       ++(left[l].high <= right[r].high ? l : r)) {
    const double low = std::max(left[l].low, right[r].low);
    const double high = std::min(left[l].high, right[r].high);
    if (low > high) continue;
    // Of two sets of values in one range, the smaller is taken to lie within the larger.
    const auto keys_of = [&](const Band& band) {
      return low == high ? std::min(1.0, band.distinct) : band.part(low, high).distinct;
    };
    const double keys = std::min({keys_of(left[l]), keys_of(right[r]), left[l].distinct - left_used[l],
                                  right[r].distinct - right_used[r]});
    if (keys <= 0) continue;
    left_used[l] += keys;
    right_used[r] += keys;
    overlap.parts.push_back({low, high, keys, l, r});
  }
}

}  // namespace

Values ValueOverlap::pairs() const {
  Values values{.axis = left.axis, .names = left.names, .numbered = left.numbered && right.numbered};
  // The side with more rows decides where the pairs lie.
  const bool by_left = left.landing && (!right.landing || left.landing->rows >= right.landing->rows);
  values.landing = by_left ? left.landing : right.landing;
  values.bands.reserve(parts.size());
  for (const Part& part : parts) {
    const Band& a = left.bands[part.left];
    const Band& b = right.bands[part.right];
    values.bands.push_back(
        {part.low, part.high, part.keys * (a.share / a.distinct) * (b.share / b.distinct), part.keys});
  }
  return values;
}

ValueOverlap overlap_of(const Values& left, const Values& right) {
  // Days are the coarser scale, and plain numbers can be read as yyyymmdd but not the reverse.
  const bool use_right =
      right.axis.holds_dates() && (!left.axis.holds_dates() || right.axis.step < left.axis.step);
  const Axis axis = use_right ? right.axis : left.axis;
  auto a = on_axis(left, axis);
  auto b = on_axis(right, axis);
  if (a && b && !(a->has_unnamed() && has_named_range(*b)) && !(b->has_unnamed() && has_named_range(*a))) {
    ValueOverlap overlap{std::move(*a), std::move(*b)};
    lend_names(overlap.left, overlap.right);
    lend_names(overlap.right, overlap.left);
    find_parts(overlap);
    // A range that was only assumed is no evidence that nothing matches.
    if (!overlap.parts.empty() || left.numbered == right.numbered) return overlap;
  }
  ValueOverlap overlap{without_names(left, axis), without_names(right, axis)};
  find_parts(overlap);
  return overlap;
}

}  // namespace poolsim
