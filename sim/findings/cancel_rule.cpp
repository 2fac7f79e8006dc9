#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/findings/rules.hpp"
#include "sim/result/wording.hpp"

namespace poolsim {
namespace {

Finding cancelled_by(const std::vector<const PoolEvent*>& events, const Result& result) {
  const PoolEvent& first = *events.front();
  std::int64_t cancelled = 0;
  Seconds rollback;
  for (const PoolEvent* event : events) {
    cancelled += event->cancelled;
    rollback = std::max(rollback, event->rollback);
  }
  const std::string change = first.action.level ? "Scaling to " + first.action.level->name() : "The pause";
  std::string message =
      fmt::format("{} at {} cancelled {} request{}.", change, moment_text(result.start + first.began),
                  first.cancelled, first.cancelled == 1 ? "" : "s");
  if (events.size() > 1) {
    message += fmt::format(" In all, {} changes cancelled {}{}.", events.size(), cancelled,
                           result.pool.timeline.events_left_out > 0 ? ", or more" : "");
  }
  if (rollback > Seconds{})
    message +=
        fmt::format(" Rolling back their work held the change up by as much as {}.", format_time(rollback));
  const bool is_by_clock = first.asked_by == "schedule";
  return {.code = "cancelled-requests",
          .severity = Severity::warning,
          .object = is_by_clock ? "pool.schedule" : first.asked_by,
          .message = message,
          .fix = is_by_clock
                     ? "Move it to a time when nothing runs, or make it a scale or pause step at the end of "
                       "the job, which waits for the job. Workloads with retries try again."
                     : "Put the step in a workload that runs after all those that it interrupts. Workloads "
                       "with retries try again.",
          .documented = true};
}

}  // namespace

void add_cancellation_findings(const Result& result, Findings& findings) {
  std::map<std::string, std::vector<const PoolEvent*>> by_asker;
  for (const PoolEvent& event : result.pool.timeline.events) {
    if (event.cancelled > 0) by_asker[event.asked_by].push_back(&event);
  }
  for (const auto& [asker, events] : by_asker) findings.push_back(cancelled_by(events, result));
}

}  // namespace poolsim
