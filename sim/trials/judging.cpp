#include "sim/trials/judging.hpp"

#include <algorithm>
#include <limits>
#include <tuple>

namespace poolsim::trials {
namespace {

constexpr double without_end = std::numeric_limits<double>::infinity();

// Assumed. When both sides lose requests, a share up to a tenth larger is luck unless the interval says not.
constexpr double luck_in_losses = 1.1;

struct Undone {
  Series lost_pct, unfinished_pct;
};

bool loses_more(const Series& one, const Series& other) {
  const std::optional<Change> change = paired_change(one, other);
  return change &&
         (change->standing == Standing::worse || mean_or(one, 0) > luck_in_losses * mean_or(other, 0));
}

// A few requests are under way whenever a run ends, so these count only beyond a margin and beyond luck.
bool finishes_less(const Series& one, const Series& other) {
  const std::optional<Change> change = paired_change(one, other);
  return change && change->difference.mean > tie_pct && change->difference.low > 0;
}

Standing standing_of(const Undone& variant, const Undone& baseline) {
  if (loses_more(variant.lost_pct, baseline.lost_pct)) return Standing::worse;
  if (loses_more(baseline.lost_pct, variant.lost_pct)) return Standing::better;
  if (finishes_less(variant.unfinished_pct, baseline.unfinished_pct)) return Standing::worse;
  return finishes_less(baseline.unfinished_pct, variant.unfinished_pct) ? Standing::better : Standing::tie;
}

Undone undone_of(const Servings& servings) {
  return {series_of(servings, &Served::lost_pct), series_of(servings, &Served::unfinished_pct)};
}

// Each workload by itself, so that one which fails in every variant cannot hide the losses of another.
std::optional<Standing> standing_of_workloads(const Trial& trial, const Trial& baseline) {
  bool is_better = false, is_worse = false;
  for (const Served& workload : trial.samples.front().workloads) {
    const Standing standing = completeness(trial, baseline, {workload.name});
    is_better = is_better || standing == Standing::better;
    is_worse = is_worse || standing == Standing::worse;
  }
  if (is_better && is_worse) return std::nullopt;
  return is_worse ? Standing::worse : is_better ? Standing::better : Standing::tie;
}

double undone_in_all(const Trial& trial) {
  return mean_or(series_of(trial,
                           [](const Figures& figures) {
                             double sum = 0;
                             for (const Served& one : figures.workloads)
                               sum += one.lost_pct() + one.unfinished_pct();
                             return sum;
                           }),
                 0);
}

std::optional<Change> outranked(std::optional<Change> change, Standing done) {
  if (done == Standing::tie) return change;
  const double gap = done == Standing::worse ? without_end : -without_end;
  if (!change) change = Change{.difference = {gap, gap, gap}};
  change->standing = done;
  return change;
}

std::optional<Estimate> actual_over(const std::vector<Figures>& samples, std::size_t index) {
  Series actuals;
  actuals.reserve(samples.size());
  for (const Figures& sample : samples) actuals.push_back(sample.targets.at(index).actual);
  return estimate_of(actuals);
}

TargetSummary summarise_target(const Trial& trial, std::size_t index) {
  const TargetFigures& first = trial.samples.front().targets[index];
  TargetSummary summary{.target = first.target,
                        .actual = actual_over(trial.samples, index),
                        .limit = first.limit,
                        .met = first.met};
  std::size_t missed = 0;
  for (const Figures& sample : trial.samples) {
    summary.met_in += sample.targets[index].met == true ? 1 : 0;
    missed += sample.targets[index].met == false ? 1 : 0;
  }
  const bool is_bounded =
      summary.actual && summary.limit ? summary.actual->high <= *summary.limit : missed == 0;
  if (!is_bounded && (first.met || missed > 0)) summary.met = false;
  const std::optional<Estimate> fresh = actual_over(trial.fresh, index);
  if (summary.met == true && fresh && summary.limit && fresh->high > *summary.limit) {
    summary.met = false;
    summary.fresh_miss = fresh;
  }
  return summary;
}

double cost_of_trial(const Trial& trial) {
  return mean_or(cost_series(trial), without_end);
}

double time_of_trial(const Trial& trial) {
  return mean_or(time_series(trial), without_end);
}

}  // namespace

Series series_of(const Trial& trial, const std::function<std::optional<double>(const Figures&)>& figure) {
  Series series(trial.samples.size());
  std::ranges::transform(trial.samples, series.begin(), figure);
  return series;
}

Servings servings_of(const Trial& trial, const Subject& subject) {
  Servings servings;
  servings.reserve(trial.samples.size());
  for (const Figures& sample : trial.samples)
    servings.push_back(sample.find(subject.workload, subject.statement));
  return servings;
}

Series series_of(const Servings& servings,
                 const std::function<std::optional<double>(const Served&)>& figure) {
  Series series;
  series.reserve(servings.size());
  for (const Served* served : servings) series.push_back(served != nullptr ? figure(*served) : std::nullopt);
  return series;
}

Series series_of(const Trial& trial, const Subject& subject, TimeFigure figure) {
  return series_of(servings_of(trial, subject), figure);
}

Series cost_series(const Trial& trial) {
  return series_of(trial, &Figures::cost_usd_per_month);
}

Series time_series(const Trial& trial) {
  return series_of(trial, &Figures::time_s);
}

Series lost_series(const Trial& trial, const Subject& subject) {
  return series_of(servings_of(trial, subject), &Served::lost_pct);
}

Standing completeness(const Trial& trial, const Trial& baseline, const Subject& subject) {
  return standing_of(undone_of(servings_of(trial, subject)), undone_of(servings_of(baseline, subject)));
}

Standing completeness(const Trial& trial, const Trial& baseline) {
  if (trial.samples.empty() || baseline.samples.empty()) return Standing::tie;
  const double more_skipped = trial.samples.front().skipped - baseline.samples.front().skipped;
  if (more_skipped != 0) return more_skipped > 0 ? Standing::worse : Standing::better;
  if (const auto standing = standing_of_workloads(trial, baseline)) return *standing;
  return undone_in_all(trial) < undone_in_all(baseline) ? Standing::better : Standing::worse;
}

std::optional<Change> time_change(const Servings& variant, const Servings& baseline, TimeFigure figure) {
  return outranked(paired_change(series_of(variant, figure), series_of(baseline, figure)),
                   standing_of(undone_of(variant), undone_of(baseline)));
}

std::optional<Change> time_change(const Trial& trial, const Trial& baseline, const Subject& subject,
                                  TimeFigure figure) {
  return time_change(servings_of(trial, subject), servings_of(baseline, subject), figure);
}

std::optional<Change> time_change(const Trial& trial, const Trial& baseline) {
  return outranked(paired_change(time_series(trial), time_series(baseline)), completeness(trial, baseline));
}

std::vector<TargetSummary> summarise_targets(const Trial& trial) {
  std::vector<TargetSummary> targets(trial.samples.empty() ? 0 : trial.samples.front().targets.size());
  for (std::size_t t = 0; t < targets.size(); ++t) targets[t] = summarise_target(trial, t);
  return targets;
}

std::optional<bool> meets_targets(const Trial& trial) {
  std::optional<bool> meets = trial.is_done() ? std::optional(true) : std::nullopt;
  for (const TargetSummary& target : summarise_targets(trial)) {
    if (target.met == false) return false;
    if (!target.met) meets.reset();
  }
  return meets;
}

bool has_targets(const std::vector<Trial>& runs) {
  return std::ranges::any_of(
      runs, [](const Trial& run) { return !run.samples.empty() && !run.samples.front().targets.empty(); });
}

std::vector<std::size_t> cheapest_of(const std::vector<Trial>& runs, std::vector<std::size_t> field) {
  constexpr double half_a_cent = 0.005;
  double least = without_end;
  for (const std::size_t i : field) least = std::min(least, cost_of_trial(runs[i]));
  std::erase_if(field, [&](std::size_t i) { return cost_of_trial(runs[i]) > least + half_a_cent; });
  return field;
}

std::vector<std::size_t> front_runners(const std::vector<Trial>& runs, std::vector<std::size_t> field) {
  std::size_t leader = field.front();
  for (const std::size_t i : field) {
    const Standing done = completeness(runs[i], runs[leader]);
    if (done == Standing::better ||
        (done == Standing::tie && time_of_trial(runs[i]) < time_of_trial(runs[leader])))
      leader = i;
  }
  std::erase_if(field, [&](std::size_t i) {
    return time_change(runs[i], runs[leader]).value_or(Change{}).standing == Standing::worse;
  });
  return field;
}

std::vector<std::size_t> meeting_targets(const std::vector<Trial>& runs) {
  std::vector<std::size_t> field;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    if (meets_targets(runs[i]) == true) field.push_back(i);
  }
  return field;
}

std::optional<std::size_t> choose_best(const std::vector<Trial>& runs, std::optional<std::size_t> baseline) {
  std::vector<std::size_t> field = meeting_targets(runs);
  if (field.empty()) return std::nullopt;
  if (has_targets(runs)) field = cheapest_of(runs, field);
  field = cheapest_of(runs, front_runners(runs, field));
  return std::ranges::min(
      field, {}, [&](std::size_t i) { return std::tuple(i != baseline, time_of_trial(runs[i]), i); });
}

}  // namespace poolsim::trials
