#include "sim/advisor/judge.hpp"

#include <algorithm>

namespace poolsim::advisor {
namespace {

// A design that is refused loses. A crash says nothing about the design, and must not change the advice.
void stop_at_a_crash(const std::vector<trials::Trial>& trials) {
  const auto crashed = std::ranges::find(trials, Finished::State::crashed, &trials::Trial::state);
  if (crashed != trials.end()) throw Crash(crashed->error);
}

}  // namespace

Judge::Judge(trials::Plan plan, const Survey& survey, const Overlays& overlays, Design as_given,
             trials::Trial given)
    : plan_(std::move(plan)), survey_(survey), overlays_(overlays), skipped_(given.samples.front().skipped) {
  plan_.replications = 1;
  given_.seconds.resize(survey.calls.size());
  given_ = score_of(given.samples.front());
  trials_.emplace(std::move(as_given), std::move(given));
}

// What never finished is not quick: it counts as the slowest that did, or else as the whole run.
double Judge::mean_time(const trials::Served& served) const {
  const double longest = served.max_s.value_or(survey_.days * one_day.value);
  return (served.completed * served.mean_s.value_or(0) + served.unfinished * longest) /
         (served.completed + served.unfinished);
}

Score Judge::score_of(const trials::Figures& figures) const {
  const std::vector<Workload>& workloads = survey_.prepared.scenario().workloads;
  Score score{.seconds = given_.seconds};  // stands for a call that this run did not get to
  for (std::size_t c = 0; c < survey_.calls.size(); ++c) {
    const Call& call = survey_.calls[c];
    const Entry& entry = workloads[call.workload].entries[call.entry];
    const trials::Served* served = figures.find(workloads[call.workload].name, entry.name);
    // A page's time holds that of its parts.
    if (served != nullptr && !entry.is_part && served->completed + served->unfinished > 0)
      score.seconds[c] = call.executions * mean_time(*served);
  }
  for (const trials::Served& workload : figures.workloads) score.faults.push_back(workload.lost_pct() / 100);
  for (const trials::TargetFigures& target : figures.targets)
    score.faults.push_back(target.met.value_or(false) ? 0 : 1);
  score.faults.push_back(figures.skipped > skipped_ ? 1 : 0);
  return score;
}

std::vector<Score> Judge::scores(const std::vector<Design>& designs) {
  std::vector<Design> due;
  std::vector<trials::Variant> variants;
  for (const Design& design : designs) {
    if (knows(design) || std::ranges::count(due, design) > 0) continue;
    due.push_back(design);
    variants.push_back(overlays_.variant(design));
  }
  if (!due.empty()) {
    std::vector<trials::Trial> ran = trials::run_trials(plan_, variants);
    stop_at_a_crash(ran);
    for (std::size_t d = 0; d < due.size(); ++d) trials_.emplace(due[d], std::move(ran[d]));
    simulations_ += due.size();
  }
  std::vector<Score> all;
  all.reserve(designs.size());
  for (const Design& design : designs) {
    const trials::Trial& trial = trials_.at(design);
    const auto [known, is_new] = scores_.try_emplace(design);
    if (is_new)
      known->second =
          trial.is_done() ? score_of(trial.samples.front()) : Score{given_.seconds, given_.faults, false};
    all.push_back(known->second);
  }
  return all;
}

std::vector<trials::Trial> Judge::replicate(const std::vector<Design>& designs, std::size_t replications) {
  scores(designs);
  std::vector<trials::Trial> all(designs.size());
  std::vector<trials::Trial*> due(designs.size());
  for (std::size_t d = 0; d < designs.size(); ++d) {
    all[d] = trials_.at(designs[d]);
    due[d] = &all[d];
  }
  trials::Plan plan = plan_;
  plan.replications = replications;
  trials::run_on_other_seeds(plan, due);
  stop_at_a_crash(all);
  simulations_ += designs.size() * (replications - 1);
  return all;
}

}  // namespace poolsim::advisor
