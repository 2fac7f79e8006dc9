#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "models/pool/admission.hpp"
#include "models/pool/locks.hpp"
#include "sim/runtime/meters.hpp"
#include "sim/runtime/step_runner.hpp"

namespace poolsim {

// What became of a request.
struct Receipt {
  std::shared_ptr<const Request> request;  // as it ran; as compiled if it never started
  Ending ending;
  Seconds elapsed, queue_wait, lock_wait;
};

// Takes each request through compilation, its locks, the queue and its steps, and tells its client.
// A session has one request at a time.
class ControlNode {
 public:
  struct Submission {
    std::int64_t session = 0;
    Client* client = nullptr;
    std::optional<EntryId> entry;  // absent for the pool's own work
    std::shared_ptr<const Request> request;
    std::function<void()> on_start;
    std::function<void(Receipt)> on_end;  // never called from within `submit`
  };

  ControlNode(const Simulation& simulation, EventLoop& loop, Machines& machines);

  void submit(Submission submission);

  // Ends the session's request wherever it is, and calls its `on_end`. A rollback runs on: then only the
  // client is told.
  void cancel(std::int64_t session, const std::string& error);

  void release_locks(std::int64_t session);

  // The pool comes back on other machines, with an empty tempdb and no history. It must be idle.
  void reopen(const ServiceLevel& level, const Hardware& hardware, Machines& machines);

  Meters take_meters();  // since the last call

  bool is_idle() const { return active_.empty(); }
  int running() const { return admission_.running(); }  // both count governed requests
  int queued() const { return admission_.queued(); }

  // Ends the run, and fills in the pool, the history, and each workload's concurrency and waits.
  void report(Outcome& outcome, Seconds simulated);

 private:
  enum class Phase { compiling, locking, locked, queued, running };
  struct Active : Submission {
    std::int64_t id = 0;
    bool governed = true;
    Phase phase = Phase::compiling;
    EventLoop::Timer timer;          // while it is compiling or locked
    Limit held_by = Limit::queries;  // while it is queued
    Seconds submitted, waiting_since, queue_wait, lock_wait;
  };
  struct Usage {
    int running = 0, peak_running = 0;
    WaitCauses waited_for;
  };

  ResourceClass class_of(const Active& active) const;
  Usage& usage_of(const Active& active);
  void lock(Active& active);
  void admit(Active& active);
  void stop_waiting(Active& active);
  void start(Active& active);
  void release_grant(const Active& active);
  void end(Active& active, const Ending& ending);
  void meter_memory();

  const Simulation& simulation_;
  EventLoop& loop_;
  Machines& machines_;
  Locks locks_;
  Admission admission_;
  Recorder recorder_;
  StepRunner steps_;
  std::map<std::int64_t, Active> active_;  // by session
  std::int64_t last_id_ = 0;
  std::vector<Usage> usage_;  // by workload, and then the pool's own
  PoolResult pool_;
  Seconds metered_until_, memory_pct_seconds_;
};

}  // namespace poolsim
