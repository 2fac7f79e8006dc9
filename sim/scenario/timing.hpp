#pragma once

#include "models/workload/workload.hpp"
#include "sim/scenario/members.hpp"

namespace poolsim::reader {

// The scenario's clock, as far as its workloads depend on it.
struct RunSpan {
  Instant start;
  std::optional<Seconds> duration;
  bool is_endless = false;  // no `duration` is given, not even a faulty one
  bool is_start_faulty = false;
};

// From the start to a timestamp, to the next such time of day, or a time such as 90s. Throws InputError.
Seconds offset_of(const Word& at, Instant start);

// The same, but refused if it is before the start.
Seconds offset_in_run(const Word& at, const RunSpan& run);

// All but `after`, whose names need the other workloads.
Timing read_timing(const Members& workload, const RunSpan& run, Notes& notes);

}  // namespace poolsim::reader
