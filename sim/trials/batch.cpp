#include <algorithm>
#include <iterator>
#include <map>
#include <sstream>

#include <fmt/core.h>

#include "models/core/random.hpp"
#include "sim/report/json.hpp"
#include "sim/report/json_values.hpp"
#include "sim/trials/digest.hpp"
#include "sim/trials/survey.hpp"
#include "sim/trials/trial.hpp"

namespace poolsim::trials {
namespace {

// 48 bits, which every reader of JSON holds exactly.
std::uint64_t seed_of_replication(std::uint64_t own, std::uint64_t replication) {
  return replication == 0 ? own : Key(own).with("replication").with(replication).bits() >> 16U;
}

void add_limit(TargetFigures& figures, const Target& target) {
  figures.limit = target.limit;
  if (target.measure == Measure::done_by && figures.actual && figures.met &&
      *figures.met != (*figures.actual <= target.limit))
    *figures.actual += *figures.met ? -one_day.value : one_day.value;
}

// One simulation.
struct Replication {
  std::size_t variant, place;  // among the variant's samples
};

class Batch {
 public:
  Batch(const Plan& plan, const std::vector<Variant>& variants, const std::vector<Survey>& surveys)
      : plan_(plan), surveys_(surveys) {
    if (plan.saved) plan.saved->create_folder();
    for (std::size_t v = 0; v < variants.size(); ++v) {
      trials_.push_back({.variant = variants[v], .name = surveys[v].name});
      trials_.back().samples.resize(plan.replications);
      if (surveys[v].reading.state != Finished::State::done) failures_[v][0] = surveys[v].reading;
    }
  }

  std::vector<Trial> run() {
    const std::vector<Replication> due = resume();
    progress_.total = due.size();
    progress_.jobs = plan_.jobs == 0 ? usable_cores() : plan_.jobs;
    if (plan_.on_progress) plan_.on_progress(progress_);
    run_apart(
        due.size(), [&](std::size_t i) { return simulate(due[i]); }, plan_.jobs,
        [&](std::size_t i, Finished finished) { end(due[i], std::move(finished)); });
    for (std::size_t v = 0; v < trials_.size(); ++v) complete(v);
    return std::move(trials_);
  }

 private:
  std::uint64_t seed_of(const Replication& one) const {
    return seed_of_replication(surveys_[one.variant].seed, plan_.first_replication + one.place);
  }

  bool keeps_result(const Replication& one) const { return plan_.keeps_results && one.place == 0; }

  // A result names its files as they were given, so their paths count too.
  std::string key_of(const Replication& one) const {
    const StudyInput input = input_of(plan_.input, trials_[one.variant].variant);
    Digest key;
    key.add(surveys_[one.variant].digest).add(input.scenario.file.string());
    for (const auto& overlay : input.scenario.overlays) key.add(overlay.string());
    return key
        .add(fmt::format("{} {} {} {}", seed_of(one), input.strict, static_cast<int>(input.backend),
                         keeps_result(one)))
        .hex();
  }

  // Takes what is saved, and returns the rest. Every variant has its turn before any has another, so that the
  // pace of the first turns predicts the others.
  std::vector<Replication> resume() {
    std::vector<Replication> due;
    for (std::size_t place = 0; place < plan_.replications; ++place) {
      for (std::size_t v = 0; v < trials_.size(); ++v) {
        if (failures_.contains(v) || (place > 0 && !surveys_[v].depends_on_seed)) continue;
        const Replication one{v, place};
        if (const auto answer = plan_.saved ? plan_.saved->find(key_of(one)) : std::nullopt) {
          take(one, *answer);
          ++progress_.resumed;
        } else {
          due.push_back(one);
        }
      }
    }
    return due;
  }

