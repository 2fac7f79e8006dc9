#include "sim/runtime/job_log.hpp"

#include <algorithm>
#include <utility>

namespace poolsim {
namespace {

Seconds night_so_far(const Occurrence& occurrence) {
  return occurrence.end - occurrence.origin;
}

}  // namespace

JobLog::JobLog(const Simulation& simulation)
    : simulation_(simulation), jobs_(simulation.workloads.size()), longest_(jobs_.size()) {
  for (std::size_t w = 0; w < jobs_.size(); ++w) jobs_[w].graph = w;
  for (std::size_t w = 0; w < jobs_.size(); ++w) {
    for (const std::size_t parent : simulation.workloads[w].timing.after) {
      jobs_[w].is_in_graph = jobs_[parent].is_in_graph = true;
      const std::size_t merged = jobs_[w].graph, into = jobs_[parent].graph;
      for (Job& job : jobs_) job.graph = job.graph == merged ? into : job.graph;
    }
  }
  for (std::size_t t = 0; t < simulation.targets.size(); ++t) {
    const Target& target = simulation.targets[t];
    if (target.measure == Measure::done_by)
      jobs_[target.workload].deadlines.try_emplace(t, Seconds{target.limit});
  }
}

std::shared_ptr<const Link> JobLog::add(std::size_t workload, Occurrence occurrence,
                                        std::shared_ptr<const Link> after) {
  using State = Occurrence::State;
  Job& job = jobs_[workload];
  const State state = occurrence.state;
  if (state == State::skipped) ++job.result.skipped;
  if (state == State::not_run) ++job.result.not_run;
  for (auto& [target, deadline] : job.deadlines) {
    const Instant origin = simulation_.start + occurrence.origin, end = simulation_.start + occurrence.end;
    if (state == State::completed)
      deadline.finish(origin, end);
    else if (state == State::unfinished)
      deadline.leave_unfinished(origin, end);
    else
      deadline.lose();
  }

  const Workload& described = simulation_.workloads[workload];
  if (!job.is_in_graph && (described.timing.rate_per_s || described.timing.clients)) return nullptr;
  occurrence.workload = described.name;
  if (std::ssize(job.result.occurrences) < occurrences_kept) job.result.occurrences.push_back(occurrence);
  if (!job.is_in_graph || state == State::skipped || state == State::not_run) return nullptr;

  auto link = std::make_shared<const Link>(Link{workload, std::move(occurrence), std::move(after)});
  // A job that takes no time still extends the chain.
  std::shared_ptr<const Link>& longest = longest_[job.graph];
  if (!longest || link->after == longest ||
      night_so_far(link->occurrence) > night_so_far(longest->occurrence))
    longest = link;
  return link;
}

void JobLog::leave_waiting(std::size_t workload, Seconds origin, Seconds now) {
  for (auto& [target, deadline] : jobs_[workload].deadlines)
    deadline.leave_unfinished(simulation_.start + origin, simulation_.start + now);
}

JobResult JobLog::result(std::size_t workload) const {
  JobResult result = jobs_[workload].result;
  std::ranges::stable_sort(result.occurrences, {}, &Occurrence::due);
  const Link* link = longest_[jobs_[workload].graph].get();
  if (link == nullptr || link->workload != workload) return result;
  for (; link != nullptr; link = link->after.get()) result.critical_path.push_back(link->occurrence);
  std::ranges::reverse(result.critical_path);
  return result;
}

Verdict JobLog::verdict(std::size_t target) const {
  return jobs_[simulation_.targets[target].workload].deadlines.at(target).verdict();
}

}  // namespace poolsim
