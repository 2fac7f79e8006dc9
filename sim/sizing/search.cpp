#include "sim/sizing/search.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <tuple>

#include "sim/sizing/classes.hpp"
#include "sim/sizing/schedules.hpp"
#include "sim/trials/judging.hpp"

namespace poolsim::sizing {
namespace {

constexpr double no_limit = std::numeric_limits<double>::infinity();
constexpr double one_cent = 0.01;
// Schedules scale down from the first level that does the work, and from the next, for the cold cache's sake.
constexpr std::size_t peak_levels = 2;

using Samples = std::vector<trials::Figures>;

// Scaling cancels whatever runs. A stream's own target counts those losses; nothing would count the others.
bool loses_work(const Samples& scheduled, const Samples& steady, const Scenario& scenario) {
  for (std::size_t w = 0; w < scenario.workloads.size(); ++w) {
    const Timing& timing = scenario.workloads[w].timing;
    const bool is_judged = std::ranges::any_of(scenario.targets, [&](const Target& target) {
      return target.measure != Measure::cost_per_month && target.workload == w && !target.entry;
    });
    if (is_judged && (timing.rate_per_s || timing.clients)) continue;
    for (std::size_t r = 0; r < std::min(scheduled.size(), steady.size()); ++r) {
      if (scheduled[r].workloads.at(w).lost > steady[r].workloads.at(w).lost) return true;
    }
  }
  return false;
}

class Search {
 public:
  Search(const trials::Plan& plan, const Question& question, const Options& options)
      : question_(question), scenario_(question.scenario), options_(options), tester_(plan) {
    for (const Rung& rung : question.ladder) rungs_.push_back(rung.candidate);
  }

  void run(Answer& answer) {
    choose_among(rungs_);
    if (options_.tries_pause || options_.tries_scale) choose_among(schedules());
    if (cheapest_ != nullptr && cheapest_->grade == Grade::confirmed) best_ = cheapest_;
    find_range(answer);
    const Attempt* own = question_.own ? &stated_at(*question_.own) : nullptr;
    const Attempt* limiting = find_limiting();
    std::ranges::stable_sort(kept_, {}, [](const Attempt* attempt) { return attempt->candidate.rung; });
    for (const Attempt* attempt : kept_) {
      if (attempt == best_) answer.best = answer.attempts.size();
      if (attempt == own) answer.own = answer.attempts.size();
      if (attempt == limiting) answer.limiting = answer.attempts.size();
      answer.attempts.push_back(*attempt);
    }
    if (limiting != nullptr) answer.limit = limit_of(*limiting, scenario_);
  }

 private:
  // Only what is kept decides anything, so the answer does not depend on what idle cores ran ahead.
  Attempt& keep(Attempt& attempt) {
    if (std::ranges::count(kept_, &attempt) == 0) kept_.push_back(&attempt);
    has_bounds_ = has_bounds_ && attempt.cost_usd() + one_cent >= attempt.candidate.least_usd &&
                  (!attempt.steps_change_pool || has_pool_steps(scenario_));
    return attempt;
  }

  Attempt& stated_at(std::size_t rung) { return keep(tester_.screen_first(std::span(rungs_).subspan(rung))); }

  // With the classes that do the work there, if others were needed and found.
  Attempt& steady_at(std::size_t rung) { return tuned_.contains(rung) ? *tuned_.at(rung) : stated_at(rung); }

  bool would_win(double usd) const { return cheapest_ == nullptr || usd < cheapest_->cost_usd() - one_cent; }

  // `queue` rises in its least bill. Candidates are settled in the order of their real bills, so that the
  // other seeds are spent only on one that would win.
  void choose_among(std::span<const Candidate> queue) {
    std::multimap<double, Attempt*> unsettled;
    const auto settle_up_to = [&](double usd) {
      while (!unsettled.empty() && unsettled.begin()->first <= usd)
        settle(*unsettled.extract(unsettled.begin()).mapped());
    };
    for (; !queue.empty(); queue = queue.subspan(1)) {
      const double least = has_bounds_ ? queue.front().least_usd : 0;
      settle_up_to(least);
      if (!would_win(least)) break;
      Attempt& attempt = keep(tester_.screen_first(queue));
      unsettled.emplace(attempt.cost_usd(), &attempt);
    }
    settle_up_to(no_limit);
  }

  void settle(Attempt& attempt) {
    if (!would_win(attempt.cost_usd()) || confirm(attempt)) return;
    const std::size_t rung = attempt.candidate.rung;
    if (!options_.tries_classes || has_schedules_) return;
    for (Attempt* other : with_other_classes(attempt, question_, tester_)) {
      const bool is_done = confirm(keep(*other));
      if (is_done || (other->trial.is_done() && !tuned_.contains(rung))) tuned_[rung] = other;
      if (is_done) return;
    }
  }

  // That it does the work. The limit on the bill comes last, so that a search without an answer can still say
  // what the work would cost.
  bool confirm(Attempt& attempt) {
    if (!does_the_work(attempt, scenario_)) return false;
    Attempt* steady = has_schedules_ ? &steady_at(attempt.candidate.rung) : nullptr;
    const auto holds = [&](Samples trials::Trial::*seeds, Grade otherwise) {
      if (!attempt.trial.is_done()) return false;
      const bool works = does_the_work_reliably(attempt, scenario_);
      const bool loses =
          steady != nullptr && loses_work(attempt.trial.*seeds, steady->trial.*seeds, scenario_);
      if (!works || loses) attempt.grade = works ? Grade::loses_work : otherwise;
      return works && !loses;
    };
    if (!holds(&trials::Trial::samples, Grade::missed)) return false;
    tester_.replicate(attempt);
    if (steady != nullptr) tester_.replicate(*steady);
    if (!holds(&trials::Trial::samples, Grade::unsteady)) return false;
    tester_.replicate_fresh(attempt);
    if (steady != nullptr) tester_.replicate_fresh(*steady);
    if (!holds(&trials::Trial::fresh, Grade::unconfirmed)) return false;
    attempt.grade = trials::meets_targets(attempt.trial) == true ? Grade::confirmed : Grade::missed;
    if (would_win(attempt.cost_usd())) cheapest_ = &attempt;
    return true;
  }

