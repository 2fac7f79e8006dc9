#include "sim/runtime/saturation.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include <fmt/core.h>

#include "models/core/text.hpp"

namespace poolsim {
namespace {

// The points since it was last empty. None, unless it ends above any backlog that the pool had cleared
// before.
Backlog uncleared(const Backlog& backlog) {
  const auto sizes = backlog.sizes;
  std::size_t began = sizes.size();
  while (began > 0 && sizes[began - 1] > 0) --began;
  if (began > 0 && std::ranges::max(sizes.first(began)) >= sizes.back()) return {};
  return {backlog.start, backlog.points.subspan(began), sizes.subspan(began)};
}

// Its low-water mark has risen from quarter to quarter.
bool keeps_growing(std::span<const std::int64_t> sizes) {
  std::array<std::int64_t, 4> lows{};
  if (sizes.size() < lows.size()) return false;
  for (std::size_t q = 0; q < lows.size(); ++q) {
    const std::size_t from = q * sizes.size() / lows.size(), to = (q + 1) * sizes.size() / lows.size();
    lows[q] = std::ranges::min(sizes.subspan(from, to - from));
  }
  return std::ranges::is_sorted(lows) && lows[3] > lows[1];
}

// How far it ends above its highest at the same time of an earlier cycle; nothing if it is younger than one.
std::optional<std::int64_t> growth_over(Seconds cycle, const Backlog& backlog) {
  const Seconds interval = backlog.points.front().length;
  const auto step = static_cast<std::size_t>(cycle / interval);
  const std::size_t last = backlog.sizes.size() - (backlog.points.back().length < interval ? 2 : 1);
  if (step == 0 || last < step) return std::nullopt;
  std::int64_t highest = 0;
  for (std::size_t i = last % step; i < last; i += step) highest = std::max(highest, backlog.sizes[i]);
  return backlog.sizes[last] - highest;
}

bool outlasts_working_hours(const Timing& timing, const Backlog& backlog) {
  const auto is_closed = [&](const TimelinePoint& point) {
    const Instant at = backlog.start + point.start + point.length;
    return (timing.between && !timing.between->holds(at)) || !timing.calendar.holds(at);
  };
  return std::ranges::any_of(backlog.points, is_closed);
}

// Empty if the way in which the backlog has moved is no sign of overload.
std::string course_of(const Timing& timing, const WorkloadResult& result, const Backlog& backlog) {
  if (keeps_growing(backlog.sizes)) return "grew until the end, to";
  if (timing.repeat && result.completed + result.failed + backlog.sizes.back() >= *timing.repeat)
    return "";  // a burst that is over
  const bool is_weekly = timing.calendar.weekdays != Calendar::all_week;
  const auto daily = growth_over(one_day, backlog), weekly = growth_over(7 * one_day, backlog);
  if (weekly > result.peak_running) return "grew from week to week, to";
  if (!weekly && daily > result.peak_running) return "grew from day to day, to";
  const bool has_cycled = is_weekly ? weekly.has_value() : daily.has_value();
  return !has_cycled && outlasts_working_hours(timing, backlog) ? "outlasted its working hours, and ended at"
                                                                : "";
}

}  // namespace

std::string sign_of_overload(const Workload& workload, const WorkloadResult& result, const Backlog& backlog) {
  if (result.rejected > 0) {
    return fmt::format("'{}' met a full queue or the limit of connections, which rejected {} of its arrivals",
                       workload.name, format_count(static_cast<double>(result.rejected)));
  }
  const Timing& timing = workload.timing;
  const bool is_open = timing.rate_per_s || timing.every || !timing.after.empty();
  const Backlog since = uncleared(backlog);
  if (!is_open || since.sizes.empty()) return "";
  const std::int64_t left = since.sizes.back();
  if (left <= result.peak_running) return "";  // they may all be running
  // At a load of exactly 1, n Poisson arrivals leave a backlog in the order of the root of n.
  const auto arrivals = static_cast<double>(result.completed + result.failed + left);
  if (timing.rate_per_s && static_cast<double>(left) <= 2 * std::sqrt(arrivals)) return "";
  const std::string course = course_of(timing, result, since);
  if (course.empty()) return "";
  return fmt::format("the backlog of '{}' {} {} arrivals", workload.name, course,
                     format_count(static_cast<double>(left)));
}

void fail_targets(Outcome& outcome) {
  for (TargetResult& target : outcome.targets) {
    if (target.met == false && !target.note.empty()) continue;
    target.met = false;
    target.note = fmt::format(
        "the pool is saturated{}: {}",
        target.measure == Measure::cost_per_month ? ", so this bill does not pay for all of the work" : "",
        outcome.pool.timeline.saturation);
  }
}

}  // namespace poolsim
