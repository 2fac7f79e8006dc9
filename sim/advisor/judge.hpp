#pragma once

#include <map>

#include "sim/advisor/overlay.hpp"
#include "sim/advisor/score.hpp"
#include "sim/trials/trial.hpp"

namespace poolsim::advisor {

// Scores designs by simulating the whole scenario on its own seed, each design once. A score's faults are
// each workload's lost share, then each target, then whether more SQL was skipped.
class Judge {
 public:
  // `given` is one replication of the scenario as it is.
  Judge(trials::Plan plan, const Survey& survey, const Overlays& overlays, Design as_given,
        trials::Trial given);

  std::vector<Score> scores(const std::vector<Design>& designs);
  Score score(const Design& design) { return scores({design}).front(); }
  const Score& given() const { return given_; }
  bool knows(const Design& design) const { return trials_.contains(design); }
  std::size_t simulations() const { return simulations_; }

  // With `replications` in all. Those after the first have seeds that no search has seen.
  std::vector<trials::Trial> replicate(const std::vector<Design>& designs, std::size_t replications);

  Score score_of(const trials::Figures& figures) const;

 private:
  double mean_time(const trials::Served& served) const;

  trials::Plan plan_;
  const Survey& survey_;
  const Overlays& overlays_;
  std::map<Design, trials::Trial> trials_;
  std::map<Design, Score> scores_;
  double skipped_ = 0;
  Score given_;
  std::size_t simulations_ = 1;
};

}  // namespace poolsim::advisor
