#include "sim/advisor/search.hpp"

#include <algorithm>

#include "sim/trials/statistics.hpp"

namespace poolsim::advisor {
namespace {

// One simulation is one draw of the arrivals, so a gain that only it sees must be beyond a tie.
constexpr double least_simulated_gain = trials::tie_pct / 100;
// All three assumed.
constexpr double target_stress = 20;
constexpr std::size_t most_rounds = 8, most_in_a_round = 40;

std::size_t count_changes(const Design& design) {
  return design.size() - static_cast<std::size_t>(std::ranges::count(design, 0));
}

Move move_between(const Design& from, const Design& to) {
  Move move;
  for (std::size_t k = 0; k < from.size(); ++k) {
    if (from[k] != to[k]) move.emplace(k, to[k]);
  }
  return move;
}

bool only_reverses(const Move& move) {
  return std::ranges::all_of(move, [](const auto& turn) { return turn.second == 0; });
}

class Search {
 public:
  Search(const Survey& survey, const Space& space, Screen& screen, Judge& judge, Budget budget)
      : survey_(survey),
        space_(space),
        screen_(screen),
        judge_(judge),
        budget_(budget),
        best_(space.as_given()) {}

  Found run(const Design& ruled) {
    std::vector<Design> finalists{descend(ruled, screen_, space_, survey_, budget_.screen_work / 2)};
    finalists.push_back(descend(space_.as_given(), screen_, space_, survey_, budget_.screen_work));
    const bool is_cut_short = screen_.work() >= budget_.screen_work;
    std::vector first_batch = finalists;
    first_batch.push_back(ruled);
    judge_.scores(first_batch);
    add_fallbacks(finalists);
    std::ranges::stable_sort(finalists, {}, count_changes);
    for (const Design& finalist : finalists) consider(finalist, least_gain);
    consider(ruled, least_simulated_gain);

    const std::size_t most = judge_.simulations() + budget_.simulations;
    for (std::size_t round = 0; round < most_rounds && judge_.simulations() < most; ++round) {
      if (!improve(std::min(most - judge_.simulations(), most_in_a_round))) break;
    }
    return {best_, is_cut_short};
  }

 private:
  void consider(const Design& design, double least) {
    const Score score = judge_.score(design);
    if (!harms(score, judge_.given()) && gains(score, judge_.score(best_), least)) best_ = design;
  }

  bool is_written(std::size_t knob) const {
    return std::ranges::any_of(space_.knobs[knob].tables,
                               [&](TableId id) { return survey_.uses[id].writes > 0; });
  }

  // False if it misses none. A job's finish also rests on the jobs before it.
  bool stress_missed_targets(const Score& score) {
    const Scenario& scenario = survey_.prepared.scenario();
    std::set<std::size_t> stressed;
    for (std::size_t t = 0; t < scenario.targets.size(); ++t) {
      const Target& target = scenario.targets[t];
      if (target.measure == Measure::cost_per_month || score.faults[scenario.workloads.size() + t] == 0)
        continue;
      for (std::vector due{target.workload}; !due.empty();) {
        const std::size_t w = due.back();
        due.pop_back();
        const auto& parents = scenario.workloads[w].timing.after;
        if (stressed.insert(w).second && target.measure == Measure::done_by)
          due.insert(due.end(), parents.begin(), parents.end());
      }
    }
    for (const std::size_t w : stressed) screen_.stress(w, target_stress);
    return !stressed.empty() && stressed.size() < scenario.workloads.size();
  }

  // For when the screen's favourite misses a target, or does worse than the screen could see.
  void add_fallbacks(std::vector<Design>& finalists) {
    const Design favourite = *std::ranges::min_element(finalists, [&](const Design& a, const Design& b) {
      return screen_.score(a).total() < screen_.score(b).total();
    });
    const Score score = judge_.score(favourite);
    if (stress_missed_targets(score))
      finalists.push_back(
          descend(favourite, screen_, space_, survey_, screen_.work() + budget_.screen_work / 4));
    screen_.relax();
    if (harms(score, judge_.given()) || !gains(score, judge_.given())) {
      Design& read_only = finalists.emplace_back(favourite);
      for (std::size_t k = 0; k < read_only.size(); ++k) read_only[k] = is_written(k) ? 0 : read_only[k];
    }
    judge_.scores(finalists);
  }

  // The screen is least sure about tables that are written, so their changes are questioned first.
  std::vector<Design> likeliest_neighbours(std::size_t most_new) {
    std::vector<Move> moves = reversals(best_, space_, survey_);
    for (std::size_t k = 0; k < space_.knobs.size(); ++k) {
      const std::vector<Move> more = moves_of(k, space_, survey_);
      moves.insert(moves.end(), more.begin(), more.end());
    }
    const std::vector<Design> designs = neighbours(best_, moves);
    const std::vector<Score> scores =
        screen_.scores_near(best_, designs, screen_.work() + budget_.screen_work / 4 / most_rounds);
    const Score present = screen_.score(best_);
    std::multimap<std::pair<int, double>, std::size_t> ranked;
    for (std::size_t d = 0; d < designs.size(); ++d) {
      const Move move = move_between(best_, designs[d]);
      const bool is_doubtful = move.size() == 1 && is_written(move.begin()->first);
      const int rank = gains(scores[d], present, least_simulated_gain)                                ? 0
                       : is_doubtful && only_reverses(move)                                           ? 1
                       : scores[d].total() == present.total() && !is_doubtful && !only_reverses(move) ? 3
                                                                                                      : 2;
      if (!harms(scores[d], present)) ranked.insert({{rank, scores[d].total()}, d});
    }
    std::vector<Design> chosen;
    for (const auto& entry : ranked) {
      const Design& design = designs[entry.second];
      if (!judge_.knows(design) && most_new == 0) continue;
      most_new -= judge_.knows(design) ? 0 : 1;
      chosen.push_back(design);
    }
    return chosen;
  }

  bool is_welcome(const Design& design, const Score& present) {
    const Score score = judge_.score(design);
    if (harms(score, judge_.given())) return false;
    return only_reverses(move_between(best_, design)) ? !gains(present, score)
                                                      : gains(score, present, least_simulated_gain);
  }

  // Takes the best of the welcome moves, or all of them together if that is as good.
  bool improve(std::size_t most_simulations) {
    std::vector<Design> designs = likeliest_neighbours(most_simulations);
    judge_.scores(designs);
    const Score present = judge_.score(best_);
    std::erase_if(designs, [&](const Design& design) { return !is_welcome(design, present); });
    if (designs.empty()) return false;
    const auto leader = std::ranges::min_element(designs, [&](const Design& a, const Design& b) {
      return is_ahead(judge_.score(a), judge_.score(b));
    });
    Move together = move_between(best_, *leader);
    for (const Design& design : designs) {
      const Move move = move_between(best_, design);
      if (std::ranges::none_of(move, [&](const auto& turn) { return together.contains(turn.first); }))
        together.insert(move.begin(), move.end());
    }
    const Design joint = after(best_, together);
    const Score alone = judge_.score(*leader);
    best_ = *leader;
    if (joint != best_ && is_welcome(joint, alone)) best_ = joint;
    return true;
  }

  const Survey& survey_;
  const Space& space_;
  Screen& screen_;
  Judge& judge_;
  Budget budget_;
  Design best_;
};

}  // namespace

Found search(const Survey& survey, const Space& space, const Design& ruled, Screen& screen, Judge& judge,
             Budget budget) {
  return Search(survey, space, screen, judge, budget).run(ruled);
}

}  // namespace poolsim::advisor
