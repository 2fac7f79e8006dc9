#include "sim/runtime/simulation.hpp"

#include <algorithm>
#include <csignal>
#include <stdexcept>
#include <utility>

#include <simgrid/s4u/Engine.hpp>
#include <xbt/log.h>

#include "sim/runtime/control_node.hpp"
#include "sim/runtime/traffic.hpp"

namespace poolsim {
namespace {

namespace sg = simgrid::s4u;

// An engine that prints nothing and leaves Ctrl-C alone.
std::unique_ptr<sg::Engine> start_engine() {
  static bool started = false;
  if (std::exchange(started, true)) throw std::logic_error("a process can run only one simulation");

  struct sigaction on_interrupt {};
  sigaction(SIGINT, nullptr, &on_interrupt);
  auto engine = std::make_unique<sg::Engine>("poolsim");
  sigaction(SIGINT, &on_interrupt, nullptr);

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
  const Platform platform = build_platform(simulation.hardware);
  EventLoop loop(platform.control().host);
  const auto machines = simulation.backend == Backend::sharing ? sharing_machines(platform, loop)
                                                               : native_machines(platform, loop);
  ControlNode control(simulation, loop, *machines);
  struct Online final : Availability {
    ServiceLevel at;
    std::string none;
    bool is_online() const override { return true; }
    const std::string& refusal() const override { return none; }
    const ServiceLevel& level() const override { return at; }
    void ask(const PoolAction&, std::string, std::function<void()>) override {
      throw std::logic_error("the pool cannot pause or scale yet");
    }
  } online;
  online.at = simulation.level;
  Traffic traffic(simulation, loop, control, online);

  const Seconds end =
      std::min(simulation.duration.value_or(EventLoop::never), simulation.stop_at.value_or(EventLoop::never));
  Outcome outcome;
  loop.run(
      end,
      [&] {
        // With a duration, the pool stands idle for what is left of it.
        const Seconds simulated = simulation.duration && !loop.is_stopped() ? end : loop.now();
        outcome.stopped = loop.is_stopped() || simulation.stop_at == simulated;
        traffic.report(outcome);
        control.report(outcome, simulated);
      },
      [&] { machines->abandon(); });
  return outcome;
}

}  // namespace poolsim
