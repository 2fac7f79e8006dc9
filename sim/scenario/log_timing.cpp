#include "sim/scenario/log_timing.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/workload/log.hpp"
#include "sim/scenario/limits.hpp"

namespace poolsim::reader {
namespace {

// Assumed: enough arrivals for a steady 95th percentile, and few enough for an answer in seconds.
constexpr double usual_arrivals = 10'000;
// Assumed: without a `duration`, a log that begins later than this after `start` is not meant to be waited
// for.
constexpr Seconds longest_wait = 7 * one_day;

std::string to_the_second(Instant at) {
  return format_timestamp(at).substr(0, 19);
}

std::size_t requests_before(const Log& log, Instant at) {
  return static_cast<std::size_t>(std::ranges::lower_bound(log.requests, at, {}, &LoggedRequest::at) -
                                  log.requests.begin());
}

// The log's time that falls on the scenario's start.
Instant origin_of(const Members& members, const RunSpan& run, const Workload& workload, Notes& notes) {
  const Instant first = workload.log->requests.front().at, last = workload.log->requests.back().at;
  if (members.has("at")) return first + -1.0 * workload.timing.first;
  if (last >= run.start && first - run.start < run.duration.value_or(longest_wait)) return run.start;
  notes.assume(
      {workload.name, "at", "the start of the run",
       fmt::format("the log runs from {} to {}, outside the run; leave `start` out to keep its own clock",
                   to_the_second(first), to_the_second(last))});
  return first;
}

}  // namespace

bool states_arrivals(const Members& members) {
  for (const std::string_view key : {"rate", "every", "clients", "think", "repeat", "after"}) {
    if (!members.lacks(key)) return true;
  }
  return false;
}

void time_mix(const Members& members, const RunSpan& run, Workload& workload, Notes& notes) {
  if (states_arrivals(members)) return;
  Log& log = *workload.log;
  Timing& timing = workload.timing;
  const double requests = log.statement_requests() + log.truncated.requests + log.rare.requests;
  const Seconds span = log.has_times ? log.requests.back().at - log.requests.front().at : Seconds{};
  // Rows with counts are sums, whose times do not say how far their requests spread.
  log.sets_rate = span > Seconds{} && log.statement_requests() == static_cast<double>(log.requests.size());
  if (log.sets_rate) {
    timing.rate_per_s = (requests - 1) / span.value;
  } else {
    timing.clients = 1;
    notes.assume({workload.name, "clients", "1",
                  "the log does not say how often requests came; state `rate` or `clients`"});
  }
  if (!run.is_endless) return;
  timing.repeat = static_cast<std::int64_t>(std::min(std::ceil(requests), usual_arrivals));
  notes.assume({workload.name, "repeat", std::to_string(*timing.repeat),
                "there is no `duration`, so as many as the log has, up to 10,000"});
}

void time_replay(const Members& members, const RunSpan& run, Workload& workload, Notes& notes) {
  const Log& log = *workload.log;
  const Instant origin = origin_of(members, run, workload, notes);
  const std::size_t first = requests_before(log, origin),
                    end = requests_before(log, origin + run.duration.value_or(longest_run));
  if (end - first < log.requests.size()) {
    notes.assume(
        {workload.name, "requests", fmt::format("{} of {}", end - first, log.requests.size()),
         fmt::format("{} come before `start`, and {} after `duration`", first, log.requests.size() - end)});
  }
  Timing& timing = workload.timing;
  timing.replay = {.log = workload.log, .origin = origin, .first = first};
  timing.first = end > first ? log.requests[first].at - origin : Seconds{};
  // The mean load, by which doubt is widened. A burst of some seconds is not a lasting one.
  const Seconds span = run.duration.value_or(std::max(one_hour, log.requests.back().at - origin));
  timing.rate_per_s = static_cast<double>(end - first) / span.value;
}

}  // namespace poolsim::reader
