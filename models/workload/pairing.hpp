#pragma once

#include <map>
#include <set>
#include <span>

#include "models/workload/arrivals.hpp"

namespace poolsim {

// One arrival of a root: a workload with a timing of its own. Each occurrence of a job descends from one.
struct Beat {
  std::int64_t number = 0;
  Seconds at;
};

// The time between the ticks of a root that runs by the clock, with 28 days to a month; otherwise nothing.
std::optional<Seconds> period_of(const Timing& timing);

// For each workload, the root whose beats its occurrences follow: itself, or the rarest of its parents'. A
// root off the clock counts as rarer than any on it. `after` must have no cycle.
std::vector<std::size_t> pacing_roots(std::span<const Workload> workloads);

// Pairs each beat of one root on the clock with a beat of another that is no rarer. Roots of one period and
// calendar go in step, nth with nth, from when both have begun. Others, and daily ones of one night, take the
// nearest beat: up to half of the rarer's period away, but no more than half a day or half of the other's
// period, whichever is longer. Only the times at which they are due matter, so what becomes of one night
// never shifts the next.
class Pairing {
 public:
  Pairing(const Workload& pace, const Workload& other, Instant start, std::optional<Seconds> duration);

  bool is_in_step() const { return lead_.has_value(); }

  // Each beat may be asked about once, in any order.
  bool has_partner(const Beat& of_pace);
  std::optional<Beat> partner_of(const Beat& of_other);

 private:
  void count_lead();
  void pair_until(Seconds time);

  Seconds reach_;
  Arrivals pace_, other_;
  std::optional<Arrival> next_pace_, next_other_;  // the first that are not paired or passed over
  std::map<std::int64_t, Beat> partners_;          // by the other's number
  std::optional<std::int64_t> lead_;               // in step: the other's number less that of its partner
  std::set<std::int64_t> alone_;                   // numbers of the pace
};

}  // namespace poolsim
