#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "models/pool/timetable.hpp"

namespace poolsim {

inline constexpr Seconds billing_month = 730 * one_hour;

double hourly_price(double dwu, const Prices& prices);
double billed_terabytes(Bytes stored);  // whole ones, and at least one

// The level at which each clock hour is billed: the highest that it saw. Times count from the start.
class BilledHours {
 public:
  explicit BilledHours(Instant start);

  // In order of time. A stretch of no length, or of no DWU, is free.
  void use(Seconds from, Seconds to, int dwu);

  Seconds start_of_hour(Seconds at) const;
  std::map<int, double> hours_by_level() const;
  // Each hour counts for the part of it that lies within the two times.
  double mean_dwu(Seconds from, Seconds to) const;

 private:
  struct Span {  // of whole clock hours
    Seconds from, to;
    int dwu = 0;
  };

  Seconds into_hour_;
  std::vector<Span> spans_;
};

// The time after which some rhythms, and the clock hours, all repeat.
class Cycle {
 public:
  void add(const std::optional<Interval>& every, const Calendar& calendar);
  std::optional<Seconds> length() const { return length_; }  // nothing if nothing repeats

 private:
  void add(Seconds period);

  std::optional<Seconds> length_;
};

struct TimedAction {
  Seconds at;  // from the start
  PoolAction action;
};

// The mean DWU billed from `end` on, if the actions of the `period` before it repeat for ever. `actions` are
// in order of time, and act on `state`.
double repeated_dwu(std::span<const TimedAction> actions, PoolState state, Instant start, Seconds end,
                    Seconds period);

// The mean DWU that a schedule has billed once it is in its rhythm, if no request has to roll back.
double scheduled_dwu(std::span<const ScheduledAction> lines, Instant start, const ServiceLevel& level,
                     const OperationTimes& times);

}  // namespace poolsim
