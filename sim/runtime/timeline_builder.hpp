#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sim/result/timeline.hpp"
#include "sim/runtime/reading.hpp"

namespace poolsim {

// Gathers readings into points of one round length, which grows whenever they would be too many.
class TimelineBuilder {
 public:
  static constexpr std::size_t most_points = 400;

  explicit TimelineBuilder(std::optional<Seconds> duration);

  Seconds next_boundary() const { return interval_ * static_cast<double>(closed_ + 1); }

  // In order of time. One that crosses a boundary is spread evenly. `backlog`: each workload's arrivals in
  // progress at its end.
  void add(const MeterReading& reading, const std::vector<std::int64_t>& backlog);

  std::vector<TimelinePoint> points() const;
  std::vector<std::int64_t> backlog_of(std::size_t workload) const;  // at the end of each point

 private:
  struct Sums {
    TimelinePoint point;  // its means are kept as integrals
    std::vector<std::int64_t> backlog;

    void append(const Sums& later);
  };

  void coarsen();

  Seconds interval_{1};
  std::size_t closed_ = 0;  // points that have their full length
  std::vector<Sums> sums_;
};

}  // namespace poolsim
