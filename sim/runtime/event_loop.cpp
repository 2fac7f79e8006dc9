#include "sim/runtime/event_loop.hpp"

#include <algorithm>
#include <exception>
#include <stdexcept>
#include <utility>

#include <simgrid/s4u/Actor.hpp>
#include <simgrid/s4u/Engine.hpp>
#include <simgrid/s4u/Semaphore.hpp>

namespace poolsim {

namespace sg = simgrid::s4u;

EventLoop::EventLoop(sg::Host* host) : host_(host), wake_(sg::Semaphore::create(0)) {}

EventLoop::~EventLoop() = default;

EventLoop::Timer EventLoop::at(Seconds time, Action callback) {
  return agenda_.emplace(std::max(time, now_), std::move(callback));
}

void EventLoop::by_clock(Seconds time, Action callback) {
  clockwork_.emplace(std::max(time, now_), std::move(callback));
}

void EventLoop::hasten(Timer& timer) {
  auto entry = agenda_.extract(timer);
  entry.key() = now_;
  timer = agenda_.insert(std::move(entry));
  if (std::exchange(asleep_, false)) wake_->release();
}

void EventLoop::run(Seconds end, const Action& on_end, const Action& on_killed) {
  bool ended = false;
  std::exception_ptr failure;
  sg::Actor::create("events", host_, [&] {
    // An exception that leaves an actor aborts the process. The one that kills an actor is no std::exception.
    try {
      dispatch(end);
      on_end();
    } catch (const std::exception&) {
      failure = std::current_exception();
    }
    sg::Actor::kill_all();
    on_killed();
    ended = true;
  });
  sg::Engine::get_instance()->run();  // returns as usual from a deadlock
  if (failure) std::rethrow_exception(failure);
  if (ended) return;
  on_killed();
  throw std::logic_error("the simulation deadlocked: a request waits for work that never ends");
}

void EventLoop::dispatch(Seconds end) {
  constexpr unsigned rounds_per_pulse = 64;
  for (unsigned round = 1; !stopped_ && !agenda_.empty(); ++round) {
    if (pulse_ && round % rounds_per_pulse == 0) pulse_();
    const bool is_clocks_turn =
        !clockwork_.empty() && clockwork_.begin()->first <= std::max(now_, agenda_.begin()->first);
    auto& queue = is_clocks_turn ? clockwork_ : agenda_;
    const Seconds next = queue.begin()->first;
    if (next <= now_)
      queue.extract(queue.begin()).mapped()();
    else if (now_ < end)
      sleep_until(std::min(end, next));
    else
      return;
  }
}

// SimGrid's clock is a sum of delays, so on a timeout the time asked for is the more exact of the two.
void EventLoop::sleep_until(Seconds time) {
  const double delay = time.value - sg::Engine::get_clock();
  bool due = delay <= 0;  // SimGrid would take such a timeout for none
  asleep_ = true;
  if (time == never)
    wake_->acquire();
  else if (!due)
    due = wake_->acquire_timeout(delay);
  asleep_ = false;
  now_ = due ? time : std::clamp(Seconds{sg::Engine::get_clock()}, now_, time);
}

}  // namespace poolsim
