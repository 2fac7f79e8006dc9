#include "sim/sizing/classes.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include <fmt/core.h>

namespace poolsim::sizing {
namespace {

// Up to this many combinations, all are run. Beyond it, one workload changes at a time.
constexpr double most_combinations = 64;

using Classes = std::vector<ResourceClass>;  // by workload

// Its own class first, then one for each other grant that the level offers.
Classes distinct_classes(ResourceClass own, const ServiceLevel& level) {
  Classes classes;
  std::set<std::tuple<int, double, int>> grants;
  const auto add = [&](ResourceClass each) {
    const Grant grant = grant_for(each, level);
    if (grants.emplace(grant.slots, grant.memory_pct, max_concurrency(each, level)).second)
      classes.push_back(each);
  };
  add(own);
  for (std::size_t i = 0; i < resource_class_count; ++i) add(static_cast<ResourceClass>(i));
  return classes;
}

class ClassSearch {
 public:
  ClassSearch(const Attempt& stated, const Question& question, Tester& tester)
      : stated_(stated), scenario_(question.scenario), tester_(tester) {
    const ServiceLevel& level = question.ladder[stated.candidate.rung].level;
    for (std::size_t w = 0; w < scenario_.workloads.size(); ++w) {
      const ResourceClass own = scenario_.workloads[w].resource_class;
      // A classifier or a role outranks `resource_class`.
      const bool is_free = stated.facts.workloads.at(w).whole.group == to_string(own);
      own_.push_back(own);
      choices_.push_back(is_free ? distinct_classes(own, level) : Classes{own});
    }
    lead_ = own_;
    lead_score_ = score(stated);
  }

  std::vector<Attempt*> run() {
    double combinations = 1;
    for (const Classes& choice : choices_) combinations *= static_cast<double>(choice.size());
    if (combinations <= most_combinations) {
      std::vector<Classes> all{own_};
      for (std::size_t w = 0; w < own_.size(); ++w) all = varied(all, w);
      run_all(all);
    } else {
      descend();
    }
    std::ranges::stable_sort(found_, {}, [&](const Attempt* attempt) {
      return std::pair(attempt->candidate.variant.settings.size(), shortfall(*attempt, scenario_));
    });
    return found_;
  }

 private:
  // Work that is lost or left over still tells two overloaded runs apart.
  std::pair<double, double> score(const Attempt& attempt) const {
    double undone = 0;
    for (const auto& workload : attempt.facts.workloads)
      undone += workload.whole.lost + workload.whole.unfinished;
    return {shortfall(attempt, scenario_), undone};
  }

  std::vector<Classes> varied(const std::vector<Classes>& bases, std::size_t w) const {
    std::vector<Classes> all;
    for (const Classes& base : bases) {
      for (const ResourceClass each : choices_[w]) all.emplace_back(base)[w] = each;
    }
    return all;
  }

  void descend() {
    for (Classes before; found_.empty() && before != lead_;) {
      before = lead_;
      for (std::size_t w = 0; w < own_.size() && found_.empty(); ++w) run_all(varied({lead_}, w));
    }
  }

  Candidate candidate_of(const Classes& classes) const {
    Candidate candidate = stated_.candidate;
    for (std::size_t w = 0; w < classes.size(); ++w) {
      if (classes[w] == own_[w]) continue;
      const Workload& workload = scenario_.workloads[w];
      candidate.variant.settings.push_back(
          {workload_path(workload) + ".resource_class", to_string(classes[w])});
      candidate.variant.label += fmt::format(", {} in {}", workload.name, name_of(classes[w]));
    }
    return candidate;
  }

  void run_all(std::vector<Classes> all) {
    std::erase_if(all,
                  [&](const Classes& classes) { return classes == own_ || !seen_.insert(classes).second; });
    std::vector<Candidate> candidates(all.size());
    std::ranges::transform(all, candidates.begin(),
                           [&](const Classes& classes) { return candidate_of(classes); });
    const std::vector<Attempt*> attempts = tester_.screen_all(candidates);
    for (std::size_t i = 0; i < attempts.size(); ++i) {
      const Attempt& attempt = *attempts[i];
      if (attempt.trial.is_done() && score(attempt) < lead_score_)
        std::tie(lead_, lead_score_) = std::pair(all[i], score(attempt));
      if (attempt.grade == Grade::crashed || (does_the_work(attempt, scenario_) && !fails_more(attempt))) {
        found_.push_back(attempts[i]);
      } else {
        tester_.forget(attempt);
      }
    }
  }

  // A workload without a target must not pay for the others with failures.
  bool fails_more(const Attempt& attempt) const {
    for (std::size_t w = 0; w < own_.size(); ++w) {
      if (attempt.facts.workloads[w].whole.lost > 0 && stated_.facts.workloads[w].whole.lost == 0)
        return true;
    }
    return false;
  }

  const Attempt& stated_;
  const Scenario& scenario_;
  Tester& tester_;
  Classes own_, lead_;
  std::pair<double, double> lead_score_;
  std::vector<Classes> choices_;
  std::set<Classes> seen_;
  std::vector<Attempt*> found_;
};

}  // namespace

std::vector<Attempt*> with_other_classes(const Attempt& stated, const Question& question, Tester& tester) {
  if (!stated.trial.is_done()) return {};
  return ClassSearch(stated, question, tester).run();
}

}  // namespace poolsim::sizing
