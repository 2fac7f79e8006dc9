#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string>

#include "models/pool/timetable.hpp"
#include "sim/runtime/fleet.hpp"
#include "sim/runtime/monitor.hpp"

namespace poolsim {

// Pauses, resumes and scales the pool, one action at a time, for the schedule and for the workloads.
class Operations : public Availability {
 public:
  static constexpr std::size_t most_events = 500;

  Operations(const Simulation& simulation, EventLoop& loop, Fleet& fleet, ControlNode& control,
             Monitor& monitor);

  void start(Users& users);

  bool is_online() const override { return refusal_.empty(); }
  const std::string& refusal() const override { return refusal_; }
  const ServiceLevel& level() const override { return state_.level; }
  void ask(const PoolAction& action, std::string asked_by, std::function<void()> on_done) override;

  const Steering& steering() const { return steering_; }

  // Fills in the timeline's events, and what was assumed of them.
  void report(Outcome& outcome);

 private:
  struct Order {
    PoolAction action;
    std::string asked_by;
    std::function<void()> on_done;
    std::optional<EventLoop::Timer> hold;  // a workload's order keeps the run alive; the schedule's does not
  };

  void expect_schedule();
  void begin_next();
  void operate(const PoolState& next, Seconds takes);
  void complete();
  void finish_order();
  void log_event();

  const Simulation& simulation_;
  EventLoop& loop_;
  Fleet& fleet_;
  ControlNode& control_;
  Monitor& monitor_;
  Users* users_ = nullptr;
  Timetable timetable_;
  PoolState state_;
  std::string refusal_;
  std::deque<Order> orders_;
  std::optional<PoolEvent> under_way_;  // the first order
  bool is_draining_ = false;
  Steering steering_;
  std::vector<PoolEvent> events_;
  std::int64_t events_left_out_ = 0;
  std::vector<Assumption> assumptions_;
};

}  // namespace poolsim
