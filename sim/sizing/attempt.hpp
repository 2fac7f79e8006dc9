#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "sim/compare/facts.hpp"
#include "sim/sizing/question.hpp"

namespace poolsim::sizing {

enum class Grade {
  refused,
  crashed,
  missed,       // on the scenario's own seed
  met_once,     // there, and not tried on others
  loses_work,   // its schedule fails requests that no target would notice
  unsteady,     // the upper end of a target's interval misses it
  unconfirmed,  // the same, on fresh seeds
  confirmed,
};

// A point of a result's timeline.
struct Moment {
  Seconds start, length;
  bool is_paused = false, is_busy = false;
  double queued = 0, cpu_pct = 0;
};

// A candidate and what is known of it so far. The facts are of its first replication.
struct Attempt {
  Candidate candidate;
  trials::Trial trial;
  Grade grade = Grade::missed;
  comparing::Facts facts;
  std::vector<Moment> timeline;
  bool steps_change_pool = false;

  const std::string& label() const { return candidate.variant.label; }
  double cost_usd() const;  // a month's, as a mean over its replications
};

// Whether its first replication keeps up and meets every target but that on the bill.
bool does_the_work(const Attempt& attempt, const Scenario& scenario);

// The same of all its seeds so far.
bool does_the_work_reliably(const Attempt& attempt, const Scenario& scenario);

bool is_unjudged(const Attempt& attempt);  // it misses no target, but one has no verdict

// Of its worst target other than the bill, actual over limit: 1 or less is met. Infinite for lost requests.
double shortfall(const Attempt& attempt, const Scenario& scenario);
double shortfall(const trials::TargetFigures& figures, const Target& target);

// Runs the candidates of one question, each at most once on a seed. Attempts live as long as it does.
class Tester {
 public:
  explicit Tester(trials::Plan plan) : plan_(std::move(plan)) {}

  // The first of `queue` on one seed. Idle cores run those after it meanwhile, in case they are asked for.
  Attempt& screen_first(std::span<const Candidate> queue);
  std::vector<Attempt*> screen_all(std::span<const Candidate> candidates);

  void replicate(Attempt& attempt) const;        // on the plan's other seeds
  void replicate_fresh(Attempt& attempt) const;  // on as many that it has not seen
  void forget(const Attempt& attempt);

 private:
  trials::Plan plan_;
  std::map<std::string, Attempt> attempts_;  // by their settings
};

}  // namespace poolsim::sizing
