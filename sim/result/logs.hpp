#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "models/core/calendar.hpp"

namespace poolsim {

struct ObservedTimes {
  Seconds mean, p50, p95;
};

// What became of one statement of a query history.
struct LogLine {
  std::string outline, state, reason;  // the reason is that of a skip
  int line = 0;                        // of its most frequent text
  double requests = 0;
  std::size_t texts = 0, samples = 0;
  std::optional<ObservedTimes> observed;
};

// A workload's query history. All counts are of its requests.
struct LogResult {
  std::size_t workload = 0;
  std::string file, source, dialect;
  bool is_timed = false;
  std::optional<Instant> first, last;
  double covered = 0, not_understood = 0, truncated = 0, rare = 0;
  double no_work = 0, needs_session = 0;  // covered, but not replayed
  double failed = 0, empty = 0;           // in no total
  std::optional<ObservedTimes> observed;  // of those that are replayed
  std::vector<LogLine> statements;        // as those of its workload

  double requests() const { return covered + not_understood + truncated + rare; }
};

}  // namespace poolsim
