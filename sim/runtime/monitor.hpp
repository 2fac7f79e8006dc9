#pragma once

#include "sim/runtime/accounts.hpp"
#include "sim/runtime/availability.hpp"
#include "sim/runtime/control_node.hpp"
#include "sim/runtime/timeline_builder.hpp"

namespace poolsim {

// Reads the control node's meters at each clock hour, each point of the timeline and each change of state.
class Monitor {
 public:
  Monitor(const Simulation& simulation, EventLoop& loop, ControlNode& control);

  void start(const Users& users);

  // From now on. Call it before the control node changes its machines.
  void set_state(int billed_dwu, bool is_serving, const Hardware& hardware);

  // As it begins to count on the bill, even if it changes nothing.
  void note(const PoolAction& action) { accounts_.note(loop_.now(), action); }

  // Ends the last reading. Call it before the others report.
  void stop() { read(); }
  // Fills in the timeline, the pool's means, saturation and the bill.
  void report(Outcome& outcome, const Steering& steering);

 private:
  void read();
  void read_later();

  const Simulation& simulation_;
  EventLoop& loop_;
  ControlNode& control_;
  const Users* users_ = nullptr;
  MeterReading reading_;
  TimelineBuilder timeline_;
  Accounts accounts_;
};

}  // namespace poolsim
