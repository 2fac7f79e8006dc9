#pragma once

#include <cstdint>
#include <functional>

#include "sim/runtime/connection_pool.hpp"
#include "sim/runtime/connections.hpp"

namespace poolsim {

// What the arrivals of one workload share.
struct Desk {
  const Simulation& simulation;
  EventLoop& loop;
  Availability& availability;
  Connections& connections;
  std::size_t index = 0;
  const Workload& workload = simulation.workloads[index];
  Ledger ledger{workload, simulation.profile.errors};
  ConnectionPool places{loop, workload.max_connections};

  // True if the run stops after this entry.
  bool stops_after(std::size_t entry) const;
};

// Runs entries one after another, on one connection for as long as that lasts. It waits for a place,
// connects, retries, and takes the actions on the pool that an entry asks for.
class Caller {
 public:
  // What came of an entry, over all its attempts.
  struct Answer {
    Fate fate = Fate::completed;
    Progress progress;
    std::string error;
    bool found_offline = false;  // its last attempt could not connect, since the pool was not online
  };

  // `on_answer` may be called from within `run`, and may destroy the caller.
  Caller(Desk& desk, std::uint64_t arrival, std::function<void(Answer)> on_answer);
  Caller(const Caller&) = delete;  // callbacks refer to it
  Caller& operator=(const Caller&) = delete;

  // It hangs up after the last entry.
  void run(std::size_t entry, bool is_last, std::optional<Seconds> cancel_after);

  // Keeps the connection, but lets others have its place in the meantime.
  void stand_aside();
  void hang_up();

  // The run ends. Gives the waits of the entry that is under way, as far as they are known.
  Progress leave_unfinished();

 private:
  enum class State { idle, waiting_for_place, working, waiting_to_retry };

  void attempt();
  void stop_waiting();
  void connect();
  void act(const PoolAction& action);
  void end_attempt();

  Desk& desk_;
  std::uint64_t arrival_;
  std::function<void(Answer)> on_answer_;
  State state_ = State::idle;
  bool has_place_ = false, is_last_ = false;
  std::int64_t session_ = 0;  // none is 0
  std::size_t entry_ = 0;
  std::optional<Seconds> cancel_after_;
  Execution execution_;
  Answer answer_;
};

}  // namespace poolsim
