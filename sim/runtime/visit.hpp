#pragma once

#include <functional>
#include <list>

#include "sim/runtime/caller.hpp"

namespace poolsim {

// One arrival on its way through its steps, or through the entry that it picked of a mix. A page sends each
// part on a connection of its own, and ends with the last.
class Visit {
 public:
  // `on_end` may be called from within `begin`, and may destroy the visit.
  Visit(Desk& desk, std::uint64_t arrival, std::function<void(const Caller::Answer&)> on_end);

  void begin(std::size_t entry);

  // The run ends. Gives the arrival's waits, as far as they are known.
  Progress leave_unfinished();

 private:
  std::size_t following() const;
  void begin_step();
  void end_part(Caller::Answer answer);
  void end_step(const Caller::Answer& answer);

  Desk& desk_;
  std::uint64_t arrival_;
  std::function<void(const Caller::Answer&)> on_end_;
  Caller caller_;
  std::size_t entry_ = 0;
  Caller::Answer whole_;
  // While a page is under way.
  std::list<Caller> parts_;
  std::size_t parts_left_ = 0;
  Execution page_;
};

}  // namespace poolsim
