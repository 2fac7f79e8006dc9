#pragma once

#include <chrono>
#include <iosfwd>

#include "sim/runtime/simulation.hpp"
#include "sim/trials/trial.hpp"

namespace poolsim {

// One line on standard error that is rewritten as a long run goes on.
class ProgressLine {
 public:
  ProgressLine() = default;
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine();

  static bool is_wanted();  // standard error is a terminal

  void show(const RunProgress& progress);  // silent for the first second

 private:
  std::chrono::steady_clock::time_point due_ = std::chrono::steady_clock::now() + std::chrono::seconds(1);
};

// The progress of a study: a bar on a terminal and, wherever standard error leads, a line if it resumes, is
// large or will take long. A `done` of 0 begins a batch of simulations.
class StudyProgress {
 public:
  using Clock = std::chrono::steady_clock;

  explicit StudyProgress(std::ostream& notices) : notices_(notices) {}
  void show(const trials::Progress& progress, Clock::time_point now = Clock::now());

 private:
  std::ostream& notices_;
  Clock::time_point began_, due_;
  bool has_warned_ = false, has_resumed_ = false;
};

// Erases the line, if there is one. Safe in a signal handler.
void clear_progress();

}  // namespace poolsim
