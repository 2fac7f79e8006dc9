#pragma once

#include <optional>

#include "sim/scenario/entries.hpp"
#include "sim/scenario/timing.hpp"

namespace poolsim::reader {

// Reads a workload's `log`. Its statements become the entries, and it gives the timing that `workload` lacks.
EntryList read_log(const Members& members, const RunSpan& run, SqlFiles& files, Workload& workload,
                   Notes& notes);

// The first request of the timed logs among these workloads, which may be null. Faults wait for `read_log`.
std::optional<Instant> start_of_logs(const Node* workloads);

}  // namespace poolsim::reader
