#include "tests/sim/runtime/job_figures.hpp"

#include <fmt/core.h>

namespace poolsim::test {
namespace {

void note_all(Figures& figures, const std::string& name, const Figures& fields) {
  for (const auto& [field, value] : fields) figures[fmt::format("{}.{}", name, field)] = value;
}

void note_occurrence(Figures& figures, const std::string& name, const Occurrence& occurrence) {
  note_all(figures, name,
           {{to_string(occurrence.state), 1},
            {"due", occurrence.due.value},
            {"start", occurrence.start.value},
            {"end", occurrence.end.value},
            {"lock_wait", occurrence.lock_wait.value}});
}

// Of a workload or a statement.
void note_counts(Figures& figures, const std::string& name, const auto& result) {
  const TimeSummary latency = result.times.latency.value_or(TimeSummary{});
  note_all(figures, name,
           {{"completed", result.completed},
            {"failed", result.failed},
            {"rejected", result.rejected},
            {"unfinished", result.unfinished},
            {"latency.mean", latency.mean.value},
            {"latency.max", latency.max.value},
            {"failed_after", result.times.failed_after.value_or(TimeSummary{}).max.value},
            {"requests", result.sent.requests},
            {"retries", result.sent.retries},
            {"hits", result.sent.result_cache_hits},
            {"cold", result.sent.cold.value}});
  for (const auto& [view, count] : result.sent.views_used) note_all(figures, name, {{view, count}});
}

void note_workload(Figures& figures, const WorkloadResult& workload) {
  const JobResult& jobs = workload.jobs;
  note_counts(figures, workload.name, workload);
  note_all(figures, workload.name,
           {{"skipped", jobs.skipped},
            {"not_run", jobs.not_run},
            {"unmatched", jobs.unmatched},
            {"occurrences", jobs.occurrences.size()},
            {"path", jobs.critical_path.size()},
            {"connection_wait", workload.waited_for.connections.value}});
  for (std::size_t e = 0; e < workload.statements.size(); ++e)
    note_counts(figures, fmt::format("{}.{}", workload.name, e), workload.statements[e]);
  for (std::size_t n = 0; n < jobs.occurrences.size(); ++n)
    note_occurrence(figures, fmt::format("{}#{}", workload.name, n), jobs.occurrences[n]);
  for (std::size_t n = 0; n < jobs.critical_path.size(); ++n)
    note_occurrence(figures, fmt::format("path.{}.{}", n, jobs.critical_path[n].workload),
                    jobs.critical_path[n]);
}

}  // namespace

Figures run_jobs(const TestPool& pool) {
  return figures_from_child([&] {
    const Outcome outcome = pool.simulate_here();
    Figures figures = pool.service.seen;
    note_all(figures, "pool",
             {{"requests", outcome.pool.requests}, {"simulated", outcome.pool.simulated.value}});
    for (const WorkloadResult& workload : outcome.workloads) note_workload(figures, workload);
    for (const PoolEvent& event : outcome.pool.timeline.events)
      figures["pool.cancelled"] += static_cast<double>(event.cancelled);
    for (const TargetResult& target : outcome.targets) {
      if (target.actual) figures[target.target + ": actual"] = std::min(*target.actual, 1e300);
      if (target.met) figures[target.target + ": met"] = *target.met ? 1 : 0;
    }
    return figures;
  });
}

TestPool pool_from_monday(std::optional<Seconds> duration) {
  TestPool pool;
  pool.simulation.start = *make_date({2024, 1, 1});
  pool.simulation.duration = duration;
  Profile& profile = pool.simulation.profile;
  profile.pause_s = profile.resume_s = profile.scale_s = 100;
  return pool;
}

Timing daily_at(double hour, Calendar calendar) {
  return {.first = hour * one_hour, .every = Interval{.time = one_day}, .calendar = calendar};
}

void add_page(TestPool& pool, std::size_t workload, const std::vector<Request>& parts) {
  std::vector<Entry>& entries = pool.simulation.workloads.at(workload).entries;
  auto& requests = pool.service.requests.at(workload);
  entries.push_back({.name = std::to_string(entries.size()), .parts = parts.size()});
  requests.emplace_back();
  for (const Request& part : parts) {
    entries.push_back({.name = std::to_string(entries.size()), .is_part = true});
    requests.push_back({std::make_shared<Request>(part)});
  }
}

}  // namespace poolsim::test
