#include "models/load/spans.hpp"

#include <algorithm>
#include <cmath>

#include "models/catalog/domain.hpp"

namespace poolsim {

std::optional<TickRange> span_of(const Values& values) {
  // Assumed, as the catalog does: 1901 to 2199.
  constexpr Instant earliest{-25'202 * one_day.value}, latest{84'006 * one_day.value};
  const auto counts = [&](const Band& band) {
    return band.share > 0 &&
           (!values.axis.holds_dates() || !band.is_point() ||
            (values.axis.date_at(band.low) >= earliest && values.axis.date_at(band.low) < latest));
  };
  const auto first = std::ranges::find_if(values.bands, counts);
  if (first == values.bands.end()) return std::nullopt;
  return TickRange{first->low, std::find_if(values.bands.rbegin(), values.bands.rend(), counts)->high};
}

std::optional<DateRange> dates_of(const Values& values) {
  const auto span = span_of(values);
  if (!span || !values.axis.holds_dates() || values.has_unnamed()) return std::nullopt;
  return DateRange{values.axis.date_at(span->low), values.axis.date_at(span->high + 1) + Seconds{-1}};
}

Values dates_on(const Axis& axis, Grain grain, DateRange dates) {
  if (grain == Period::month) return months_of(axis, dates.first, dates.last);
  if (grain) dates = {start_of(Period::day, dates.first), start_of(Period::day, dates.last)};
  Values values =
      range_of(axis, std::floor(dates.first.seconds / axis.step), std::floor(dates.last.seconds / axis.step));
  if (grain) values.bands.front().distinct = (dates.last - dates.first) / one_day + 1;
  return values;
}

std::optional<Values> in_step(const Values& follower, const DataType& type, const Values& usual,
                              const Values& now) {
  const auto own = span_of(follower), whole = span_of(usual), part = span_of(now);
  if (!own || !whole || !part || usual.axis != now.axis || usual.has_unnamed() != now.has_unnamed())
    return std::nullopt;
  const double width = whole->high - whole->low + 1;
  const double from = (part->low - whole->low) / width, to = (part->high + 1 - whole->low) / width;
  if (from >= 0 && to <= 1) {
    const double present = 1 - follower.nulls;
    Values values = within(follower, {{follower.nulls + from * present, follower.nulls + to * present}});
    return values.normalise() > 0 ? std::optional(std::move(values)) : std::nullopt;
  }
  const bool unnamed = own->low >= first_unnamed;
  if (!unnamed && (follower.has_unnamed() || follower.axis.kind == Axis::Kind::text)) return std::nullopt;
  const TickRange limits =
      unnamed ? TickRange{first_unnamed, 1.5 * first_unnamed} : limits_of(type, follower.axis);
  const double ticks = own->high - own->low + 1;
  const double low = std::clamp(own->low + std::round(from * ticks), limits.low, limits.high);
  const double high = std::clamp(own->low + std::round(to * ticks) - 1, low, limits.high);
  Values values = range_of(follower.axis, low, high);
  values.numbered = follower.numbered;
  thin_to(values, std::max(1.0, follower.distinct() * (to - from)));
  return values;
}

}  // namespace poolsim
