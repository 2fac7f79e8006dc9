#include "models/catalog/values.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace poolsim {
namespace {

double share_of_one(const Band& band) {
  return band.distinct > 0 ? band.share / band.distinct : 0;
}

// The bands that replace `band` once `tick` stands alone.
std::vector<Band> split_at(const Band& band, double tick) {
  const double keys = std::min(1.0, band.distinct);
  const Band point{tick, tick, share_of_one(band) * keys, keys};
  if (band.distinct <= keys) return {point};
  const Band rest{band.low, band.high - 1, band.share - point.share, band.distinct - keys};
  std::vector<Band> parts;
  if (tick > band.low) parts.push_back(rest.part(band.low, tick - 1));
  parts.push_back(point);
  if (tick < band.high) {
    const Band above = rest.part(tick, rest.high);
    parts.push_back({tick + 1, band.high, above.share, above.distinct});
  }
  return parts;
}

// A value that a query names is taken to be an ordinary one, so it comes from the light end.
Band take_last_value(std::vector<Band>& bands) {
  Band& last = bands.back();
  const double keys = std::min(1.0, last.distinct);
  const Band taken{0, 0, share_of_one(last) * keys, keys};
  last = {last.low, last.high - 1, last.share - taken.share, last.distinct - keys};
  if (last.distinct <= 0 || last.high < last.low) bands.pop_back();
  return taken;
}

}  // namespace

double Band::tick_of_key(double index) const {
  return std::min(high, low + std::floor(index * (width() / std::max(1.0, distinct)) + 1e-6));
}

Band Band::part(double from, double to) const {
  const double fraction = (to - from + 1) / width();
  return {from, to, share * fraction, distinct * fraction};
}

double Values::total_share() const {
  double sum = nulls;
  for (const Band& band : bands) sum += band.share;
  return sum;
}

double Values::distinct() const {
  double sum = 0;
  for (const Band& band : bands) sum += band.distinct;
  return sum;
}

double Values::distinct_among(double rows) const {
  double sum = 0;
  for (const Band& band : bands) sum += std::min(band.distinct, rows * band.share);
  return sum;
}

std::optional<Value> Values::value_at(double tick) const {
  if (axis.kind != Axis::Kind::text)
    return tick >= first_unnamed ? std::nullopt : std::optional(axis.value_at(tick));
  const auto name = names.find(tick);
  return name == names.end() ? std::nullopt : std::optional<Value>(name->second);
}

std::optional<Value> Values::quantile(double fraction) const {
  double left = fraction - nulls;
  if (left < 0 || bands.empty()) return Value{};
  for (const Band& band : bands) {
    if (left < band.share) return value_at(band.tick_of_key(std::floor(left / band.share * band.distinct)));
    left -= band.share;
  }
  const auto all = extent();
  return all ? value_at(all->high) : Value{};
}

const Band* Values::band_at(double tick) const {
  const auto band = std::ranges::lower_bound(bands, tick, {}, &Band::high);
  return band != bands.end() && band->low <= tick ? &*band : nullptr;
}

const Band* Values::heaviest() const {
  const auto weight = [](const Band& band) { return band.share / std::max(1.0, band.distinct); };
  const auto band = std::ranges::max_element(bands, {}, weight);
  return band == bands.end() ? nullptr : &*band;
}

std::optional<Band> Values::extent() const {
  const auto occurs = [](const Band& band) { return band.share > 0; };
  const auto first = std::ranges::find_if(bands, occurs);
  if (first == bands.end()) return std::nullopt;
  return Band{first->low, std::find_if(bands.rbegin(), bands.rend(), occurs)->high, total_share() - nulls,
              distinct()};
}

double Values::normalise() {
  const double sum = total_share();
  if (sum <= 0) return 0;
  nulls /= sum;
  for (Band& band : bands) band.share /= sum;
  return sum;
}

