#include "sim/runtime/simulation.hpp"

#include <algorithm>
#include <csignal>
#include <stdexcept>
#include <utility>

#include <simgrid/s4u/Engine.hpp>
#include <xbt/log.h>

#include "sim/runtime/operations.hpp"
#include "sim/runtime/traffic.hpp"

namespace poolsim {
namespace {

namespace sg = simgrid::s4u;

// An engine that prints nothing and leaves Ctrl-C alone.
std::unique_ptr<sg::Engine> start_engine() {
  static bool started = false;
  if (std::exchange(started, true)) throw std::logic_error("a process can run only one simulation");

  // The engine puts in its own handler, so a Ctrl-C must wait until ours is back.
  sigset_t interrupt, blocked;
  sigemptyset(&interrupt);
  sigaddset(&interrupt, SIGINT);
  pthread_sigmask(SIG_BLOCK, &interrupt, &blocked);
  struct sigaction on_interrupt {};
  sigaction(SIGINT, nullptr, &on_interrupt);
#ifdef POOLSIM_SANITIZE
  // ASan cannot follow SimGrid's own stacks. The kind of actor is settled as the engine is made.
  std::string name = "poolsim", quiet = "--log=root.thres:critical",
              threads = "--cfg=contexts/factory:thread";
  char* words[] = {name.data(), quiet.data(), threads.data(), nullptr};
  int count = 3;
  auto engine = std::make_unique<sg::Engine>(&count, words);
#else
  auto engine = std::make_unique<sg::Engine>("poolsim");
#endif
  sigaction(SIGINT, &on_interrupt, nullptr);
  pthread_sigmask(SIG_SETMASK, &blocked, nullptr);

  // No threshold hides SimGrid's critical lines, such as its report of a deadlock.
  xbt_log_control_set("root.thres:critical root.app:file:/dev/null");
  // The default model imitates TCP: it scales bandwidth and adds traffic for acknowledgements.
  sg::Engine::set_config("network/model:CM02");
  sg::Engine::set_config("network/crosstraffic:0");
  return engine;
}

}  // namespace

Outcome simulate(const Simulation& simulation) {
  const auto engine = start_engine();
  Fleet fleet(simulation);
  EventLoop loop(fleet.any_host());
  ControlNode control(simulation, loop, fleet.machines(simulation.level, loop));
  Monitor monitor(simulation, loop, control);
  Operations operations(simulation, loop, fleet, control, monitor);
  Traffic traffic(simulation, loop, control, operations);
  monitor.start(traffic);
  operations.start(traffic);

  // With a duration, the pool stands idle for what is left of it.
  if (simulation.duration) loop.at(*simulation.duration, [] {});
  const Seconds end =
      std::min(simulation.duration.value_or(EventLoop::never), simulation.stop_at.value_or(EventLoop::never));
  if (simulation.on_progress) {
    loop.set_pulse([&] {
      RunProgress progress{.now = simulation.start + loop.now(), .requests = control.submitted()};
      if (simulation.duration && end > Seconds{}) progress.share = loop.now() / end;
      simulation.on_progress(progress);
    });
  }

  Outcome outcome;
  loop.run(
      end,
      [&] {
        outcome.stopped = loop.is_stopped() || simulation.stop_at == loop.now();
        monitor.stop();
        traffic.report(outcome);
        control.report(outcome, loop.now());
        operations.report(outcome);
        monitor.report(outcome, operations.steering());
      },
      [&] { fleet.abandon(); });
  return outcome;
}

}  // namespace poolsim
