#include "models/catalog/partition_shares.hpp"

#include <algorithm>
#include <numeric>

#include "models/catalog/partitions.hpp"

namespace poolsim {
namespace {

// The parts of the bands from `low` to `high`. `next` is the first band that may reach them.
std::vector<Band> bands_between(const Values& values, double low, double high, std::size_t& next) {
  std::vector<Band> parts;
  for (; next < values.bands.size() && values.bands[next].low <= high; ++next) {
    const Band& band = values.bands[next];
    if (band.high >= low && band.share > 0)
      parts.push_back(band.part(std::max(low, band.low), std::min(high, band.high)));
    if (band.high > high) break;
  }
  return parts;
}

// For a partition that has rows outside the column's range. One without an end is as wide as its neighbour.
Band band_filling(const std::vector<double>& starts, std::size_t p, double rows) {
  const std::size_t last = starts.size() - 2;
  const double width = last < 2 ? 1 : p == 0 ? starts[2] - starts[1] : starts[last] - starts[last - 1];
  const double low = p == 0 ? starts[1] - width : starts[p];
  const double high = std::max(low, p == last ? low + width - 1 : starts[p + 1] - 1);
  return {low, high, 1, std::min(rows, high - low + 1)};
}

}  // namespace

std::optional<Values> with_partition_rows(const Values& values, const Partitioning& partitioning,
                                          const std::vector<double>& rows) {
  if (values.axis.kind == Axis::Kind::text) return std::nullopt;
  std::vector<double> starts{-first_unnamed};
  for (const Value& boundary : partitioning.boundaries)
    starts.push_back(first_tick_after(partitioning, boundary, values.axis));
  starts.push_back(first_unnamed);
  const double all = std::accumulate(rows.begin(), rows.end(), 0.0);
  Values result{.axis = values.axis, .nulls = std::min(values.nulls, rows.front() / all)};
  std::size_t next = 0;
  for (std::size_t p = 0; p < rows.size(); ++p) {
    std::vector<Band> parts = bands_between(values, starts[p], starts[p + 1] - 1, next);
    const double wanted = rows[p] / all - (p == 0 ? result.nulls : 0);
    if (wanted <= 0) continue;
    if (parts.empty()) parts.push_back(band_filling(starts, p, rows[p]));
    double share = 0;
    for (const Band& part : parts) share += part.share;
    for (Band& part : parts) part.share *= wanted / share;
    result.bands.insert(result.bands.end(), parts.begin(), parts.end());
  }
  return result;
}

}  // namespace poolsim
