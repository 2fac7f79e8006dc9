#pragma once

#include <string>
#include <vector>

#include "sim/calibration/cases.hpp"

namespace poolsim::calibration {

inline constexpr int recorded_figures = 5;

void predict_cases(Cases& cases, const Profile& profile, std::size_t jobs);  // fills in `predicted`

// The errors of a group of cases. Bounds are not among them, since one that holds would pass for a perfect
// hit.
struct Score {
  std::string name;
  std::size_t count = 0;
  ErrorRange fitted, left_out;
};

// Of times: all of grades A and B, each source, and grade C.
std::vector<Score> scores_by_source(const Cases& cases);
// By WorkKind; grade C joins a kind that has few others.
std::vector<Score> scores_by_work(const Cases& cases);
std::vector<Score> scores_of_storage(const Cases& cases);  // sizes, rowgroups and rows moved
ProfileErrors errors_by_work(const Cases& cases);

// Two designs in one experiment, of which one measured over 1.5 times the other.
struct Rivalry {
  const Case *larger, *smaller;

  bool is_ranked_by(double Case::*prediction) const { return larger->*prediction > smaller->*prediction; }
};

std::vector<Rivalry> rivalries(const Cases& cases);

// In words, each figure of `now` that is not as `recorded` has it, beyond what rounding explains.
std::vector<std::string> changes_in_accuracy(const Cases& recorded, const Cases& now);

}  // namespace poolsim::calibration
