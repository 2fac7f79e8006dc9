#include "sim/study/ranges.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>

namespace poolsim {
namespace {

constexpr double unbounded = std::numeric_limits<double>::infinity();
constexpr std::array figures_by_measure{&TimeSummary::mean, &TimeSummary::p50, &TimeSummary::p95,
                                        &TimeSummary::p99, &TimeSummary::max};

struct Factors {
  double low = 1, high = 1;
};

// Shares of the pool that arrivals ask for.
struct Offered {
  double machines = 0, seats = 0;
};

bool may_meet(const Timing& a, const Timing& b) {
  if (!a.between || !b.between) return true;
  return a.between->holds(Instant{} + b.between->start) || b.between->holds(Instant{} + a.between->start);
}

// Of the arrivals that come however slow the pool is.
Offered offered_beside(const Timing& timing, const Simulation& simulation, const Outcome& outcome) {
  Offered offered;
  for (std::size_t w = 0; w < simulation.workloads.size(); ++w) {
    const Timing& other = simulation.workloads[w].timing;
    if (!other.rate_per_s || !may_meet(timing, other)) continue;
    offered.machines += *other.rate_per_s * outcome.workloads[w].demand.machines.value;
    offered.seats += *other.rate_per_s * outcome.workloads[w].demand.seats.value;
  }
  return offered;
}

// A shared server at load p takes 1 / (1 - p) times its work. This is what is left of the change in that,
// when work takes k times as long and the time has been multiplied by k already.
double magnification(double load, double k) {
  if (k * load >= 1) return k > 1 ? unbounded : 0;
  return std::max(0.0, 1 - load) / (1 - k * load);
}

// For the time that depends on others. Work by the clock keeps its place in the queue, so it has none.
Factors queueing_of(std::size_t w, const Simulation& simulation, const Outcome& outcome) {
  const Timing& timing = simulation.workloads[w].timing;
  const WorkloadResult& workload = outcome.workloads[w];
  const Times& times = workload.times;
  if (!times.split || (!timing.rate_per_s && !timing.clients)) return {};
  const TimeSplit& split = *times.split;
  const Seconds estimated = split.sum() - split.stated;
  if (estimated <= Seconds{}) return {};
  const double k = (times.latency_range->high.mean - split.stated) / estimated;
  if (k <= 1 + 1e-9) return {};
  const Offered offered = offered_beside(timing, simulation, outcome);
  // Waits show a limit that the pool's totals do not, such as a group's cap.
  double load = std::max(offered.machines, (split.waits - times.lock_wait->mean) / split.sum());
  if (timing.rate_per_s) {
    if (outcome.pool.saturated) return {0, unbounded};
    return {magnification(load, 1 / k), k * offered.seats >= 1 ? unbounded : magnification(load, k)};
  }
  if (k * std::max(offered.machines, offered.seats) >= 1) return {magnification(load, 1 / k), unbounded};
  // A closed loop's whole round, thinking included, changes by at most k.
  load = std::max(load, offered.machines + (*timing.clients - 1) *
                                               (workload.demand.machines / (split.sum() + timing.think)));
  const double thinking = timing.think / estimated;
  return {std::max(magnification(load, 1 / k), 1 - (k - 1) * thinking),
          std::min(magnification(load, k), 1 + (k - 1) / k * thinking)};
}

SummaryRange stretched(const TimeSummary& time, Factors by) {
  SummaryRange range;
  for (const auto figure : figures_by_measure) {
    range.low.*figure = time.*figure * by.low;
    range.high.*figure = std::isinf(by.high) ? Seconds{unbounded} : time.*figure * by.high;
  }
  return range;
}

void widen(Times& times, Factors queueing) {
  if (!times.split) return;
  const TimeSplit& split = *times.split;
  SummaryRange& range = *times.latency_range;
  const Seconds estimated = split.sum() - split.stated;
  Factors waits;
  if (estimated > Seconds{}) {
    waits = {(range.low.mean - split.stated) / estimated, (range.high.mean - split.stated) / estimated};
    const Seconds shared = split.shrinks + split.waits;
    // A faster pool can lose all its queues, and no more.
    const Seconds lost = waits.low * std::min((1 - queueing.low) * shared, times.crowding + split.waits);
    const Seconds gained =
        std::isinf(queueing.high) ? Seconds{unbounded} : waits.high * (queueing.high - 1) * shared;
    range = {stretched(range.low, {.low = 1 - lost / range.low.mean}).low,
             stretched(range.high, {.high = 1 + gained / range.high.mean}).high};
  }
  times.lock_wait_range = stretched(*times.lock_wait, waits);
  times.queue_wait_range =
      stretched(*times.queue_wait, {waits.low * queueing.low, waits.high * queueing.high});
}

// A target counts lost and unfinished requests too, so its figure is not always the summary's.
void add_latency_range(const Target& target, const WorkloadResult& workload, TargetResult& result) {
  const Times& times = target.entry ? workload.statements[*target.entry].times : workload.times;
  if (!times.latency) return;
  const auto figure = figures_by_measure.at(static_cast<std::size_t>(target.measure));
  const Seconds seen = (*times.latency).*figure;
  const double by = seen > Seconds{} ? *result.actual / seen.value : 1;
  result.range = {times.latency_range->low.*figure * by, times.latency_range->high.*figure * by};
  result.is_within_doubt = result.range->low.value <= target.limit && target.limit < result.range->high.value;
}

// The night stretches as the jobs that lead to its end do; a wait for another clock does not.
void add_finish_range(const Target& target, const Simulation& simulation, const Outcome& outcome,
                      TargetResult& result) {
  const auto clock = [&](Seconds at) { return time_of_day(simulation.start + at); };
  const auto until = [](Seconds from, Seconds to) { return to > from ? to - from : to - from + one_day; };
  const Seconds finish{*result.actual};
  const auto& occurrences = outcome.workloads[target.workload].jobs.occurrences;
  const auto night = std::ranges::min_element(
      occurrences, {}, [&](const Occurrence& each) { return std::abs((clock(each.end) - finish).value); });
  if (night == occurrences.end()) return;
  const Seconds length = night->end - night->origin + (finish - clock(night->end));

  Seconds longest;
  TimeRange range;
  std::set<std::size_t> seen;
  for (std::vector due{target.workload}; !due.empty();) {
    const std::size_t w = due.back();
    due.pop_back();
    if (!seen.insert(w).second) continue;
    const auto& parents = simulation.workloads[w].timing.after;
    due.insert(due.end(), parents.begin(), parents.end());
    const Times& times = outcome.workloads[w].times;
    if (!times.latency) continue;
    longest += times.latency->max;
    range += {times.latency_range->low.max, times.latency_range->high.max};
  }
  const double share = longest > length ? length / longest : 1;
  result.range = {finish + share * (range.low - longest), finish + share * (range.high - longest)};
  const Seconds deadline = finish - length + until(clock(night->origin), {target.limit});
  result.is_within_doubt = result.range->low <= deadline && deadline < result.range->high;
}

}  // namespace

void complete_ranges(const Simulation& simulation, Outcome& outcome) {
  for (std::size_t w = 0; w < outcome.workloads.size(); ++w) {
    const Factors queueing = queueing_of(w, simulation, outcome);
    widen(outcome.workloads[w].times, queueing);
    for (StatementResult& statement : outcome.workloads[w].statements) widen(statement.times, queueing);
  }
  for (std::size_t t = 0; t < outcome.targets.size(); ++t) {
    const Target& target = simulation.targets[t];
    TargetResult& result = outcome.targets[t];
    if (!result.actual || !std::isfinite(*result.actual)) continue;
    if (target.measure == Measure::done_by) add_finish_range(target, simulation, outcome, result);
    if (target.measure <= Measure::max) add_latency_range(target, outcome.workloads[target.workload], result);
  }
}

}  // namespace poolsim
