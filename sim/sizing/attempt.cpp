#include "sim/sizing/attempt.hpp"

#include <algorithm>
#include <limits>

#include <nlohmann/json.hpp>

#include "sim/trials/judging.hpp"

namespace poolsim::sizing {
namespace {

std::string key_of(const Candidate& candidate) {
  std::string key;
  for (const auto& [path, value] : candidate.variant.settings)
    key.append(path).append("=").append(value) += '\n';
  return key;
}

Grade grade_of_failure(const trials::Trial& trial) {
  return trial.state == Finished::State::refused ? Grade::refused : Grade::crashed;
}

Attempt attempt_of(const Candidate& candidate, trials::Trial trial) {
  Attempt attempt{.candidate = candidate, .trial = std::move(trial)};
  if (!attempt.trial.is_done()) {
    attempt.grade = grade_of_failure(attempt.trial);
    return attempt;
  }
  const trials::Json result = attempt.trial.result_json();
  attempt.facts = comparing::facts_of(result);
  attempt.grade = trials::meets_targets(attempt.trial) == true ? Grade::met_once : Grade::missed;
  for (const trials::Json& point : result.at("timeline")) {
    const auto figure = [&](const char* key) {
      return point.at(key).is_null() ? 0 : point.at(key).get<double>();
    };
    attempt.timeline.push_back(
        {.start = {figure("start_s")},
         .length = {figure("length_s")},
         .is_paused = figure("dwu") == 0,
         .is_busy = figure("peak_running") + figure("peak_queued") + figure("running") > 0,
         .queued = figure("queued"),
         .cpu_pct = figure("cpu_pct")});
  }
  attempt.steps_change_pool = std::ranges::any_of(
      result.at("pool_events"), [](const trials::Json& event) { return event.at("asked_by") != "schedule"; });
  return attempt;
}

}  // namespace

double Attempt::cost_usd() const {
  return trials::mean_or(trials::cost_series(trial), std::numeric_limits<double>::infinity());
}

bool does_the_work(const Attempt& attempt, const Scenario& scenario) {
  if (!attempt.trial.is_done() || !attempt.facts.pool.saturation.empty()) return false;
  for (std::size_t t = 0; t < scenario.targets.size(); ++t) {
    if (scenario.targets[t].measure != Measure::cost_per_month && attempt.facts.targets.at(t).met != true)
      return false;
  }
  return true;
}

bool does_the_work_reliably(const Attempt& attempt, const Scenario& scenario) {
  if (!does_the_work(attempt, scenario)) return false;
  const std::vector<trials::TargetSummary> summaries = trials::summarise_targets(attempt.trial);
  for (std::size_t t = 0; t < summaries.size(); ++t) {
    if (scenario.targets[t].measure != Measure::cost_per_month && summaries[t].met != true) return false;
  }
  return true;
}

bool is_unjudged(const Attempt& attempt) {
  return attempt.trial.is_done() && !trials::meets_targets(attempt.trial).has_value();
}

double shortfall(const trials::TargetFigures& figures, const Target& target) {
  if (!figures.actual) return std::numeric_limits<double>::infinity();
  // A deadline is a time of day and a limit on failures is often 0, so neither gives a ratio.
  if (target.measure == Measure::done_by) return 1 + (*figures.actual - target.limit) / one_hour.value;
  if (target.limit == 0) return 1 + *figures.actual;
  return *figures.actual / target.limit;
}

double shortfall(const Attempt& attempt, const Scenario& scenario) {
  if (!attempt.trial.is_done()) return std::numeric_limits<double>::infinity();
  double worst = 0;
  for (std::size_t t = 0; t < scenario.targets.size(); ++t) {
    if (scenario.targets[t].measure == Measure::cost_per_month) continue;
    worst = std::max(worst, shortfall(attempt.trial.samples.front().targets.at(t), scenario.targets[t]));
  }
  return worst;
}

Attempt& Tester::screen_first(std::span<const Candidate> queue) {
  const std::string key = key_of(queue.front());
  const std::size_t cores = plan_.jobs > 0 ? plan_.jobs : usable_cores();
  if (!attempts_.contains(key)) screen_all(queue.first(std::min(cores, queue.size())));
  return attempts_.at(key);
}

std::vector<Attempt*> Tester::screen_all(std::span<const Candidate> candidates) {
  std::vector<const Candidate*> untried;
  std::vector<trials::Variant> variants;
  for (const Candidate& candidate : candidates) {
    if (attempts_.contains(key_of(candidate))) continue;
    untried.push_back(&candidate);
    variants.push_back(candidate.variant);
  }
  trials::Plan once = plan_;
  once.replications = 1;
  std::vector<trials::Trial> runs = trials::run_trials(once, variants);
  for (std::size_t i = 0; i < runs.size(); ++i)
    attempts_.emplace(key_of(*untried[i]), attempt_of(*untried[i], std::move(runs[i])));
  std::vector<Attempt*> attempts(candidates.size());
  std::ranges::transform(candidates, attempts.begin(),
                         [&](const Candidate& candidate) { return &attempts_.at(key_of(candidate)); });
  return attempts;
}

void Tester::replicate(Attempt& attempt) const {
  if (!attempt.trial.is_done() || attempt.trial.samples.size() == plan_.replications) return;
  trials::run_on_other_seeds(plan_, {&attempt.trial});
  if (!attempt.trial.is_done()) attempt.grade = grade_of_failure(attempt.trial);
}

void Tester::replicate_fresh(Attempt& attempt) const {
  if (!attempt.trial.is_done() || !attempt.trial.fresh.empty()) return;
  trials::run_on_fresh_seeds(plan_, {&attempt.trial});
  if (!attempt.trial.is_done()) attempt.grade = grade_of_failure(attempt.trial);
}

void Tester::forget(const Attempt& attempt) {
  attempts_.erase(key_of(attempt.candidate));
}

}  // namespace poolsim::sizing
