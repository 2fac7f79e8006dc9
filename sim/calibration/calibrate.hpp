#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "sim/calibration/errors.hpp"
#include "sim/report/report.hpp"

namespace poolsim::calibration {

// A profile fitted to the user's own timings.
struct Calibration {
  struct Row {
    std::string name;
    WorkKind kind = WorkKind::queries;
    std::size_t repeats = 0;
    double observed = 0, before = 0, after = 0;
    double left_out = 0;  // predicted by a fit to the other rows
  };
  struct Move {
    std::string what;
    double slower = 1;
  };

  Profile profile;
  std::vector<Row> rows;
  std::vector<Move> moves;
  std::vector<std::string> remarks;
  std::vector<Skipped> skipped;

  ErrorRange errors(double Row::*predicted) const;
};

// Throws InputError for bad timings, and if no profile explains them.
Calibration calibrate(const StudyInput& input, const std::filesystem::path& timings, std::size_t jobs);

std::string summary_of(const Calibration& calibration);  // the errors, and what moved
Report report_of(const Calibration& calibration);        // its text is the profile

}  // namespace poolsim::calibration
