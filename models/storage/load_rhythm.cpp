#include "models/storage/load_rhythm.hpp"

#include <algorithm>

namespace poolsim {
namespace {

constexpr Seconds mean_month = 365.25 / 12 * one_day;
constexpr Seconds placeholder_gap = 24 * mean_month;  // assumed: a lone date this far from the rest

}  // namespace

std::optional<DateRange> dates_loaded(const Values& values) {
  std::vector<Band> bands;
  std::ranges::copy_if(values.bands, std::back_inserter(bands),
                       [](const Band& band) { return band.share > 0 && !band.is_unnamed(); });
  if (bands.empty()) return std::nullopt;
  const auto far_apart = [&](const Band& a, const Band& b) {
    return (b.low - a.high) * values.axis.step > placeholder_gap.value;
  };
  // Placeholders may lie side by side, as -1 and 0 do, so the dates are the widest cluster of bands.
  auto best = std::pair(bands.front().low, bands.front().low);
  for (auto first = bands.begin(); first != bands.end();) {
    const auto gap = std::adjacent_find(first, bands.end(), far_apart);
    const auto last = gap == bands.end() ? gap - 1 : gap;
    if (last->high - first->low > best.second - best.first) best = {first->low, last->high};
    first = last + 1;
  }
  return DateRange{values.axis.date_at(best.first), values.axis.date_at(best.second + 1)};
}

LoadRhythm::LoadRhythm(DateRange dates, Interval every, Instant now)
    : dates_(dates), every_(every), shift_(std::min(Seconds{}, now - dates.last)) {}

Seconds LoadRhythm::gap() const {
  return every_.months > 0 ? every_.months * mean_month : every_.time;
}

Instant LoadRhythm::start_of_load(std::int64_t load) const {
  return every_.months > 0 ? add_months(dates_.first, static_cast<int>(load) * every_.months)
                           : dates_.first + static_cast<double>(load) * every_.time;
}

std::int64_t LoadRhythm::load_of(Instant date) const {
  auto load = static_cast<std::int64_t>((date - dates_.first) / gap());
  if (start_of_load(load) > date) --load;
  return start_of_load(load + 1) <= date ? load + 1 : load;
}

std::vector<LoadRhythm::Phase> LoadRhythm::phases(DateRange part) const {
  std::vector<Phase> phases;
  const auto add = [&](std::int64_t loads, std::int64_t next) {
    const Instant end = start_of_load(next);
    if (loads > 0)
      phases.push_back({loads, std::min(1.0, (end - part.first) / (part.last - part.first)),
                        std::min(end, dates_.last) + shift_});
  };
  std::int64_t first = load_of(part.first);
  const std::int64_t end = load_of(part.last);  // the first that is not wholly inside
  if (start_of_load(first) < part.first) add(1, ++first);
  add(end - first, end);
  if (first <= end && start_of_load(end) < part.last) add(1, end + 1);
  return phases;
}

}  // namespace poolsim
