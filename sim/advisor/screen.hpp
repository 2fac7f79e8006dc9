#pragma once

#include <map>
#include <optional>
#include <set>

#include "sim/advisor/scenes.hpp"
#include "sim/advisor/score.hpp"

namespace poolsim::advisor {

// Scores designs without a simulation: each scene is timed alone on the pool, once for each design of the
// tables that it names. It sees no queue, no lock and no wear from repeated loads.
class Screen {
 public:
  Screen(const Survey& survey, const Space& space, std::size_t jobs);

  Score score(const Design& design);
  std::vector<Score> scores(const std::vector<Design>& designs);

  // Designs near `base`. Their longest scenes are timed first, and one that can hardly catch up is timed no
  // further; nor is any once work() reaches `most_work`. What is not timed counts as in `base`.
  std::vector<Score> scores_near(const Design& base, const std::vector<Design>& designs,
                                 std::size_t most_work);

  // Makes this workload's time count more, as when it misses a target.
  void stress(std::size_t workload, double factor);
  void relax();

  std::size_t timed() const { return timed_; }  // statements
  std::size_t work() const { return work_; }    // see Call::work

 private:
  // A scene, and the choices of its knobs.
  using Take = std::pair<std::size_t, std::vector<std::size_t>>;

  Take take_of(std::size_t scene, const Design& design) const;
  void time_all(const std::map<Take, const Design*>& wanted);
  std::vector<double> time_one(std::size_t scene, const Design& design);
  const std::optional<StoredTable>* stored(TableId table, const Design& design);  // null if it is as given
  void enter(Score& score, const Take& take) const;

  const Survey& survey_;
  const Space& space_;
  std::size_t jobs_, timed_ = 0, work_ = 0;
  std::vector<Scene> scenes_;
  std::vector<double> weights_;      // by call
  std::vector<Workload> workloads_;  // without their entries
  std::map<Take, std::vector<double>> times_;
  std::map<std::vector<std::size_t>, std::optional<StoredTable>> tables_;  // absent if it cannot be filled
};

}  // namespace poolsim::advisor
