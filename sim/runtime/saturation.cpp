#include "sim/runtime/saturation.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>

#include "models/core/text.hpp"

namespace poolsim {
namespace {

// Since it was last empty, its low-water mark has risen from quarter to quarter, and it ends above any
// backlog that the pool had cleared before.
bool keeps_growing(std::span<const std::int64_t> backlog) {
  std::size_t began = backlog.size();
  while (began > 0 && backlog[began - 1] > 0) --began;
  const auto cleared = backlog.first(began), since = backlog.subspan(began);
  std::array<std::int64_t, 4> lows{};
  if (since.size() < lows.size()) return false;
  if (!cleared.empty() && std::ranges::max(cleared) >= backlog.back()) return false;
  for (std::size_t q = 0; q < lows.size(); ++q) {
    const std::size_t from = q * since.size() / lows.size(), to = (q + 1) * since.size() / lows.size();
    lows[q] = std::ranges::min(since.subspan(from, to - from));
  }
  return std::ranges::is_sorted(lows) && lows[3] > lows[1];
}

}  // namespace

std::string sign_of_overload(const Workload& workload, const WorkloadResult& result,
                             std::span<const std::int64_t> backlog) {
  if (result.rejected > 0) {
    return fmt::format("'{}' met a full queue or the limit of connections, which rejected {} of its arrivals",
                       workload.name, format_count(static_cast<double>(result.rejected)));
  }
  const Timing& timing = workload.timing;
  const bool is_open = timing.rate_per_s || timing.every || !timing.after.empty();
  if (!is_open || !keeps_growing(backlog)) return "";
  const std::int64_t left = backlog.back();
  if (left <= result.peak_running) return "";  // they may all be running
  // At a load of exactly 1, n Poisson arrivals leave a backlog in the order of the root of n.
  const auto arrivals = static_cast<double>(result.completed + result.failed + left);
  if (timing.rate_per_s && static_cast<double>(left) <= 2 * std::sqrt(arrivals)) return "";
  return fmt::format("the backlog of '{}' grew until the end, to {} arrivals", workload.name,
                     format_count(static_cast<double>(left)));
}

void fail_time_targets(Outcome& outcome) {
  for (TargetResult& target : outcome.targets) {
    if (target.measure == Measure::failed || target.measure == Measure::cost_per_month) continue;
    if (target.met == false && !target.note.empty()) continue;
    target.met = false;
    target.note = "the pool is saturated: " + outcome.pool.timeline.saturation;
  }
}

}  // namespace poolsim
