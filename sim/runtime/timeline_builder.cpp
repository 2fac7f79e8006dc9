#include "sim/runtime/timeline_builder.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace poolsim {
namespace {

constexpr std::array timeline_means{&TimelinePoint::running, &TimelinePoint::queued,
                                    &TimelinePoint::memory_granted_pct, &TimelinePoint::cpu_pct};

// Each is a multiple of the one before, so that points merge whole.
Seconds next_round_interval(Seconds interval) {
  for (const double round : {5, 15, 30, 60, 300, 900, 1800, 3600, 7200, 21'600, 43'200, 86'400})
    if (round > interval.value) return {round};
  return 2 * interval;
}

}  // namespace

TimelineBuilder::TimelineBuilder(std::optional<Seconds> duration) {
  while (duration > interval_ * most_points) interval_ = next_round_interval(interval_);
}

void TimelineBuilder::Sums::append(const Sums& later) {
  point.length += later.point.length;
  for (const auto mean : timeline_means) point.*mean += later.point.*mean;
  point.peak_running = std::max(point.peak_running, later.point.peak_running);
  point.peak_queued = std::max(point.peak_queued, later.point.peak_queued);
  point.peak_tempdb = std::max(point.peak_tempdb, later.point.peak_tempdb);
  point.dwu = std::max(point.dwu, later.point.dwu);
  backlog = later.backlog;
}

void TimelineBuilder::add(const MeterReading& reading, const std::vector<std::int64_t>& backlog) {
  const Meters& meters = reading.meters;
  const Sums peaks{{.peak_running = meters.peak_running,
                    .peak_queued = meters.peak_queued,
                    .peak_tempdb = meters.peak_tempdb},
                   backlog};
  if (reading.length() == Seconds{} && !sums_.empty()) sums_.back().append(peaks);
  for (Seconds from = reading.from; from < reading.to;) {
    if (closed_ == most_points) coarsen();
    if (sums_.size() == closed_) sums_.push_back({{.start = from}, {}});
    const Seconds to = std::min(reading.to, next_boundary());
    const double share = (to - from) / reading.length();
    Sums part = peaks;
    part.point.length = to - from;
    part.point.running = share * meters.running.value;
    part.point.queued = share * meters.queued.value;
    part.point.memory_granted_pct = share * meters.memory_pct.value;
    part.point.cpu_pct = share * 100 * meters.cpu.value / reading.cores;
    part.point.dwu = reading.dwu;
    sums_.back().append(part);
    if (to == next_boundary()) ++closed_;
    from = to;
  }
}

void TimelineBuilder::coarsen() {
  const Seconds finer = std::exchange(interval_, next_round_interval(interval_));
  const auto ratio = static_cast<std::size_t>(interval_ / finer);
  std::vector<Sums> merged;
  for (std::size_t i = 0; i < sums_.size(); ++i) {
    if (i % ratio == 0)
      merged.push_back(std::move(sums_[i]));
    else
      merged.back().append(sums_[i]);
  }
  sums_ = std::move(merged);
  closed_ /= ratio;
}

std::vector<TimelinePoint> TimelineBuilder::points() const {
  std::vector<TimelinePoint> points;
  for (const Sums& sums : sums_) {
    TimelinePoint& point = points.emplace_back(sums.point);
    for (const auto mean : timeline_means) point.*mean /= point.length.value;
    point.cpu_pct = std::clamp(point.cpu_pct, 0.0, 100.0);  // rounding may carry it past either
    if (points.size() <= closed_) point.length = interval_;
  }
  return points;
}

std::vector<std::int64_t> TimelineBuilder::backlog_of(std::size_t workload) const {
  std::vector<std::int64_t> backlog;
  backlog.reserve(sums_.size());
  for (const Sums& sums : sums_) backlog.push_back(sums.backlog.at(workload));
  return backlog;
}

}  // namespace poolsim
