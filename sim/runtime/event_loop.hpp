#pragma once

#include <functional>
#include <limits>
#include <map>
#include <utility>

#include <simgrid/forward.h>

#include "models/core/units.hpp"

namespace poolsim {

// One actor that runs callbacks in order of time, so that a request costs no actor of its own.
// Callbacks run one after another, and may share state freely.
class EventLoop {
 public:
  using Action = std::function<void()>;
  using Timer = std::multimap<Seconds, Action>::iterator;  // valid until its callback begins

  // The time of a callback that waits for `hasten`.
  static constexpr Seconds never{std::numeric_limits<double>::infinity()};

  explicit EventLoop(simgrid::s4u::Host* host);
  ~EventLoop();

  Seconds now() const { return now_; }

  // Callbacks of the same instant run in the order in which they were given.
  Timer at(Seconds time, Action callback);
  void drop(Timer timer) { agenda_.erase(timer); }

  // For what goes by the clock: it runs before the other callbacks of its instant, and only while one of
  // those is still to come.
  void by_clock(Seconds time, Action callback);

  // Called after every few callbacks.
  void set_pulse(Action pulse) { pulse_ = std::move(pulse); }

  // Makes the callback due at once. Other actors and SimGrid's models may call this.
  void hasten(Timer& timer);

  // Until nothing is left to do, until all that is due at `end` is done, or until `stop`. Then calls
  // `on_end`, kills the other actors, and calls `on_killed`. A deadlock, or an exception from any action, is
  // thrown from here.
  void run(Seconds end, const Action& on_end, const Action& on_killed);
  void stop() { stopped_ = true; }
  bool is_stopped() const { return stopped_; }

 private:
  void dispatch(Seconds end);
  void sleep_until(Seconds time);

  simgrid::s4u::Host* host_;
  simgrid::s4u::SemaphorePtr wake_;
  bool asleep_ = false, stopped_ = false;
  Seconds now_;
  std::multimap<Seconds, Action> agenda_, clockwork_;
  Action pulse_;
};

}  // namespace poolsim
