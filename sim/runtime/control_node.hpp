#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "models/pool/admission.hpp"
#include "models/pool/locks.hpp"
#include "sim/runtime/metering.hpp"
#include "sim/runtime/step_runner.hpp"
#include "sim/runtime/timekeeper.hpp"
#include "sim/runtime/usage.hpp"

namespace poolsim {

inline double cores_of(const Hardware& hardware) {
  return static_cast<double>(hardware.nodes) * hardware.cores;
}

// What became of a request.
struct Receipt {
  std::shared_ptr<const Request> request;  // as it ran; as compiled if it never started
  Ending ending;
  Seconds elapsed, queue_wait, lock_wait;
  Timekeeper::Account account;
  int dwu = 0;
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
  std::int64_t submitted() const { return last_id_; }
  int running() const { return admission_.running(); }  // both count governed requests
  int queued() const { return admission_.queued(); }

  // Ends the run, and fills in the pool, the history, and each workload's group, concurrency and waits.
  void report(Outcome& outcome, Seconds simulated);

 private:
  enum class Phase { compiling, locking, locked, queued, running };
  struct Active : Submission {
    std::int64_t id = 0;
    bool governed = true;
    bool came_alone = true;
    Claim claim;
    std::optional<Seat> seat;
    Seconds timeout;         // its group's, when it was classified
    double granted_pct = 0;  // while it runs
    Phase phase = Phase::compiling;
    std::optional<EventLoop::Timer> timer;  // while it is compiling or locked, or runs against a timeout
    Seconds submitted, waiting_since, queue_wait, lock_wait;
  };

  std::size_t workload_of(const Active& active) const;
  CpuReading read_cpu() const;
  void follow_management();
  void lock(Active& active);
  void resume(const std::vector<Locks::Owner>& unblocked);
  void stop_blocking(Active& active);
  void admit(Active& active);
  void stop_queueing(Active& active, const TimeByLimit& waited);
  void start_queued();
  void start(Active& active);
  void limit_running_time(Active& active);
  void end(Active& active, const Ending& ending);
  Timekeeper::Course course_of(const Active& active, const Ending& ending) const;

  const Simulation& simulation_;
  EventLoop& loop_;
  Machines* machines_;
  int dwu_;
  double cores_;
  Locks locks_;
  Admission admission_;
  std::optional<std::uint64_t> revision_;  // of the groups that admission and the machines have
  Metering metering_;
  int max_running_;      // at the present level
  Seconds cpu_metered_;  // where the machines' count stood at the last reading
  Recorder recorder_;
  StepRunner steps_;
  Timekeeper timekeeper_;
  std::map<std::int64_t, Active> active_;  // by session
  std::int64_t last_id_ = 0;
  std::vector<Usage> usage_;  // by workload, and then the pool's own
  int peak_running_ = 0, peak_queued_ = 0;
};

}  // namespace poolsim
