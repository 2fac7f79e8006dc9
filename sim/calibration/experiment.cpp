#include "sim/calibration/experiment.hpp"

#include <cstring>

#include "sim/study/runner.hpp"

namespace poolsim::calibration {

std::vector<Numbers> numbers_apart(const std::vector<std::function<Numbers()>>& tasks, std::size_t jobs) {
  std::vector<Task> packing;
  packing.reserve(tasks.size());
  for (const auto& task : tasks) {
    packing.emplace_back([&task] {
      const Numbers numbers = task();
      return std::string(reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(double));
    });
  }
  std::vector<Numbers> answers;
  for (const Finished& finished : run_apart(packing, jobs)) {
    const std::string& bytes = finished.answer();
    std::memcpy(answers.emplace_back(bytes.size() / sizeof(double)).data(), bytes.data(), bytes.size());
  }
  return answers;
}

Numbers predict_all(const std::vector<Experiment>& experiments, const Profile& profile, std::size_t jobs) {
  std::vector<std::function<Numbers()>> tasks;
  std::size_t rows = 0;
  for (const Experiment& experiment : experiments) {
    tasks.emplace_back([&] { return experiment.predict(profile); });
    rows += experiment.rows.size();
  }
  const std::vector<Numbers> answers = numbers_apart(tasks, jobs);
  Numbers predicted(rows);
  for (std::size_t e = 0; e < experiments.size(); ++e) {
    for (std::size_t i = 0; i < answers[e].size(); ++i)
      predicted.at(experiments[e].rows.at(i)) = answers[e][i];
  }
  return predicted;
}

}  // namespace poolsim::calibration
