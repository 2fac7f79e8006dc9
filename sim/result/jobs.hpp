#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "models/core/units.hpp"

namespace poolsim {

// What a statement or a workload sent to the pool.
struct Sent {
  std::int64_t requests = 0, result_cache_hits = 0, retries = 0;
  Bytes cold;                                      // a mean over those that completed or failed
  std::map<std::string, std::int64_t> views_used;  // requests, by materialized view
};

// One occurrence of a job. Times count from the scenario's start.
struct Occurrence {
  enum class State { completed, failed, rejected, unfinished, skipped, not_run };

  std::string workload;
  State state = State::completed;
  Seconds origin;      // when the root of its graph arrived; it names the night
  Seconds due;         // by the clock, or when its last parent ended
  Seconds start, end;  // it starts late behind `overlap: queue`; if unfinished, it ends with the run
  Seconds queue_wait, lock_wait, connection_wait;
  int retries = 0;
};

inline std::string to_string(Occurrence::State state) {
  return std::vector<std::string>{"completed", "failed", "rejected", "unfinished", "skipped", "not_run"}.at(
      static_cast<std::size_t>(state));
}

struct JobResult {
  // These never arrived.
  std::int64_t skipped = 0;    // by `overlap: skip`
  std::int64_t not_run = 0;    // a parent failed, was skipped or was not run
  std::int64_t unmatched = 0;  // one parent was due, and another had no occurrence near it
  // The first few hundred to end; empty for `rate` and `clients` outside a graph.
  std::vector<Occurrence> occurrences;
  // Of the graph's longest night, from a root on. Only the workload at which it ends has it.
  std::vector<Occurrence> critical_path;
};

}  // namespace poolsim