bool Values::single_out(const Value& value) {
  const auto tick = axis.tick_of(value);
  if (!tick || *tick != std::floor(*tick)) return false;
  if (const Band* around = band_at(*tick)) {
    if (around->is_unnamed()) names.emplace(*tick, to_string(value));
    if (around->is_point()) return true;
    const std::vector<Band> parts = split_at(*around, *tick);
    const auto place = bands.erase(bands.begin() + (around - bands.data()));
    bands.insert(place, parts.begin(), parts.end());
    return true;
  }
  if (!has_unnamed() || *tick >= first_unnamed) return false;
  Band point = take_last_value(bands);
  point.low = point.high = *tick;
  bands.insert(std::ranges::lower_bound(bands, *tick, {}, &Band::low), point);
  if (axis.kind == Axis::Kind::text) names.emplace(*tick, to_string(value));
  return true;
}

Values constant_values(const Value& value, const Axis& axis) {
  if (is_null(value)) return {.axis = axis, .nulls = 1};
  Values values = unnamed_values(1, axis);
  if (const auto tick = axis.tick_of(value); tick && axis.kind == Axis::Kind::text && *tick >= first_unnamed)
    values.bands.front().low = values.bands.front().high = *tick;
  values.single_out(value);
  return values;
}

Values unnamed_values(double distinct, const Axis& axis) {
  const double keys = std::clamp(distinct, 1.0, first_unnamed / 2);
  return {.axis = axis, .bands = {{first_unnamed, first_unnamed + std::ceil(keys) - 1, 1, keys}}};
}

Values without_names(const Values& values, const Axis& axis) {
  Values result{.axis = axis, .nulls = values.nulls, .landing = values.landing};
  double next = first_unnamed;
  for (const Band& band : values.bands) {
    if (band.distinct <= 0) continue;
    const double width = std::ceil(band.distinct);
    result.bands.push_back({next, next + width - 1, band.share, band.distinct});
    next += width;
  }
  return result;
}

ValuesPtr without_nulls(const ValuesPtr& values) {
  if (values->nulls <= 0) return values;
  Values filled = *values;
  filled.nulls = 0;
  return std::make_shared<const Values>(filled.normalise() > 0 ? std::move(filled)
                                                               : unnamed_values(1, values->axis));
}

ValuesPtr with_landing(const ValuesPtr& values, std::shared_ptr<const Landing> landing) {
  Values tied = *values;
  tied.landing = std::move(landing);
  return std::make_shared<const Values>(std::move(tied));
}

std::optional<Values> on_axis(const Values& values, const Axis& axis) {
  if (values.axis == axis) return values;
  Values result{.axis = axis, .nulls = values.nulls, .numbered = values.numbered, .landing = values.landing};
  for (Band band : values.bands) {
    if (!band.is_unnamed()) {
      if (axis.kind == Axis::Kind::text && !band.is_point()) return std::nullopt;
      const auto moved = [&](double tick) -> std::optional<double> {
        if (values.axis.holds_dates() && axis.holds_dates()) return tick * values.axis.step / axis.step;
        const auto value = values.value_at(tick);
        return value ? axis.tick_of(*value) : std::nullopt;
      };
      const auto low = moved(band.low);
      const auto high = moved(band.high);
      if (!low || !high) return std::nullopt;
      if (axis.kind == Axis::Kind::text) result.names.emplace(*low, to_string(*values.value_at(band.low)));
      band.low = std::floor(*low);
      band.high = std::floor(*high);
      band.distinct = std::min(band.distinct, band.width());
    }
    result.bands.push_back(band);
  }
  result.bands = merge_bands(std::move(result.bands));
  return result;
}

std::vector<Band> merge_bands(std::vector<Band> bands) {
  std::ranges::stable_sort(bands, {}, &Band::low);
  const auto overlaps = [](const Band& a, const Band& b) { return b.low <= a.high; };
  if (std::ranges::adjacent_find(bands, overlaps) == bands.end()) return bands;
  std::vector<double> edges;
  for (const Band& band : bands) edges.insert(edges.end(), {band.low, band.high + 1});
  std::ranges::sort(edges);
  edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
  std::vector<std::optional<Band>> pieces(edges.size() - 1);
  for (const Band& band : bands) {
    auto i = static_cast<std::size_t>(std::ranges::lower_bound(edges, band.low) - edges.begin());
    for (; edges[i] <= band.high; ++i) {
      const Band part = band.part(edges[i], edges[i + 1] - 1);
      const Band sum = pieces[i].value_or(Band{});
      pieces[i] = {part.low, part.high, sum.share + part.share, std::max(sum.distinct, part.distinct)};
    }
  }
  bands.clear();
  for (const auto& piece : pieces) {
    if (piece) bands.push_back(*piece);
  }
  return bands;
}

