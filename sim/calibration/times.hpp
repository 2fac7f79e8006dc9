#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/study/study.hpp"

namespace poolsim::calibration {

// The mean time, in one run, of a statement, a whole workload or the requests that carry a label.
struct Timed {
  enum class Of { statement, workload, label };
  Of of = Of::statement;
  std::string name;        // WORKLOAD.STATEMENT, WORKLOAD or the label
  std::string short_name;  // without the workload
  WorkKind kind = WorkKind::queries;
  bool has_completed = false;
  bool has_skips = false;  // some of its SQL is not simulated
  double seconds = 0, unqueued_seconds = 0;
  double longest_seconds = 0;
  std::string sole_statement;  // of a label or a workload that stands for just one

  const std::string& identity() const { return sole_statement.empty() ? name : sole_statement; }
};

struct RunTimes {
  std::vector<Timed> timed;
  std::int64_t requests = 0;

  const Timed* find(Timed::Of of, const std::string& name) const;
};

// Starts SimGrid, so it needs a process of its own.
RunTimes simulate_times(const StudyInput& input, std::optional<Seconds> stop_at = {});

// The same, from a new process.
RunTimes times_apart(const StudyInput& input, std::optional<Seconds> stop_at);

}  // namespace poolsim::calibration
