#include "sim/sizing/limit.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/report/terminal.hpp"
#include "sim/result/wording.hpp"
#include "sim/sizing/reason.hpp"
#include "sim/trials/judging.hpp"

namespace poolsim::sizing {
namespace {

// The worst of those that are missed; the bill only if no other is.
std::optional<std::size_t> limiting_target(const std::vector<trials::TargetSummary>& summaries,
                                           const Scenario& scenario) {
  std::optional<std::size_t> worst;
  std::pair<bool, double> worst_rank;
  for (std::size_t t = 0; t < summaries.size(); ++t) {
    if (summaries[t].met == true) continue;
    const auto& actual = summaries[t].deciding();
    const std::pair rank(
        scenario.targets[t].measure != Measure::cost_per_month,
        shortfall({.actual = actual ? std::optional(actual->high) : std::nullopt}, scenario.targets[t]));
    if (!worst || rank > worst_rank) std::tie(worst, worst_rank) = std::pair(t, rank);
  }
  return worst;
}

std::string miss_text(const trials::TargetSummary& summary, const Target& target, const Attempt& attempt) {
  if (!attempt.facts.pool.saturation.empty())
    return fmt::format("is overloaded, and so misses {}", summary.target);
  const auto& actual = summary.deciding();
  if (!actual || std::isinf(actual->high)) return "misses " + summary.target;
  const std::string mean = actual_text(actual->mean, target);
  if (actual->low == actual->high) return fmt::format("misses {} with {}", summary.target, mean);
  const std::string seeds = counted(attempt.trial.samples.size(), summary.fresh_miss ? "fresh seed" : "seed");
  if (actual->mean > target.limit)
    return fmt::format("misses {} with a mean of {} over {}", summary.target, mean, seeds);
  return fmt::format(
      "is too close to call on {}: the mean over {} is {}, but its 95 % interval reaches {}, which more "
      "--replications would narrow",
      summary.target, seeds, mean, actual_text(actual->high, target));
}

}  // namespace

std::string actual_text(double actual, const Target& target) {
  if (!std::isfinite(actual)) return "fails";
  if (target.measure == Measure::cost_per_month) return dollars_text(actual);
  if (target.measure == Measure::done_by)
    return clock_text({std::fmod(actual + 7 * one_day.value, one_day.value)});
  if (target.measure != Measure::failed) return format_time({actual});
  return target.is_share ? format_share(actual) : format_count(actual);
}

Limit limit_of(const Attempt& attempt, const Scenario& scenario) {
  if (!attempt.trial.is_done()) {
    const bool is_refused = attempt.grade == Grade::refused;
    return {.cause = is_refused ? "refused" : "crashed",
            .message = fmt::format("{} {}: {}.", attempt.label(),
                                   is_refused ? "cannot run this scenario" : "crashed",
                                   clipped(attempt.trial.error, 300))};
  }
  const auto summaries = trials::summarise_targets(attempt.trial);
  const auto missed = limiting_target(summaries, scenario);
  if (!missed) {
    return {.cause = "cost",
            .message = fmt::format("{} meets the targets too, but costs {} a month.", attempt.label(),
                                   dollars_text(attempt.cost_usd()))};
  }
  const trials::TargetSummary& summary = summaries[*missed];
  const Target& target = scenario.targets[*missed];
  if (!summary.met) {
    const std::string& note = attempt.facts.targets[*missed].note;
    return {summary.target, "not_judged",
            fmt::format("At {}, {} cannot be judged: {}.", attempt.label(), summary.target,
                        note.empty() ? "some seeds give it no sample" : note),
            "'poolsim check' lists the statements that are skipped. A longer duration gives more samples."};
  }
  const std::string miss = attempt.label() + " " + miss_text(summary, target, attempt);
  if (target.measure == Measure::cost_per_month) {
    if (!attempt.facts.pool.saturation.empty())
      return {summary.target, "overloaded", fmt::format("{}: {}.", miss, attempt.facts.pool.saturation),
              "A higher level."};
    return {summary.target, "cost", miss + ", though it meets every other target.",
            "Raise that limit, or add --try pause,scale,classes."};
  }
  const bool is_by_losses =
      target.measure == Measure::failed || !summary.deciding() || std::isinf(summary.deciding()->high);
  const Limit why = why_missed(target, is_by_losses, attempt, scenario);
  return {summary.target, why.cause, miss + ". " + why.message, why.fix};
}

}  // namespace poolsim::sizing