  // A higher level ends its work sooner and may pause for longer, so each has a schedule of its own.
  std::vector<Candidate> schedules() {
    std::vector<Candidate> candidates;
    std::size_t working = 0;
    for (std::size_t rung = 0; rung < rungs_.size() && (options_.tries_pause || working < peak_levels);
         ++rung) {
      const Attempt& steady = steady_at(rung);
      if (!does_the_work(steady, scenario_)) continue;
      const bool scales = options_.tries_scale && working < peak_levels;
      if (steady.grade != Grade::unsteady && steady.grade != Grade::unconfirmed) ++working;
      const std::vector<Candidate> more = schedules_around(steady, question_, options_.tries_pause, scales);
      candidates.insert(candidates.end(), more.begin(), more.end());
    }
    std::ranges::stable_sort(candidates, {}, &Candidate::least_usd);
    has_schedules_ = true;
    return candidates;
  }

  // A bill has no range, and a budget does not change what level the work needs.
  template <class Holds>
  bool holds_for_every_target(const Attempt& attempt, Holds holds) const {
    if (!attempt.trial.is_done()) return false;
    for (std::size_t t = 0; t < scenario_.targets.size(); ++t) {
      const Target& target = scenario_.targets[t];
      const bool is_within_limit = shortfall(attempt.trial.samples.front().targets.at(t), target) <= 1;
      if (target.measure != Measure::cost_per_month && !holds(attempt.facts.targets[t], is_within_limit))
        return false;
    }
    return true;
  }

  void find_range(Answer& answer) {
    const auto may_meet = [](const comparing::TargetFacts& target, bool is_within_limit) {
      return target.met.has_value() && (is_within_limit || target.is_within_doubt);
    };
    for (std::size_t rung = 0; rung < rungs_.size() && !answer.lowest; ++rung) {
      if (holds_for_every_target(steady_at(rung), may_meet)) answer.lowest = question_.ladder[rung].level;
    }
    if (best_ == nullptr) return;
    if (const std::size_t rung = first_certain(best_->candidate.rung); rung < rungs_.size())
      answer.highest = question_.ladder[rung].level;
  }

  bool is_certain(const Attempt& attempt) const {
    return holds_for_every_target(attempt,
                                  [](const comparing::TargetFacts& target, bool /*is_within_limit*/) {
                                    return target.met == true && !target.is_within_doubt;
                                  });
  }

  // The levels next above the answer are shown beside it, so each is run. The rest only serve the end of a
  // rough range and are the slowest to simulate, so they are bisected.
  std::size_t first_certain(std::size_t low) {
    for (const std::size_t end = std::min(low + levels_above_best + 1, rungs_.size()); low < end; ++low) {
      if (is_certain(steady_at(low))) return low;
    }
    for (std::size_t high = rungs_.size(); low < high;) {
      const std::size_t middle = low + (high - low) / 2;
      tester_.screen_all(
          std::span(rungs_).subspan(middle, 1));  // alone: those after it may never be asked for
      if (is_certain(steady_at(middle))) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  const Attempt* find_limiting() {
    if (best_ != nullptr) return best_->candidate.rung == 0 ? nullptr : &steady_at(best_->candidate.rung - 1);
    if (cheapest_ != nullptr) return cheapest_;
    // The cheapest of those whose miss is within a tie of the smallest.
    const auto gap = [&](const Attempt* attempt) {
      return shortfall(*attempt, scenario_) - (attempt->facts.pool.saturation.empty() ? 1 : 0);
    };
    const double closest = gap(*std::ranges::min_element(kept_, {}, gap));
    const auto rank = [&](const Attempt* attempt) {
      const bool is_close = gap(attempt) <= closest + std::abs(closest) * trials::tie_pct / 100;
      // Where every level fails requests, the largest shows what size does not cure.
      return std::tuple(!attempt->trial.is_done(), !is_close,
                        attempt->cost_usd() * (closest == no_limit ? -1 : 1));
    };
    return *std::ranges::min_element(kept_, {}, rank);
  }

  const Question& question_;
  const Scenario& scenario_;
  const Options& options_;
  Tester tester_;
  std::vector<Candidate> rungs_;
  std::vector<Attempt*> kept_;
  std::map<std::size_t, Attempt*> tuned_;  // by rung
  const Attempt* cheapest_ = nullptr;      // of those confirmed to do the work
  const Attempt* best_ = nullptr;          // the same, if its bill is within the limit
  bool has_bounds_ = true;      // false once a bill is under its bound, or ALTER DATABASE scales the pool
  bool has_schedules_ = false;  // the candidates in hand are derived schedules
};

}  // namespace

Answer search(const trials::Plan& plan, Question question, const Options& options) {
  Answer answer{.question = std::move(question)};
  Search(plan, answer.question, options).run(answer);
  return answer;
}

}  // namespace poolsim::sizing
