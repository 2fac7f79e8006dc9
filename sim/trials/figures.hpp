#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <nlohmann/json_fwd.hpp>

namespace poolsim::trials {

using Json = nlohmann::ordered_json;

// How a workload or a statement fared. Times are of what completed, and absent if nothing did.
struct Served {
  std::string name;
  double completed = 0, unfinished = 0;
  double lost = 0;  // failed, rejected, or never begun because of an overlap or a parent
  std::optional<double> mean_s, p50_s, p95_s, p99_s, max_s, queue_wait_s, lock_wait_s;
  std::vector<Served> statements;  // of a workload

  double lost_pct() const;
  double unfinished_pct() const;
};

struct TargetFigures {
  std::string target;
  // Infinite when lost requests decide it. A time of day is moved by a day if need be, so that it is above
  // the limit exactly when it is late.
  std::optional<double> actual;
  std::optional<double> limit;  // absent in the saved result of a plain run
  std::optional<bool> met;
};

// The little that is kept of one replication.
struct Figures {
  std::uint64_t seed = 1;
  double cost_usd_per_month = 0;
  double skipped = 0;  // statements of SQL
  std::vector<Served> workloads;
  std::vector<TargetFigures> targets;

  // A workload, or with `statement` one of its statements; null if there is none. Names ignore case.
  const Served* find(const std::string& workload, const std::string& statement = {}) const;

  double lost_pct() const;        // of the workload that loses most
  double unfinished_pct() const;  // likewise

  // The geometric mean of the workloads' mean latencies, so that a long job does not drown a dashboard.
  std::optional<double> time_s() const;
};

Figures figures_of(const Json& result);  // of the JSON of `run`; that of `check` gives only the cost

// As `samples` holds them in a study's JSON.
Json sample_json(const Figures& figures);
Figures read_sample(const Json& sample);

}  // namespace poolsim::trials
