#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "models/core/diagnostics.hpp"

namespace poolsim::calibration {

struct Timing {
  std::string name;
  double seconds = 0;
  Position where;
};

// The user's own timings.
struct Observed {
  Position file;
  std::vector<Timing> timings;
  bool is_by_label = false;          // from an export of exec_requests
  bool is_less_queueing = false;     // the time spent waiting to start is taken off
  std::vector<std::string> remarks;  // what was left out, and why
};

// Faulty rows go to `notes`. Throws InputError if the file as a whole cannot be read.
Observed read_observed(const std::filesystem::path& file, Notes& notes);

}  // namespace poolsim::calibration
