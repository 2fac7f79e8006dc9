#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "sim/trials/study.hpp"

namespace poolsim::comparing {

// One argument of `compare`: a saved result, or a scenario that is yet to be run.
struct Operand {
  std::filesystem::path path;
  std::optional<trials::Study> saved;
};

// Throws InputError for a saved result that is damaged, foreign or too new.
std::vector<Operand> load_operands(const std::vector<std::filesystem::path>& paths);

// A study for each operand, with runs whose labels tell them apart. Scenarios are checked first, and then run
// on the seeds of the first operand. Throws InputError.
std::vector<trials::Study> run_operands(std::vector<Operand> operands, trials::Plan plan);

}  // namespace poolsim::comparing
