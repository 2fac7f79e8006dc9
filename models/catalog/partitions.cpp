#include "models/catalog/partitions.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

namespace poolsim {

std::vector<Value> calendar_boundaries(const Located<Period>& by, DateRange dates, int ahead,
                                       const Axis& axis) {
  std::vector<Value> boundaries;
  for (Instant at = start_of_next(by.value, dates.first); at <= dates.last || ahead-- > 0;
       at = start_of_next(by.value, at)) {
    if (boundaries.size() + 1 == most_partitions) {
      throw InputError(by.where,
                       fmt::format("{} to {} needs more than the {} partitions that a table can have",
                                   format_date(dates.first), format_date(dates.last), most_partitions),
                       "use a coarser grain or a shorter range");
    }
    if (at >= calendar_end) {
      throw InputError(by.where, "the partitions ahead pass the year 9999",
                       "lower ahead, or end the range earlier");
    }
    boundaries.push_back(axis.value_at(at.seconds / axis.step));
  }
  return boundaries;
}

double first_tick_after(const Partitioning& partitioning, const Value& boundary, const Axis& axis) {
  const double tick = axis.tick_of(boundary).value_or(0);
  return partitioning.range == RangeSide::right ? std::ceil(tick) : std::floor(tick) + 1;
}

PartitionEdges::PartitionEdges(const Partitioning& partitioning, ValuesPtr values)
    : partitioning_(&partitioning),
      order_(std::move(values)),
      unplaced_(1 - order_.before(order_.values().axis.kind == Axis::Kind::text ? 0 : first_unnamed)) {}

double PartitionEdges::operator[](std::size_t edge) const {
  const std::size_t count = partitioning_->boundaries.size() + 1;
  if (edge == 0 || edge >= count) return edge == 0 ? 0 : 1;
  const Axis& axis = order_.values().axis;
  double place =
      order_.before(axis.kind == Axis::Kind::text
                        ? 0
                        : first_tick_after(*partitioning_, partitioning_->boundaries[edge - 1], axis));
  // Values that have no place in the order are spread evenly over the partitions.
  if (unplaced_ > 1e-9) place += unplaced_ * static_cast<double>(edge) / static_cast<double>(count);
  return place > 1 - 1e-14 ? 1 : place;
}

PartitionEdges::Span PartitionEdges::holding(Stretch stretch) const {
  const auto partitions_up_to = [&](double place) {
    std::size_t low = 0;
    for (std::size_t high = partitioning_->boundaries.size(); low < high;) {
      const std::size_t middle = (low + high) / 2;
      if ((*this)[middle + 1] > place) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  };
  if (stretch.to <= stretch.from) return {};
  const double margin = std::min(share_rounding, (stretch.to - stretch.from) / 4);
  return {partitions_up_to(stretch.from + margin), partitions_up_to(stretch.to - margin) + 1};
}

std::vector<double> partition_edges(const Partitioning& partitioning, const Values& values) {
  const PartitionEdges edges(partitioning, std::make_shared<Values>(values));
  std::vector<double> all(partitioning.boundaries.size() + 2);
  for (std::size_t i = 0; i < all.size(); ++i) all[i] = edges[i];
  return all;
}

}  // namespace poolsim
