#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "models/workload/histogram.hpp"
#include "models/workload/workload.hpp"

namespace poolsim {

// What became of a workload's arrivals, or of one entry's executions.
struct Tally {
  std::int64_t completed = 0, failed = 0, rejected = 0;
  Histogram latency, queue_wait, lock_wait;  // of those completed
  Histogram failed_after;
  std::vector<Seconds> unfinished;  // their ages when the run ended
};

struct Verdict {
  std::optional<double> actual;  // absent without samples; infinite when lost requests decide it
  std::optional<bool> met;       // absent when it cannot be judged
  std::string note;              // why, if `actual` is not finite or `met` is absent
};

// Failed and rejected requests count as infinitely slow, and unfinished ones as their age.
Verdict judge(const Target& target, const Tally& tally);

// `done_by`: each occurrence must end by the first such time of day from its `origin` on, the arrival of its
// graph's root.
class Deadline {
 public:
  explicit Deadline(Seconds time_of_day) : time_of_day_(time_of_day) {}

  void finish(Instant origin, Instant at);
  void lose() { ++lost_; }  // it failed, or did not run
  void leave_unfinished(Instant origin, Instant end_of_run);

  // `actual` is the time of day of the finish that was nearest to its deadline, or furthest past it. Every
  // miss has a note, and so has a deadline that falls on the day after its origin.
  Verdict verdict() const;

 private:
  Instant after(Instant origin) const;

  Seconds time_of_day_;
  std::int64_t finished_ = 0, late_ = 0, lost_ = 0, unfinished_ = 0;
  Seconds worst_lateness_;
  Instant worst_finish_;
  bool is_next_day_ = false;  // the deadline of that finish
};

std::string describe_cost(const Target& target);
std::string describe(const Target& target, const Workload& workload);  // dashboard p95 <= 5 s

}  // namespace poolsim
