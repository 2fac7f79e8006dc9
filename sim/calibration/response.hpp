#pragma once

#include <map>
#include <set>
#include <utility>

#include "sim/calibration/experiment.hpp"
#include "sim/calibration/surrogate.hpp"

namespace poolsim::calibration {

// The simulator, as a function of how far each family is shifted from a profile. It remembers what it has
// run. It knows no measurement, so fits to different measurements can share it.
class Response {
 public:
  Response(const Profile& base, std::vector<Family> families, std::vector<Experiment> experiments,
           std::size_t jobs);

  const std::vector<Family>& families() const { return families_; }
  Profile profile_at(const Numbers& shift) const { return shifted(base_, families_, shift); }
  const Numbers& predict(const Numbers& shift);

  // By finite differences: a simulation for each family and each experiment that it can touch.
  void take_slopes(const Numbers& shift);
  const Slopes& nearest_slopes(const Numbers& shift) const;

  // A process for each task, in each of which this object runs one simulation at a time.
  std::vector<Numbers> apart(const std::vector<std::function<Numbers()>>& tasks);

 private:
  Profile base_;
  std::vector<Family> families_;
  std::vector<Experiment> experiments_;
  std::size_t jobs_;
  std::map<Numbers, Numbers> predictions_;
  std::vector<Slopes> slopes_;
  std::set<std::pair<std::size_t, std::size_t>> untouched_;  // a family and an experiment
};

}  // namespace poolsim::calibration
