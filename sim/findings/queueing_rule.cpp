#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/findings/rules.hpp"
#include "sim/findings/wait_advice.hpp"

namespace poolsim {
namespace {

// All assumed. The first two shares are of the mean latency, the third of all waiting.
constexpr double flagged_wait_share = 0.1;
constexpr double warning_wait_share = 0.25;
constexpr double advised_cause_share = 0.25;
constexpr Seconds flagged_mean_wait{0.05};

struct WaitCause {
  const char* name;
  Seconds time;
  WaitAdvice (*advise)(const Result&, const WorkloadResult&);
};

// The longest first.
std::array<WaitCause, 6> causes_of(const WaitCauses& waits) {
  const char* capacity = waits.query_limit > std::max(waits.slots, waits.memory) ? "the query limit"
                         : waits.memory > waits.slots                            ? "memory"
                                                                                 : "slots";
  auto causes = std::to_array<WaitCause>(
      {{capacity, waits.slots + waits.memory + waits.query_limit, advise_on_capacity},
       {"the group's cap", waits.group_cap, advise_on_group_cap},
       {"reservations", waits.reservations, advise_on_reservations},
       {"importance", waits.importance, advise_on_importance},
       {"locks", waits.locks, advise_on_locks},
       {"connections", waits.connections, advise_on_connections}});
  std::ranges::stable_sort(causes, std::greater(), &WaitCause::time);
  return causes;
}

// Of an arrival, or of a part where there are pages.
Seconds mean_connection_wait(const WorkloadResult& workload) {
  std::int64_t callers = workload.completed + workload.failed + workload.rejected + workload.unfinished;
  for (const StatementResult& statement : workload.statements)
    if (statement.parts > 0)
      callers += static_cast<std::int64_t>(statement.parts - 1) *
                 (statement.completed + statement.failed + statement.unfinished);
  return workload.waited_for.connections / static_cast<double>(std::max<std::int64_t>(1, callers));
}

// 1 for a workload whose requests waited and never got through.
double wait_share(const WorkloadResult& workload, Seconds all_waits) {
  const Times& times = workload.times;
  if (!times.latency) return workload.unfinished > 0 && all_waits > Seconds{} ? 1 : 0;
  const Seconds mean = times.queue_wait.value_or(TimeSummary()).mean +
                       times.lock_wait.value_or(TimeSummary()).mean + mean_connection_wait(workload);
  return mean < flagged_mean_wait ? 0 : mean / times.latency->mean;
}

std::string describe_mean_waits(const WorkloadResult& workload) {
  const Times& times = workload.times;
  std::vector<std::string> waits;
  const auto add = [&](const std::optional<TimeSummary>& wait, const char* where) {
    if (wait && wait->mean > Seconds{})
      waits.push_back(
          fmt::format("{} {} on average (p95 {})", format_time(wait->mean), where, format_time(wait->p95)));
  };
  add(times.queue_wait, "in the queue");
  add(times.lock_wait, "for locks");
  if (const Seconds mean = mean_connection_wait(workload); mean > Seconds{})
    waits.push_back(format_time(mean) + " for a connection on average");
  if (waits.empty()) return "Requests that complete do not wait";
  return fmt::format("Requests wait {}, of a mean latency of {}", join(waits, " and "),
                     format_time(times.latency->mean));
}

std::string describe_waits(const WorkloadResult& workload) {
  std::string text = workload.times.latency
                         ? describe_mean_waits(workload)
                         : fmt::format("No request completes and {} remain at the end", workload.unfinished);
  if (workload.rejected > 0) {
    text +=
        fmt::format("; {} are rejected at the limit of connections or queued requests", workload.rejected);
  }
  return text + ".";
}

}  // namespace

void add_queueing_finding(const Result& result, const WorkloadResult& workload, Findings& findings) {
  const auto causes = causes_of(workload.waited_for);
  Seconds all_waits;
  for (const WaitCause& cause : causes) all_waits += cause.time;
  const double share = wait_share(workload, all_waits);
  if (share < flagged_wait_share && workload.rejected == 0) return;

  std::vector<std::string> message{describe_waits(workload)}, shares, fixes;
  for (const WaitCause& cause : causes)
    if (cause.time > Seconds{}) shares.push_back(cause.name + (" " + format_share(cause.time / all_waits)));
  if (shares.size() > 1) message.push_back("By cause: " + join(shares, ", ") + ".");
  for (const WaitCause& cause : causes) {
    if (!fixes.empty() && cause.time <= advised_cause_share * all_waits) break;
    WaitAdvice advice = cause.advise(result, workload);
    message.push_back(std::move(advice.limit));
    // Busy CPUs are the answer to several causes.
    if (std::ranges::none_of(fixes, [&](const std::string& fix) { return fix.starts_with(advice.fix); }))
      fixes.push_back(std::move(advice.fix));
  }
  const Severity of_waits = share >= warning_wait_share ? Severity::warning : Severity::info;
  findings.push_back({.code = "queueing",
                      .severity = workload.rejected > 0 ? Severity::critical : of_waits,
                      .object = workload.name,
                      .message = join(message, " "),
                      .fix = join(fixes, " ")});
}

}  // namespace poolsim
