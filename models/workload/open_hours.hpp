#pragma once

#include "models/workload/workload.hpp"

namespace poolsim {

// A clock that runs only inside a workload's window, on the days of its calendar. A window that crosses
// midnight belongs to the day on which it opens. With growth, a second at time t counts (1 +
// growth)^(t/year). Times count from the scenario's start.
class OpenHours {
 public:
  // No search goes past `end`.
  OpenHours(const Timing& timing, Instant start, Seconds end);

  // The first open moment at which the clock has run for `wait` since `from`; infinite if there is none.
  Seconds after(Seconds from, Seconds wait) const;
  Seconds between(Seconds from, Seconds to) const;

 private:
  double day_of(Seconds at) const;
  bool opens_on(double day) const;
  Seconds grown(Seconds from, Seconds length) const;
  Seconds length_of(Seconds from, Seconds wait) const;
  Seconds after_like_days(Seconds from, Seconds wait) const;

  Calendar calendar_;
  bool has_window_;
  double growth_per_s_;  // continuous
  Instant start_;
  Seconds end_;
  Seconds opens_, length_ = one_day;  // of day 0's window
};

}  // namespace poolsim