  // In the child process. Its answer is a line of figures and then, if it is kept, the result.
  std::string simulate(const Replication& one) const {
    StudyInput input = input_of(plan_.input, trials_[one.variant].variant);
    if (plan_.first_replication + one.place > 0) input.scenario.seed = seed_of(one);
    std::stringstream text;
    write_json(text, run_scenario(input));
    const Json result = Json::parse(text.str());
    Figures figures = figures_of(result);
    for (std::size_t t = 0; t < figures.targets.size(); ++t)
      add_limit(figures.targets[t], surveys_[one.variant].targets.at(t));
    return one_line(sample_json(figures)) + '\n' + (keeps_result(one) ? one_line(result) : "");
  }

  void take(const Replication& one, const std::string& answer) {
    Trial& trial = trials_[one.variant];
    const std::size_t line_end = answer.find('\n');
    trial.samples[one.place] = read_sample(Json::parse(answer.substr(0, line_end)));
    if (keeps_result(one)) trial.result = answer.substr(line_end + 1);
  }

  void end(const Replication& one, Finished finished) {
    check_unchanged(plan_, trials_[one.variant].variant, surveys_[one.variant]);
    if (finished.state == Finished::State::done) {
      if (plan_.saved) plan_.saved->save(key_of(one), finished.text);
      take(one, finished.text);
    } else {
      if (finished.state == Finished::State::crashed)
        finished.text += fmt::format(" (seed {})", seed_of(one));
      failures_[one.variant][one.place] = std::move(finished);
    }
    ++progress_.done;
    if (plan_.on_progress) plan_.on_progress(progress_);
  }

  // The replications that did end are not a fair sample if another crashed.
  void complete(std::size_t v) {
    Trial& trial = trials_[v];
    if (const auto failed = failures_.find(v); failed != failures_.end()) {
      const Finished& first = failed->second.begin()->second;
      trial = {.variant = trial.variant, .state = first.state, .error = first.text, .name = trial.name};
    }
    for (std::size_t place = 1; place < trial.samples.size() && !surveys_[v].depends_on_seed; ++place) {
      trial.samples[place] = trial.samples.front();
      trial.samples[place].seed = seed_of({v, place});
    }
  }

  const Plan& plan_;
  std::vector<Survey> surveys_;
  std::vector<Trial> trials_;
  std::map<std::size_t, std::map<std::size_t, Finished>> failures_;  // by variant and place
  Progress progress_;
};

// Adds `count` replications, from the plan's `first` on, to one list of each trial.
void extend(Plan plan, std::size_t first, std::size_t count, const std::vector<Trial*>& due,
            std::vector<Figures> Trial::*list) {
  plan.first_replication += first;
  plan.replications = count;
  plan.keeps_results = false;
  std::vector<Variant> variants;
  variants.reserve(due.size());
  for (const Trial* trial : due) variants.push_back(trial->variant);
  std::vector<Trial> later = run_trials(plan, variants);
  for (std::size_t i = 0; i < due.size(); ++i) {
    if (!later[i].is_done()) {
      *due[i] = std::move(later[i]);
    } else if (due[i]->is_done()) {
      std::ranges::move(later[i].samples, std::back_inserter(due[i]->*list));
    }
  }
}

}  // namespace

std::vector<Trial> run_surveyed(const Plan& plan, const std::vector<Variant>& variants,
                                const std::vector<Survey>& surveys) {
  return Batch(plan, variants, surveys).run();
}

std::vector<Trial> run_trials(const Plan& plan, const std::vector<Variant>& variants) {
  return run_surveyed(plan, variants, survey_variants(plan, variants));
}

void run_on_other_seeds(const Plan& plan, const std::vector<Trial*>& due) {
  if (plan.replications > 1) extend(plan, 1, plan.replications - 1, due, &Trial::samples);
}

void run_on_fresh_seeds(const Plan& plan, const std::vector<Trial*>& due) {
  extend(plan, plan.replications, plan.replications, due, &Trial::fresh);
}

}  // namespace poolsim::trials
