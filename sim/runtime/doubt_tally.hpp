#pragma once

#include <optional>

#include "models/workload/histogram.hpp"
#include "sim/result/result.hpp"
#include "sim/runtime/timekeeper.hpp"

namespace poolsim {

std::optional<TimeSummary> summary_of(const Histogram& times);

// The ranges, the split and the unmeasured mechanisms of a workload's arrivals, or of one entry's executions.
class DoubtTally {
 public:
  // What `spent` leaves of the latency was a wait for a connection or a turn.
  void add(Spent spent, Seconds latency, bool completed, const ProfileErrors& errors);

  void add_unmeasured(const UnmeasuredAmounts& seconds, Seconds of);
  void add_unmeasured(const DoubtTally& other) { add_unmeasured(other.unmeasured_, other.marked_); }

  void report(Times& times) const;

 private:
  struct Ends {
    Histogram low, high;

    std::optional<SummaryRange> summary() const;
  };

  Ends completed_, failed_;
  Spent spent_;  // by those that completed
  UnmeasuredAmounts unmeasured_;
  Seconds marked_;  // the time that `unmeasured_` is of
};

}  // namespace poolsim
