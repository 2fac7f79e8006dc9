#include <algorithm>
#include <cmath>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "models/core/text.hpp"
#include "sim/report/terminal.hpp"
#include "sim/result/wording.hpp"
#include "sim/trials/study_parts.hpp"
#include "sim/trials/sweep.hpp"
#include "sim/trials/wording.hpp"

namespace poolsim::trials {
namespace {

using Sentences = std::vector<std::string>;

std::string label_of(const Trial& run) {
  return clipped(run.variant.label, 2 * page_width);
}

// "a; b; c and 4 more"
std::string list_of(const std::vector<std::string>& items) {
  constexpr std::size_t most = 3;
  if (items.size() <= most) return join(items, "; ");
  return fmt::format("{} and {} more", join({items.begin(), items.begin() + most}, "; "),
                     items.size() - most);
}

template <class Test>
std::vector<std::string> labels_where(const Study& study, Test test) {
  std::vector<std::string> labels;
  for (const Trial& run : study.runs) {
    if (test(run)) labels.push_back(label_of(run));
  }
  return labels;
}

std::string reason_for_best(const Study& study, const Trial& best) {
  const std::vector<std::size_t> fit = meeting_targets(study.runs);
  if (has_targets(study.runs)) {
    return fit.size() == 1
               ? "It is the only variant that meets every target."
               : fmt::format("Of the {} variants that meet every target, none is cheaper.", fit.size());
  }
  if (fit.size() == 1) return "It is the only variant with a result.";
  if (!estimate_of(time_series(best)))
    return "Nothing completed that could be timed, so only the cost counts.";
  std::vector<std::string> ties;
  for (const std::size_t i : front_runners(study.runs, fit)) {
    if (i != study.best) ties.push_back(label_of(study.runs[i]));
  }
  const bool others_lose = std::ranges::any_of(
      study.runs, [&](const Trial& run) { return completeness(run, best) == Standing::worse; });
  const char* among = others_lose ? " of those that leave the least work undone" : "";
  if (ties.empty()) return fmt::format("It is the fastest{}.", among);
  return fmt::format("It ties for the fastest{} with {}, and no tie is cheaper.", among,
                     ties.size() == 1 ? ties.front() : counted(ties.size(), "other variant"));
}

// The replications do not show the model's own error, which the ranges of a result do.
void tell_doubt(const Trial& best, Sentences& verdict) {
  std::vector<std::string> doubtful;
  for (const Json& target : best.member_of_result("targets")) {
    if (target.value("within_doubt", false)) doubtful.push_back(target.at("target"));
  }
  if (!doubtful.empty())
    verdict.push_back(fmt::format("A real pool could still miss {}: the margin is within the model's error.",
                                  list_of(doubtful)));
}

std::string pace_against(const Trial& best, const Trial& baseline) {
  const Standing done = completeness(best, baseline);
  if (done != Standing::tie)
    return done == Standing::better ? "completes more of the work" : "completes less of the work";
  const std::optional<Change> change = time_change(best, baseline);
  if (!change || !change->pct || change->standing == Standing::tie) return "ties on time";
  const auto [mean, low, high] = *change->pct;
  const std::string least = pct_text(std::min(std::abs(low), std::abs(high)));
  const std::string most = pct_text(std::max(std::abs(low), std::abs(high)));
  return fmt::format("takes {} {} time{}", pct_text(std::abs(mean)), mean < 0 ? "less" : "more",
                     least == most ? "" : fmt::format(" ({} to {})", least, most));
}

void tell_fresh_seeds(const Study& study, Sentences& verdict) {
  const Trial& best = study.runs[*study.best];
  if (best.fresh.empty()) return;
  const std::string seeds = counted(best.fresh.size(), "fresh seed");
  if (has_targets(study.runs))
    return verdict.push_back(fmt::format("It meets every target on {} too.", seeds));
  const Trial* baseline = baseline_for(study, *study.best);
  if (baseline == nullptr) return;
  const Trial again{.samples = best.fresh}, baseline_again{.samples = baseline->fresh};
  const auto standing = [](const Trial& one, const Trial& other) {
    return time_change(one, other).value_or(Change{}).standing;
  };
  const bool holds = standing(again, baseline_again) <= standing(best, *baseline);
  verdict.push_back(
      fmt::format("On {} it {}, {}.", seeds, pace_against(again, baseline_again),
                  holds ? "which confirms that" : "so that may be luck; more --replications would tell"));
}

// Nothing but the width of an interval keeps these from winning.
void tell_close_calls(const Study& study, double best_usd, Sentences& verdict) {
  const auto labels = labels_where(study, [&](const Trial& run) {
    const auto never_misses = [&](const TargetSummary& target) {
      return target.met_in == run.samples.size() && !target.fresh_miss;
    };
    return meets_targets(run) == false && mean_or(cost_series(run), 0) < best_usd &&
           std::ranges::all_of(summarise_targets(run), never_misses);
  });
  if (!labels.empty()) {
    verdict.push_back(
        fmt::format("Cheaper, but too close to call without more --replications: {}.", list_of(labels)));
  }
}

void tell_best(const Study& study, Sentences& verdict) {
  const Trial& best = study.runs[*study.best];
  const double cost = mean_or(cost_series(best), 0);
  verdict.push_back(fmt::format("Best: {}, at {} a month. {}", label_of(best), dollars_text(cost),
                                reason_for_best(study, best)));
  if (const Trial* baseline = baseline_for(study, *study.best)) {
    const double extra = cost - mean_or(cost_series(*baseline), 0);
    verdict.push_back(fmt::format(
        "Against the baseline ({}), it {} and costs {}.", label_of(*baseline), pace_against(best, *baseline),
        std::abs(extra) < 0.005
            ? "the same"
            : fmt::format("{} a month {}", dollars_text(std::abs(extra)), extra < 0 ? "less" : "more")));
  }
  tell_fresh_seeds(study, verdict);
  tell_close_calls(study, cost, verdict);
  tell_doubt(best, verdict);
  for (const Served& workload : best.samples.front().workloads) {
    const double lost = mean_or(lost_series(best, {workload.name}), 0);
    if (lost > 0)
      verdict.push_back(fmt::format("Even so, {} of the work of {} fails or is turned away.", pct_text(lost),
                                    workload.name));
    const double left = mean_or(series_of(servings_of(best, {workload.name}), &Served::unfinished_pct), 0);
    if (left > tie_pct)
      verdict.push_back(fmt::format("{} of the work of {} is unfinished when the run ends.", pct_text(left),
                                    workload.name));
  }
}

// The fewest targets not met, and then the smallest overshoot.
std::pair<std::size_t, double> distance_from_targets(const Trial& run) {
  std::pair<std::size_t, double> distance{run.is_done() ? 0 : SIZE_MAX, 0};
  for (const TargetSummary& target : summarise_targets(run)) {
    if (target.met == true) continue;
    ++distance.first;
    if (target.deciding() && target.limit)
      distance.second += (target.deciding()->high - *target.limit) / (*target.limit > 0 ? *target.limit : 1);
  }
  return distance;
}

void tell_nearest(const Study& study, Sentences& verdict) {
  const Trial& nearest = *std::ranges::min_element(study.runs, {}, distance_from_targets);
  if (!nearest.is_done()) return verdict.push_back("No variant has a result.");
  std::vector<std::string> misses;
  for (const TargetSummary& target : summarise_targets(nearest)) {
    if (target.met != true)
      misses.push_back(fmt::format("{} ({})", target.target, outcome_text(target, nearest.samples.size())));
  }
  verdict.emplace_back("No variant meets every target.");
  verdict.push_back(
      fmt::format("The nearest is {}, which falls short of {}.", label_of(nearest), list_of(misses)));
}

void tell_unconfirmed(const Study& study, Sentences& verdict) {
  const auto labels = labels_where(study, [](const Trial& run) {
    return std::ranges::any_of(summarise_targets(run),
                               [](const TargetSummary& one) { return one.fresh_miss.has_value(); });
  });
  if (!labels.empty())
    verdict.push_back(
        fmt::format("Passed over, because fresh seeds did not confirm the targets: {}.", list_of(labels)));
}

}  // namespace

void conclude_sweep(Study& study) {
  Sentences& verdict = study.verdict = {};
  if (const auto& shard = study.shard) {
    verdict.push_back(
        fmt::format("This is shard {} of {}, with {} of the {} variants. 'poolsim compare' of all the shards "
                    "gives the answer.",
                    shard->number, shard->count, study.runs.size(), shard->variants));
  } else {
    study.best = choose_best(study.runs, study.baseline);
    study.best ? tell_best(study, verdict) : tell_nearest(study, verdict);
    tell_unconfirmed(study, verdict);
  }
  for (const Finished::State state : {Finished::State::crashed, Finished::State::refused}) {
    const auto labels = labels_where(study, [&](const Trial& run) { return run.state == state; });
    if (!labels.empty()) {
      verdict.push_back(fmt::format("Not judged, because the simulation {}{}: {}.",
                                    state == Finished::State::refused ? "was " : "", state_name(state),
                                    list_of(labels)));
    }
  }
  if (!study.shard &&
      std::ranges::any_of(study.runs, [](const Trial& run) { return run.samples.size() == 1; }))
    verdict.emplace_back("With one replication there are no intervals, so a small difference may be luck.");
}

}  // namespace poolsim::trials
