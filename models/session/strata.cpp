#include "models/session/strata.hpp"

#include <algorithm>
#include <cmath>

namespace poolsim {
namespace {

// Assumed: a heavy value holds this share of the rows, and twice that of the mean value.
constexpr double least_heavy_share = 0.01;
// Assumed: up to so many rows, a query's time is all fixed costs.
constexpr double negligible_rows = 64;
constexpr double rank_classes = 16, least_rank_share = 0x1p-12;

}  // namespace

Key with_weight_class(Key key, const Values& values, double rows, double tick) {
  const Band* band = values.band_at(tick);
  const double share = band != nullptr ? band->share / std::max(1.0, band->distinct) : 0;
  if (share <= 0) return key.with("absent");
  if (share >= least_heavy_share && share * values.distinct() > 2) return key.with("heavy").with_number(tick);
  return key.with_number(std::floor(std::log2(std::max(negligible_rows, share * rows))));
}

Key with_rank_class(Key key, const Values& values, double tick) {
  const double filled = values.total_share() - values.nulls;
  const std::vector<double> edges = shares_before(values, {tick, tick + 1});
  // Whether a range includes such a value matters as much as where it ends.
  if (edges[1] - edges[0] >= filled / rank_classes) return key.with("wide").with_number(tick);
  const double before = (edges[0] - values.nulls) / filled;
  const double from_end = std::clamp(std::min(before, 1 - before), least_rank_share, 1 / rank_classes);
  return key.with_number(std::floor(before * rank_classes)).with_number(std::floor(std::log2(from_end)));
}

Key with_value(Key key, const std::optional<Value>& value) {
  if (!value) return key.with("unknown");
  key = key.with(value->index());
  if (const auto* text = std::get_if<std::string>(&*value)) return key.with(*text);
  if (const auto* at = std::get_if<Instant>(&*value)) return key.with_number(at->seconds);
  return is_null(*value) ? key : key.with_number(std::get<double>(*value));
}

}  // namespace poolsim
