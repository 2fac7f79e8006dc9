#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "models/session/client.hpp"
#include "sim/result/history.hpp"
#include "sim/result/result.hpp"

namespace poolsim {

struct EntryId {
  std::size_t workload = 0, entry = 0;
  bool operator==(const EntryId&) const = default;
};

// Tests hold each to the next, which is slower: the plug-in with alike jobs folded together, the plug-in with
// every job, and native SimGrid activities. Folding loses the time at which each distribution ends.
enum class Backend { folded, sharing, native };

// How far a run has come.
struct RunProgress {
  Instant now;
  std::optional<double> share;  // of the duration, if there is one
  std::int64_t requests = 0;
};

struct Simulation {
  ServiceLevel level;
  Hardware hardware;
  std::uint64_t seed = 1;
  Instant start;
  std::optional<Seconds> duration;
  std::vector<Workload> workloads;
  std::vector<Target> targets;
  std::vector<ScheduledAction> schedule;
  Prices prices;
  Profile profile = default_profile();  // gives the machines of other levels
  Service* service = nullptr;
  // These cut the run short; arrivals come as they would without.
  std::optional<Seconds> stop_at;
  std::optional<EntryId> stop_after;  // its first execution, whatever becomes of it
  bool keep_history = false;
  Backend backend = Backend::folded;
  std::function<void(const RunProgress&)> on_progress;  // called often
};

struct Outcome {
  PoolResult pool;
  std::vector<WorkloadResult> workloads;
  std::vector<TargetResult> targets;
  std::vector<Assumption> assumptions;  // the runtime's own
  History history;
  bool stopped = false;  // it reached `stop_at` or `stop_after`
  // If it stopped: these keep their temporary tables and transactions, and must not outlive the service.
  std::vector<std::unique_ptr<Client>> open_clients;
};

// Once in a process, since SimGrid allows one engine.
Outcome simulate(const Simulation& simulation);

}  // namespace poolsim
