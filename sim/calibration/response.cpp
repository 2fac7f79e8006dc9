#include "sim/calibration/response.hpp"

#include <algorithm>
#include <cmath>

namespace poolsim::calibration {
namespace {

constexpr double probe_step = 0.25;  // wide enough to span the small jumps that queues make
constexpr double least_slope = 1e-3;

}  // namespace

Response::Response(const Profile& base, std::vector<Family> families, std::vector<Experiment> experiments,
                   std::size_t jobs)
    : base_(base), families_(std::move(families)), experiments_(std::move(experiments)), jobs_(jobs) {}

const Numbers& Response::predict(const Numbers& shift) {
  if (!predictions_.contains(shift))
    predictions_[shift] = predict_all(experiments_, profile_at(shift), jobs_);
  return predictions_.at(shift);
}

void Response::take_slopes(const Numbers& shift) {
  if (std::ranges::find(slopes_, shift, &Slopes::at) != slopes_.end()) return;
  const Numbers& centre = predict(shift);
  std::vector<std::pair<std::size_t, std::size_t>> probes;
  std::vector<std::function<Numbers()>> tasks;
  for (std::size_t f = 0; f < families_.size(); ++f) {
    Numbers probe = shift;
    probe[f] += probe_step;
    for (std::size_t e = 0; e < experiments_.size(); ++e) {
      if (untouched_.contains({f, e})) continue;
      probes.emplace_back(f, e);
      tasks.emplace_back([this, e, probe] { return experiments_[e].predict(profile_at(probe)); });
    }
  }
  const std::vector<Numbers> answers = numbers_apart(tasks, jobs_);
  Slopes slopes{shift, std::vector<Numbers>(centre.size(), Numbers(families_.size()))};
  for (std::size_t p = 0; p < probes.size(); ++p) {
    const auto [f, e] = probes[p];
    // A device counts only while it is a step's bottleneck, which it may yet become.
    bool can_touch = std::ranges::any_of(families_[f].constants, [](auto* one) { return is_rate(*one); });
    for (std::size_t i = 0; i < answers[p].size(); ++i) {
      const std::size_t row = experiments_[e].rows[i];
      const double slope = (answers[p][i] / centre[row] - 1) / std::expm1(probe_step);
      slopes.by_row[row][f] = std::isfinite(slope) ? slope : 0;
      can_touch = can_touch || std::abs(slope) > least_slope;
    }
    if (!can_touch) untouched_.insert(probes[p]);
  }
  slopes_.push_back(std::move(slopes));
}

const Slopes& Response::nearest_slopes(const Numbers& shift) const {
  return *std::ranges::min_element(slopes_, {}, [&](const Slopes& slopes) {
    double distance = 0;
    for (std::size_t f = 0; f < shift.size(); ++f) distance += std::pow(shift[f] - slopes.at[f], 2);
    return distance;
  });
}

std::vector<Numbers> Response::apart(const std::vector<std::function<Numbers()>>& tasks) {
  std::vector<std::function<Numbers()>> serial;
  serial.reserve(tasks.size());
  for (const auto& task : tasks) {
    serial.emplace_back([&] {
      jobs_ = 1;
      return task();
    });
  }
  return numbers_apart(serial, jobs_);
}

}  // namespace poolsim::calibration
