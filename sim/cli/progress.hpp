#pragma once

#include <chrono>

#include "sim/runtime/simulation.hpp"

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

// Erases the line, if there is one. Safe in a signal handler.
void clear_progress();

}  // namespace poolsim
