#pragma once

#include <cstddef>
#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

#include "sim/study/study.hpp"

namespace poolsim {

// A process of a study died or met an internal error, and the study has no answer without it.
struct Crash : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// What became of one process.
struct Finished {
  enum class State { done, refused, crashed };
  State state = State::crashed;
  std::string text;                     // its answer; or, in words, why there is none
  std::vector<Diagnostic> diagnostics;  // if its input was refused

  // Throws InputError if it was refused, and Crash if it crashed.
  const std::string& answer() const;
};

std::size_t usable_cores();

using Task = std::function<std::string()>;

// Runs each task in a forked process, `jobs` at a time (0: one for each core), and answers in the tasks'
// order. The caller must not have started SimGrid. The processes die with the caller, however that ends.
std::vector<Finished> run_apart(const std::vector<Task>& tasks, std::size_t jobs);

// The same for `count` numbered tasks, whose answers are handed over as they end and not kept.
void run_apart(std::size_t count, const std::function<std::string(std::size_t)>& task, std::size_t jobs,
               const std::function<void(std::size_t, Finished)>& on_end);

}  // namespace poolsim
