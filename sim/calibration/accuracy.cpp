#include "sim/calibration/accuracy.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

namespace poolsim::calibration {
namespace {

constexpr std::size_t fewest_for_a_range = 5;
constexpr double clear_difference = 1.5;
// A figure may drift this far before the record counts as stale.
constexpr double tolerated_worsening = 1.01, tolerated_bettering = 1.03;

template <class Test>
Score score_where(std::string name, const Cases& cases, Test test) {
  Numbers fitted, left_out;
  for (const Case& one : cases) {
    if (one.bound != Bound::value || !test(one)) continue;
    fitted.push_back(error_of(one.predicted, one.measured));
    left_out.push_back(error_of(one.left_out, one.measured));
  }
  return {std::move(name), fitted.size(), range_of(fitted), range_of(left_out)};
}

std::vector<Score> all_scores(const Cases& cases) {
  std::vector<Score> scores = scores_by_source(cases);
  for (const auto& more : {scores_by_work(cases), scores_of_storage(cases)})
    scores.insert(scores.end(), more.begin(), more.end());
  return scores;
}

}  // namespace

void predict_cases(Cases& cases, const Profile& profile, std::size_t jobs) {
  const Numbers predicted = predict_all(experiments_for(cases), profile, jobs);
  for (std::size_t row = 0; row < cases.size(); ++row)
    cases[row].predicted = to_figures(predicted[row], recorded_figures);
}

std::vector<Score> scores_by_source(const Cases& cases) {
  std::vector<Score> scores{
      score_where("All of grades A and B", cases, [](const Case& one) { return one.is_fitted(); })};
  std::set<std::string> seen;
  for (const Case& first : cases) {
    if (!first.is_fitted() || !seen.insert(first.source).second) continue;
    scores.push_back(score_where("Source " + first.source, cases, [&](const Case& one) {
      return one.is_fitted() && one.source == first.source;
    }));
  }
  scores.push_back(score_where("Grade C, never fitted", cases,
                               [](const Case& one) { return one.work && !one.is_fitted(); }));
  return scores;
}

std::vector<Score> scores_by_work(const Cases& cases) {
  std::vector<Score> scores;
  for (const std::string_view name : work_kind_names) {
    const auto is_of_kind = [kind = static_cast<WorkKind>(scores.size())](const Case& one) {
      return one.work == kind;
    };
    const Score sound = score_where(std::string(name), cases,
                                    [&](const Case& one) { return is_of_kind(one) && one.is_fitted(); });
    scores.push_back(sound.count >= fewest_for_a_range
                         ? sound
                         : score_where(sound.name + ", with grade C", cases, is_of_kind));
  }
  return scores;
}

std::vector<Score> scores_of_storage(const Cases& cases) {
  const auto score = [&](const char* name, const char* quantity) {
    return score_where(name, cases,
                       [&](const Case& one) { return one.quantity == quantity && one.grade != 'C'; });
  };
  return {score("Table sizes", "size_bytes"), score("Rows in a rowgroup", "mean_rowgroup_rows"),
          score("Rows moved by a step", "step_rows")};
}

ProfileErrors errors_by_work(const Cases& cases) {
  ProfileErrors errors;
  std::ranges::transform(scores_by_work(cases), errors.begin(), [](const Score& score) {
    return ErrorRange{to_figures(score.left_out.median, 3), to_figures(score.left_out.p90, 3)};
  });
  return errors;
}

std::vector<Rivalry> rivalries(const Cases& cases) {
  std::vector<Rivalry> pairs;
  for (const Case& larger : cases) {
    for (const Case& smaller : cases) {
      const bool are_rivals =
          !larger.rivals.empty() && larger.rivals == smaller.rivals && larger.source == smaller.source;
      const bool is_certain = larger.bound != Bound::upper && smaller.bound != Bound::lower;
      if (are_rivals && is_certain && larger.measured > clear_difference * smaller.measured)
        pairs.push_back({&larger, &smaller});
    }
  }
  return pairs;
}

std::vector<std::string> changes_in_accuracy(const Cases& recorded, const Cases& now) {
  std::vector<std::string> changes;
  const auto compare = [&](const std::string& figure, double was, double is) {
    if (is <= was * tolerated_worsening && is >= was / tolerated_bettering) return;
    changes.push_back(
        fmt::format("{} got {}: {:.2f}, recorded as {:.2f}", figure, is < was ? "better" : "worse", is, was));
  };
  const std::vector<Score> before = all_scores(recorded), after = all_scores(now);
  for (std::size_t i = 0; i < before.size(); ++i) {
    compare(before[i].name + ": the median error", before[i].fitted.median, after.at(i).fitted.median);
    compare(before[i].name + ": the 90th percentile", before[i].fitted.p90, after.at(i).fitted.p90);
  }
  const std::vector<Rivalry> old_pairs = rivalries(recorded), pairs = rivalries(now);
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const bool is_right = pairs[i].is_ranked_by(&Case::predicted);
    if (is_right == old_pairs.at(i).is_ranked_by(&Case::predicted)) continue;
    changes.push_back(fmt::format("{} and {} are now ranked {}", pairs[i].larger->full_name(),
                                  pairs[i].smaller->name, is_right ? "rightly" : "wrongly"));
  }
  return changes;
}

}  // namespace poolsim::calibration
