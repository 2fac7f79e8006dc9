#include "sim/trials/confirming.hpp"

#include <algorithm>
#include <set>

#include "sim/trials/judging.hpp"

namespace poolsim::trials {
namespace {

// Runs each at most once.
class FreshTurns {
 public:
  FreshTurns(std::vector<Trial>& runs, const FreshRunner& run_fresh) : runs_(runs), run_fresh_(run_fresh) {}

  // False if all have had their turn.
  bool give(const std::vector<std::size_t>& indexes) {
    std::vector<Trial*> due;
    for (const std::size_t i : indexes) {
      // Whoever asks for one replication wants a quick look.
      if (runs_[i].samples.size() > 1 && tried_.insert(i).second) due.push_back(&runs_[i]);
    }
    if (!due.empty()) run_fresh_(due);
    return !due.empty();
  }

 private:
  std::vector<Trial>& runs_;
  const FreshRunner& run_fresh_;
  std::set<std::size_t> tried_;
};

// Ties are not transitive, so the best may, rarely, lose to another. One that loses to none is sure to be
// among the front runners of its shard.
bool is_unbeaten(const Trial& trial, const std::vector<Trial>& runs) {
  return std::ranges::none_of(runs, [&](const Trial& other) {
    return time_change(trial, other).value_or(Change{}).standing == Standing::worse;
  });
}

}  // namespace

void confirm_best(std::vector<Trial>& runs, std::size_t baseline, const FreshRunner& run_fresh) {
  FreshTurns turns(runs, run_fresh);
  while (const auto best = choose_best(runs, baseline)) {
    const Trial& leader = runs[*best];
    std::vector<std::size_t> due;
    if (!leader.samples.front().targets.empty()) {
      due = {*best};
    } else if (!has_targets(runs) && best != baseline && runs[baseline].is_done() &&
               is_unbeaten(leader, runs)) {
      due = {*best, baseline};
    }
    if (!turns.give(due)) return;
  }
}

void confirm_contenders(std::vector<Trial>& runs, std::optional<std::size_t> baseline,
                        const FreshRunner& run_fresh) {
  FreshTurns turns(runs, run_fresh);
  for (std::vector<std::size_t> due; !(due = meeting_targets(runs)).empty();) {
    due = has_targets(runs) ? cheapest_of(runs, due) : front_runners(runs, due);
    if (baseline && !has_targets(runs)) due.push_back(*baseline);
    if (!turns.give(due)) return;
  }
}

}  // namespace poolsim::trials
