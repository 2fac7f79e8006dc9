#include "models/workload/targets.hpp"

#include <array>
#include <cmath>
#include <limits>

#include <fmt/format.h>

#include "models/core/text.hpp"

namespace poolsim {
namespace {

constexpr double infinite = std::numeric_limits<double>::infinity();

int percent_of(Measure measure) {
  return measure == Measure::p50 ? 50 : measure == Measure::p95 ? 95 : measure == Measure::p99 ? 99 : 100;
}

double latency_of(Measure measure, const Histogram& known, std::int64_t lost) {
  if (measure == Measure::mean) return lost > 0 ? infinite : known.mean().value;
  const std::int64_t rank = nearest_rank(percent_of(measure), known.count() + lost);
  return rank > known.count() ? infinite : known.at_rank(rank).value;
}

// Never rounded, since the label must state the very limit that is judged.
std::string describe_limit(const Target& target) {
  const double limit = target.limit;
  if (target.is_share) return fmt::format("{:.10g} %", 100 * limit);
  if (target.measure == Measure::failed) return fmt::format("{:.10g}", limit);
  if (limit > 0 && limit < 1) return fmt::format("{:.10g} ms", 1000 * limit);
  for (const auto& [unit, name] : {std::pair(one_hour, "h"), std::pair(one_minute, "min")}) {
    if (limit > 0 && std::fmod(limit, unit.value) == 0)
      return fmt::format("{:.10g} {}", limit / unit.value, name);
  }
  return fmt::format("{:.10g} s", limit);
}

// 06:00, or 06:00:30.
std::string clock_text(Seconds time) {
  const std::string text = format_timestamp(Instant{} + time).substr(11, 8);
  return text.ends_with(":00") ? text.substr(0, 5) : text;
}

}  // namespace

Verdict judge(const Target& target, const Tally& tally) {
  Histogram known = tally.latency;
  for (const Seconds age : tally.unfinished) known.add(age);
  const std::int64_t lost = tally.failed + tally.rejected;
  const std::int64_t all = known.count() + lost;
  if (all == 0) return {.note = "no request ran"};

  const double actual = target.measure == Measure::failed
                            ? static_cast<double>(lost) / static_cast<double>(target.is_share ? all : 1)
                            : latency_of(target.measure, known, lost);
  if (std::isinf(actual))
    return {actual, false, fmt::format("{} of {} requests failed or were rejected", lost, all)};
  // Ages are lower bounds: alone, they can miss a target but cannot meet one. Nor is a limit on failures met
  // while the unfinished could still break it.
  const bool is_sure =
      target.measure == Measure::failed && (target.is_share ? 1 : static_cast<double>(all)) <= target.limit;
  if (actual <= target.limit && tally.latency.count() == 0 && !is_sure)
    return {.actual = actual, .note = "no request completed before the run ended"};
  return {.actual = actual, .met = actual <= target.limit};
}

Instant Deadline::after(Instant origin) const {
  const Seconds wait = time_of_day_ - time_of_day(origin);
  return origin + (wait >= Seconds{} ? wait : wait + one_day);
}

void Deadline::finish(Instant origin, Instant at) {
  const Seconds lateness = at - after(origin);
  if (lateness > Seconds{}) ++late_;
  if (finished_++ > 0 && lateness <= worst_lateness_) return;
  worst_lateness_ = lateness;
  worst_finish_ = at;
  is_next_day_ = time_of_day_ < time_of_day(origin);
}

void Deadline::leave_unfinished(Instant origin, Instant end_of_run) {
  if (after(origin) <= end_of_run) ++unfinished_;
}

Verdict Deadline::verdict() const {
  const std::int64_t all = finished_ + lost_ + unfinished_;
  if (all == 0) return {.note = "no occurrence ended or reached its deadline before the run ended"};
  std::vector<std::string> misses;
  if (lost_ > 0) misses.push_back(fmt::format("{} failed or did not run", lost_));
  if (unfinished_ > 0) misses.push_back(fmt::format("{} had not ended when the run did", unfinished_));
  if (late_ > 0)
    misses.push_back(fmt::format("{} ended late, by up to {}", late_, format_time(worst_lateness_)));
  const double actual = all > finished_ ? infinite : time_of_day(worst_finish_).value;
  const std::string day = fmt::format("the deadline is {} the next day", clock_text(time_of_day_));
  if (misses.empty()) return {actual, true, is_next_day_ ? day : ""};
  if (is_next_day_) misses.push_back(day);
  return {actual, false,
          fmt::format("of {} occurrence{}, {}", all, all == 1 ? "" : "s", fmt::join(misses, "; "))};
}

std::string describe_cost(const Target& target) {
  return fmt::format("cost per month <= {:.10g} USD", target.limit);
}

std::string describe(const Target& target, const Workload& workload) {
  if (target.measure == Measure::done_by)
    return fmt::format("{} done by {}", workload.name, clock_text({target.limit}));
  constexpr std::array measures{"mean", "p50", "p95", "p99", "max", "failed"};
  const std::string entry = target.entry ? "." + workload.entries[*target.entry].name : "";
  return fmt::format("{}{} {} <= {}", workload.name, entry,
                     measures[static_cast<std::size_t>(target.measure)], describe_limit(target));
}

}  // namespace poolsim
