#include "sim/runtime/job_graph.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "models/core/text.hpp"

namespace poolsim {

JobGraph::JobGraph(const Simulation& simulation, JobLog& log, std::function<void(Ticket)> on_due)
    : simulation_(simulation),
      log_(log),
      on_due_(std::move(on_due)),
      roots_(pacing_roots(simulation.workloads)),
      jobs_(simulation.workloads.size()) {
  for (std::size_t w = 0; w < jobs_.size(); ++w) {
    Job& job = jobs_[w];
    const Workload& pace = simulation.workloads[roots_[w]];
    const std::vector<std::size_t>& after = simulation.workloads[w].timing.after;
    for (const std::size_t parent : std::set(after.begin(), after.end())) {
      ++job.parents;
      jobs_[parent].children.push_back(w);
      const Workload& other = simulation.workloads[roots_[parent]];
      if (pace.timing.every && &other != &pace)
        job.pairings.try_emplace(parent, pace, other, simulation.start, simulation.duration);
      else if (const auto most = Arrivals(other, 0, simulation.start, simulation.duration).most())
        job.most = std::min(*most, job.most.value_or(*most));
    }
  }
}

void JobGraph::end(const Ticket& ticket, Occurrence occurrence) {
  using State = Occurrence::State;
  const State state = occurrence.state;
  const Seconds now = occurrence.end;
  run_has_ended_ = run_has_ended_ || state == State::unfinished;
  const bool passes =
      state == State::completed || simulation_.workloads[ticket.workload].continues_on_failure;
  const Signal signal = state == State::unfinished ? Signal::pending
                        : state == State::skipped  ? Signal::skipped
                        : passes                   ? Signal::go
                                                   : Signal::failed;
  auto link = log_.add(ticket.workload, std::move(occurrence), ticket.after);
  tell_children(ticket.workload, {signal, ticket.beat, ticket.origin, std::move(link)}, now);
}

void JobGraph::end_run() {
  for (std::size_t w = 0; w < jobs_.size(); ++w) {
    for (const auto& entry : std::exchange(jobs_[w].rounds, {})) leave_unmatched(w, entry.second);
  }
}

// On a day that is not the job's, nothing was expected of it.
void JobGraph::leave_unmatched(std::size_t workload, const Report& report) {
  const Instant day = simulation_.start + report.origin.value_or(report.beat.at);
  if (report.signal != Signal::absent && simulation_.workloads[workload].timing.calendar.holds(day))
    log_.count_unmatched(workload);
}

void JobGraph::tell_children(std::size_t workload, const Report& report, Seconds now) {
  for (const std::size_t child : jobs_[workload].children) gather(child, workload, report, now);
}

// On the clock, Pairing says which occurrences go together. Off it, the nth of one goes with the nth of
// another.
void JobGraph::gather(std::size_t workload, std::size_t parent, const Report& report, Seconds now) {
  Job& job = jobs_[workload];
  const Workload& described = simulation_.workloads[workload];
  const auto pairing = job.pairings.find(parent);
  const auto beat = pairing == job.pairings.end() ? report.beat : pairing->second.partner_of(report.beat);
  if (!beat || (job.most && beat->number >= *job.most)) return leave_unmatched(workload, report);

  Round& round = job.rounds[beat->number];
  round.beat = *beat;
  if (report.signal != Signal::failed || !described.continues_on_failure)
    round.signal = std::max(round.signal, report.signal);
  if (report.signal != Signal::absent) round.link = report.link;
  // The night begins with the first of the rarest roots; without a clock, when all have arrived.
  const auto period = period_of(simulation_.workloads[roots_[workload]].timing);
  if (report.origin && (!period || period == period_of(simulation_.workloads[roots_[parent]].timing))) {
    const Seconds other = round.origin.value_or(*report.origin);
    round.origin = period ? std::min(other, *report.origin) : std::max(other, *report.origin);
  }
  if (!std::exchange(round.knows_partners, true)) {
    for (auto& [other, with_other] : job.pairings) {
      if (with_other.has_partner(*beat)) continue;
      ++round.reported;
      round.is_unmatched = true;
    }
  }
  if (++round.reported == job.parents)
    return decide(workload, std::move(job.rounds.extract(beat->number).mapped()), now);
  if (std::ssize(job.rounds) <= most_rounds) return;
  throw InputError(described.where,
                   fmt::format("one parent of workload '{}' has run {} times more than another",
                               described.name, format_count(most_rounds)),
                   "give every parent an `every`, so that they are paired by the clock");
}

void JobGraph::decide(std::size_t workload, Round round, Seconds now) {
  const Workload& described = simulation_.workloads[workload];
  // A job that runs after failures still waits for what a stopped parent was waiting for.
  if (run_has_ended_) round.signal = std::max(round.signal, Signal::pending);
  const bool is_its_day =
      round.signal != Signal::absent && described.timing.calendar.holds(simulation_.start + *round.origin);
  if (is_its_day && round.is_unmatched) log_.count_unmatched(workload);
  if (!is_its_day || round.is_unmatched) {
    round.signal = Signal::absent;
  } else if (round.signal == Signal::go) {
    return on_due_({.workload = workload,
                    .arrival = {.at = now, .number = round.beat.number},
                    .beat = round.beat,
                    .origin = *round.origin,
                    .after = std::move(round.link)});
  } else if (round.signal == Signal::pending) {
    log_.leave_waiting(workload, *round.origin, now);
  } else {
    log_.add(
        workload,
        {.state = Occurrence::State::not_run, .origin = *round.origin, .due = now, .start = now, .end = now},
        nullptr);
  }
  tell_children(workload, round, now);
}

}  // namespace poolsim
