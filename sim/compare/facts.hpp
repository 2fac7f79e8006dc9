#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "models/core/units.hpp"

namespace poolsim::comparing {

// What a result's JSON says, in types. Times and bytes are means for one execution.

struct WorkFacts {
  std::string name, group;
  double completed = 0, lost = 0, unfinished = 0;  // lost: failed or rejected
  std::optional<double> mean_s, p95_s;
  Seconds queue_wait, lock_wait;
  Seconds shrinks, stays, waits;
  std::map<std::string, double> mechanisms;   // shares of its time, where they reach a tenth
  std::map<std::string, Seconds> waited_for;  // of a workload, in all
  std::map<std::string, double> errors;
  std::vector<std::string> moves, views;
  Bytes moved, scanned, spilled, logged, cold;
  double cached_share = 0;  // of its requests
  bool is_page = false;

  double arrivals() const { return completed + lost + unfinished; }
  Seconds running() const { return shrinks + stays; }
  double share_of(const std::string& mechanism) const;
};

struct WorkloadFacts {
  WorkFacts whole;  // with its statements' moves, errors and bytes
  std::vector<WorkFacts> statements;
};

struct TableFacts {
  std::string name, distribution, index;
  double rows = 0, partitions = 0;
  Bytes size;
  double max_over_mean = 1;  // with median luck
  double mean_compressed_rows = 0, delta_rows = 0, deleted_rows = 0;
};

struct TargetFacts {
  std::string name, note;
  std::optional<bool> met;
  bool is_within_doubt = false;
};

struct FindingFacts {
  std::string code, object, message, fix;
};

struct PoolFacts {
  std::string level, saturation;
  double nodes = 0, cost_usd_per_month = 0, storage_usd_per_month = 0;
  double cpu_pct = 0, peak_running = 0;
  Seconds paused;
  std::map<std::string, double> billed_hours;
};

struct Facts {
  bool is_simulated = false;  // by `run`, and not only checked
  PoolFacts pool;
  std::vector<WorkloadFacts> workloads;
  std::vector<TableFacts> tables;
  std::vector<TargetFacts> targets;
  std::vector<FindingFacts> findings;
};

// Throws nlohmann::json::exception if a field is missing or of the wrong type.
Facts facts_of(const nlohmann::ordered_json& result);

// Its key in `waited_for_s` and its words, for the cause of most of a workload's queueing.
struct MainWait {
  std::string key, words;
};
std::optional<MainWait> main_queue_cause(const WorkFacts& workload);

}  // namespace poolsim::comparing
