#include "sim/advisor/descent.hpp"

#include <algorithm>

namespace poolsim::advisor {
namespace {

Design best_neighbour(const Design& design, const std::vector<Move>& moves, Screen& screen,
                      const Score& given, std::size_t most_work) {
  const std::vector<Design> designs = neighbours(design, moves);
  const std::vector<Score> scores = screen.scores_near(design, designs, most_work);
  const Score present = screen.score(design);
  std::optional<std::size_t> best;
  for (std::size_t d = 0; d < designs.size(); ++d) {
    // A start may have faults of its own, which a move need not mend all at once.
    if (harms(scores[d], given) && harms(scores[d], present)) continue;
    if (gains(scores[d], present) && (!best || is_ahead(scores[d], scores[*best]))) best = d;
  }
  return best && gains(screen.score(designs[*best]), present) ? designs[*best] : design;
}

Design without_ties(Design design, Screen& screen, const Space& space, const Survey& survey,
                    const Score& given) {
  for (Design before; std::exchange(before, design) != design;) {
    // The smallest tables first: the large ones' gains may rest on them.
    std::vector<Move> moves = reversals(design, space, survey);
    std::ranges::stable_sort(moves, [](const Move& a, const Move& b) {
      return a.size() != b.size() ? a.size() < b.size() : a > b;
    });
    for (const Move& move : moves) {
      const std::vector<Score> scores = screen.scores({design, after(design, move)});
      if (harms(scores[1], given) && harms(scores[1], scores[0])) continue;
      if (!gains(scores[0], scores[1])) design = after(design, move);
    }
  }
  return design;
}

}  // namespace

std::vector<Design> neighbours(const Design& design, const std::vector<Move>& moves) {
  std::set<Design> seen{design};
  std::vector<Design> designs;
  for (const Move& move : moves) {
    Design next = after(design, move);
    if (seen.insert(next).second) designs.push_back(std::move(next));
  }
  return designs;
}

Design descend(Design start, Screen& screen, const Space& space, const Survey& survey,
               std::size_t most_work) {
  const Score given = screen.score(space.as_given());
  Design design = std::move(start);
  for (Design before; std::exchange(before, design) != design && screen.work() < most_work;) {
    for (std::size_t k = 0; k < space.knobs.size(); ++k) {
      if (space.knobs[k].field != Field::resource_class)
        design = best_neighbour(design, moves_of(k, space, survey), screen, given, most_work);
    }
  }
  return without_ties(std::move(design), screen, space, survey, given);
}

}  // namespace poolsim::advisor
