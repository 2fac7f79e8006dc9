#pragma once

#include <functional>
#include <map>
#include <optional>

#include "models/pool/tempdb.hpp"
#include "sim/runtime/machines.hpp"
#include "sim/runtime/recorder.hpp"
#include "sim/runtime/simulation.hpp"

namespace poolsim {

// Takes admitted requests through their steps, and holds their room in tempdb.
class StepRunner {
 public:
  struct Order {
    std::int64_t id = 0;               // the request's
    const Request* request = nullptr;  // must outlive the run
    CpuClaim cpu;
    std::optional<EntryId> entry;
    std::function<void(const Ending&)> on_end;  // called from the event loop, never from within `start`
  };

  StepRunner(const Simulation& simulation, EventLoop& loop, Machines& machines, Recorder& recorder);

  void start(Order order);

  // Gives the steps done. Its `on_end` is never called.
  double cancel(std::int64_t id);

  // Nothing may be running.
  void reopen(const ServiceLevel& level, const Hardware& hardware, Machines& machines);

  Bytes take_peak_tempdb();  // since the last call

  // Ends the run: notes how far the running steps came, and fills in tempdb.
  void report(PoolResult& pool);

 private:
  struct Run {
    Order order;
    std::size_t step = 0;
    Seconds step_began;
    double share = 1;                       // of the step, that fits in tempdb
    std::optional<EventLoop::Timer> timer;  // during the step's fixed time,
    Machines::Ticket ticket = 0;            // and after it
    bool is_closing = false;                // the ticket is for its streams
    Seconds closing_began;
    PerDistribution done_at{};  // before that
    PerDistribution tempdb{};   // that it holds
  };

  void note_tempdb_peaks();
  void begin_step(Run& run);
  void take_tempdb(Run& run, const Step& step);
  void start_work(Run& run);
  void close_streams(Run& run, const PerDistribution& done_at);
  void end_step(Run& run, const PerDistribution& done_at);
  void finish(Run& run, const Ending& ending);
  double interrupt(Run& run);
  StepRecord* step_record(const Run& run);

  const Simulation& simulation_;
  EventLoop& loop_;
  Hardware hardware_;
  Machines* machines_;
  Recorder& recorder_;
  Tempdb tempdb_;
  TempdbUse use_;
  Bytes peak_tempdb_;
  std::map<std::int64_t, Run> runs_;
};

}  // namespace poolsim
