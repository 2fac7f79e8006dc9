#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <vector>

#include "models/cost/request.hpp"
#include "models/pool/workload_group.hpp"
#include "models/session/client.hpp"

namespace poolsim {

// What the service's system views remember of a run. Times count from the scenario's start; one that is
// absent had not come when the run ended.

struct StepRecord {
  Seconds start;
  std::optional<Seconds> end;
  bool completed = false;                // if not, it ended as its request did
  PerDistribution distribution_end_s{};  // when each finished its CPU and disk work; infinite if it did not
};

struct RequestRecord {
  std::int64_t id = 0, session = 0;  // both count from 1
  std::shared_ptr<const Request> request;
  Placement placement;
  bool governed = true;
  std::optional<double> granted_pct;  // once a governed one has started
  Seconds submitted;
  std::optional<Seconds> compiled, locked, started, ended;
  Ending ending;                  // once it has ended
  std::vector<StepRecord> steps;  // those that began; kept for the last 1,000 requests
};

using History = std::deque<RequestRecord>;  // the last 10,000, by id

}  // namespace poolsim