Values mixture(const std::vector<Ingredient>& ingredients, const DataType& type) {
  Values result{.axis = axis_of(type)};
  for (const Ingredient& ingredient : ingredients) {
    if (is_integer(type) && ingredient.values->axis == yyyymmdd_axis) result.axis = yyyymmdd_axis;
  }
  for (const Ingredient& ingredient : ingredients) {
    if (ingredient.weight <= 0) continue;
    auto moved = on_axis(*ingredient.values, result.axis);
    if (!moved) moved = without_names(*ingredient.values, result.axis);
    result.nulls += ingredient.weight * moved->nulls;
    result.numbered = result.numbered || moved->numbered;
    if (!result.landing) result.landing = moved->landing;
    result.names.merge(moved->names);
    for (Band band : moved->bands) {
      band.share *= ingredient.weight;
      result.bands.push_back(band);
    }
  }
  result.bands = merge_bands(std::move(result.bands));
  result.normalise();
  return result;
}

Values within(const Values& values, const Stretches& stretches) {
  Values result{
      .axis = values.axis, .names = values.names, .numbered = values.numbered, .landing = values.landing};
  for (const Stretch& stretch : stretches) {
    result.nulls += std::max(0.0, std::min(stretch.to, values.nulls) - stretch.from);
    double start = values.nulls;
    for (const Band& band : values.bands) {
      const double from = std::max(stretch.from, start);
      const double to = std::min(stretch.to, start + band.share);
      // Rounding leaves slivers where a stretch ends at the edge of a band or a tick.
      constexpr double sliver = 1e-6;
      if (to - from > sliver * std::min(band.share, stretch.to - stretch.from)) {
        const double ticks_per_share = band.width() / band.share;
        const double low =
            std::min(band.high, band.low + std::floor((from - start) * ticks_per_share + sliver));
        const double high = band.low + std::ceil((to - start) * ticks_per_share - sliver) - 1;
        Band part = band.part(low, std::clamp(high, low, band.high));
        part.share = to - from;
        result.bands.push_back(part);
      }
      start += band.share;
      if (start >= stretch.to) break;
    }
  }
  result.bands = merge_bands(std::move(result.bands));
  return result;
}

std::vector<double> shares_before(const Values& values, const std::vector<double>& ticks) {
  std::vector<double> shares;
  shares.reserve(ticks.size());
  double passed = values.nulls;
  auto band = values.bands.begin();
  for (const double tick : ticks) {
    for (; band != values.bands.end() && band->high < tick; ++band) passed += band->share;
    const bool inside = band != values.bands.end() && band->low < tick;
    shares.push_back(passed + (inside ? band->part(band->low, tick - 1).share : 0));
  }
  return shares;
}

// A value occurs with chance min(1, draws x its share); water-filling finds the draws that give `distinct`.
std::vector<double> presence(const Values& values, double distinct) {
  std::vector<double> chances(values.bands.size(), 1.0);
  if (distinct >= values.distinct()) return chances;
  std::vector<std::size_t> order(chances.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater{},
                           [&](std::size_t i) { return share_of_one(values.bands[i]); });
  double share_left = values.total_share() - values.nulls;
  for (const std::size_t i : order) {
    const Band& band = values.bands[i];
    chances[i] = share_left > 0 ? std::clamp(distinct / share_left * share_of_one(band), 0.0, 1.0) : 0;
    distinct -= chances[i] * band.distinct;
    share_left -= band.share;
  }
  return chances;
}

Values present_only(const Values& values, double distinct) {
  Values result = values;
  const std::vector<double> chances = presence(values, distinct);
  for (std::size_t i = 0; i < chances.size(); ++i) result.bands[i].distinct *= chances[i];
  return result;
}

}  // namespace poolsim
