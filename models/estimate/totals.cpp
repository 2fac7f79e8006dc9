#include "models/estimate/totals.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "models/catalog/domain.hpp"
#include "models/estimate/compute.hpp"

namespace poolsim {
namespace {

struct Moments {
  double mean = 0, variance = 0;
};

std::optional<Moments> moments_of(const Values& values) {
  if (values.axis.kind != Axis::Kind::number || values.has_unnamed() || values.nulls >= 1 ||
      values.bands.empty())
    return std::nullopt;
  double mean = 0, square = 0;
  for (const Band& band : values.bands) {
    const double middle = (band.low + band.high) / 2 * values.axis.step;
    const double spread = (band.width() * band.width() - 1) / 12 * values.axis.step * values.axis.step;
    mean += band.share / (1 - values.nulls) * middle;
    square += band.share / (1 - values.nulls) * (middle * middle + spread);
  }
  return Moments{mean, std::max(0.0, square - mean * mean)};
}

// A normal distribution, by the central limit theorem, in bands of half a deviation out to five.
Values bell(Moments moments, double least, const Axis& axis) {
  constexpr int reach = 10;
  const auto below = [](int step) { return std::erfc(-step / 2.0 / std::numbers::sqrt2) / 2; };
  const auto tick = [&](int step) {
    const double value = std::max(least, moments.mean + std::sqrt(moments.variance) * step / 2);
    return std::round(axis.tick_of(value).value_or(0));
  };
  Values values{.axis = axis};
  for (int step = -reach; step < reach; ++step) {
    const double high = std::max(tick(step), tick(step + 1) - 1);
    values.bands.push_back({tick(step), high, below(step + 1) - below(step), high - tick(step) + 1});
  }
  values.bands = merge_bands(std::move(values.bands));
  values.normalise();
  return values;
}

// One row and a Poisson number of further ones. Few further rows are far from normal: duplicates are rare.
Values small_counts(double further, const Axis& axis) {
  Values values{.axis = axis};
  double chance = std::exp(-further);
  for (int count = 1; count <= further + 1 || chance > 1e-9; ++count) {
    const double tick = axis.tick_of(static_cast<double>(count)).value_or(count);
    values.bands.push_back({tick, tick, chance, 1});
    chance *= further / count;
  }
  values.normalise();
  return values;
}

// Every group has a first row; the other rows count on from 2.
Values ranks(double rows_a_group) {
  const double last = std::clamp(std::ceil(rows_a_group), 2.0, first_unnamed / 2);
  return {.bands = {{1, 1, 1 / rows_a_group, 1}, {2, last, 1 - 1 / rows_a_group, last - 1}}};
}

bool picks_a_row(const AggregateCall& call) {
  return call.function == "min" || call.function == "max";
}

// The greatest of n draws lies 1 / (n + 1) from the top on average.
Values extremes(const Values& values, bool greatest, double draws) {
  const double reach = std::max(1e-12, (1 - values.nulls) * 2 / (draws + 1));
  Values result =
      within(values, {greatest ? Stretch{1 - reach, 1} : Stretch{values.nulls, values.nulls + reach}});
  return values.axis.kind != Axis::Kind::text && !values.has_unnamed() && result.normalise() > 0 ? result
                                                                                                 : values;
}

// A single group has a single extreme: the same one that a variable would get (typical_row.hpp).
Values outermost(Values values, bool greatest) {
  const auto all = values.extent();
  if (!all || values.axis.kind == Axis::Kind::text || values.has_unnamed()) return values;
  const double tick = greatest ? all->high : all->low;
  values.bands = {{tick, tick, 1, 1}};
  values.nulls = 0;
  return values;
}

std::optional<Values> known_values(const AggregateCall& call, const std::optional<ColumnEstimate>& argument,
                                   const Axis& axis, double size, double size_variance) {
  const std::string& f = call.function;
  if (f == "row_number" || f == "rank" || f == "dense_rank") return ranks(size);
  if (f == "grouping") return range_of(axis, 0, 1);
  const double filled = argument ? 1 - argument->values->nulls : 1;
  constexpr double nearly_normal = 16;  // a Poisson mean whose skewness is 1/4
  if (f == "count" && filled >= 1 && size_variance > 0 && size_variance < nearly_normal)
    return small_counts(size_variance, axis);
  if (f == "count") return bell({size * filled, size_variance * filled}, filled < 1 ? 0 : 1, axis);
  if (!argument) return std::nullopt;
  if (picks_a_row(call)) return extremes(*argument->values, f == "max", size);
  if (f == "lag" || f == "lead" || f == "first_value" || f == "last_value") {
    return *argument->values;
  }
  const auto each = moments_of(*argument->values);
  if (!each || axis.kind != Axis::Kind::number) return std::nullopt;
  if (f == "ntile" && each->mean >= 1) return range_of(axis, 1, std::round(each->mean));
  const double least = argument->values->bands.front().low >= 0 ? 0 : -most_rows;
  if (f == "avg") return bell({each->mean, each->variance / size}, least, axis);
  if (f != "sum") return std::nullopt;
  return bell({size * filled * each->mean, size * each->variance + size_variance * each->mean * each->mean},
              least, axis);
}

// Groups of each size are worked out apart, and mixed.
std::optional<Values> over_all_sizes(const AggregateCall& call, const std::optional<ColumnEstimate>& argument,
                                     const DataType& type, double rows, const Spread& spread, CallKind kind) {
  std::vector<Ingredient> ingredients;
  for (const Cells& groups : spread) {
    const double size = groups.count > 0 ? std::max(1.0, rows * groups.share / groups.count) : 1;
    // Assumed: a group has one row, and a Poisson number of further ones.
    auto values = known_values(call, argument, axis_of(type), size, count_of(spread) > 1 ? size - 1 : 0);
    if (!values || spread.size() == 1) return values;
    ingredients.push_back({groups.count * (kind == CallKind::window ? size : 1),
                           std::make_shared<const Values>(std::move(*values))});
  }
  return mixture(ingredients, type);
}

}  // namespace

ColumnEstimate estimate_call(const Relation& input, const AggregateCall& call, const DataType& type,
                             const Spread& spread, CallKind kind) {
  const double groups = count_of(spread);
  const double size = groups > 0 ? std::max(1.0, input.rows / groups) : 1;
  std::optional<ColumnEstimate> argument;
  if (call.argument) argument.emplace(estimate_expr(input, *call.argument));
  const Axis axis = axis_of(type);
  Values values =
      over_all_sizes(call, argument, type, input.rows, spread, kind).value_or(unnamed_values(groups, axis));
  if (groups <= 1 && argument && picks_a_row(call))
    values = outermost(*argument->values, call.function == "max");
  // Totals of no rows at all.
  if (groups >= 1 && call.function == "count" && input.rows < 0.5) values = constant_values(0.0, axis);
  if (groups >= 1 && call.function != "count" && input.rows <= 0) values = constant_values({}, axis);
  const double distinct = values.distinct();
  return {.type = type,
          .values = std::make_shared<const Values>(std::move(values)),
          .distinct = distinct,
          .bytes = argument && is_variable_length(type) ? argument->bytes : declared_bytes(type),
          .picked_from = picks_a_row(call) ? size : 0};
}

}  // namespace poolsim
