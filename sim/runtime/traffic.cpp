#include "sim/runtime/traffic.hpp"

#include <algorithm>
#include <utility>

#include "models/core/text.hpp"
#include "models/workload/log.hpp"

namespace poolsim {
namespace {

Occurrence occurrence_of(const Ticket& ticket, Occurrence::State state, Seconds start, Seconds end,
                         const Progress& progress) {
  return {.state = state,
          .origin = ticket.origin,
          .due = ticket.arrival.at,
          .start = start,
          .end = end,
          .queue_wait = progress.queue_wait,
          .lock_wait = progress.lock_wait,
          .connection_wait = progress.connection_wait,
          .retries = progress.retries};
}

// 0 unless the arrival must wait for those before it in its session of a log.
std::uint32_t session_of(const Ticket& ticket, const Workload& workload) {
  const auto& replay = workload.timing.replay;
  return replay ? replayed(*replay, ticket.arrival.number).request->session : 0;
}

}  // namespace

Traffic::Traffic(const Simulation& simulation, EventLoop& loop, ControlNode& control,
                 Availability& availability)
    : simulation_(simulation),
      loop_(loop),
      connections_(simulation, loop, control, availability, [this] { return !is_over(); }),
      log_(simulation),
      graph_(simulation, log_, [this](Ticket ticket) { expect(std::move(ticket)); }) {
  for (std::size_t w = 0; w < simulation.workloads.size(); ++w) {
    const Workload& workload = simulation.workloads[w];
    const auto is_left_out = [](const Entry& entry) { return entry.is_skipped || entry.parts > 0; };
    senders_.push_back({.desk = {simulation, loop, availability, connections_, w},
                        .arrivals = {workload, simulation.seed, simulation.start, simulation.duration},
                        .is_left_out = std::ranges::all_of(workload.entries, is_left_out)});
    if (!workload.timing.after.empty() || (senders_[w].is_left_out && !graph_.has_dependants(w))) continue;
    for (int client = 0; client < senders_[w].arrivals.clients(); ++client)
      expect(w, senders_[w].arrivals.first(client));
  }
}

std::int64_t Traffic::drop_all(const std::string& error, std::function<void()> on_gone) {
  return connections_.drop_all(error, std::move(on_gone));
}

void Traffic::report(Outcome& outcome) {
  for (Running& running : running_)
    leave_unfinished(running.ticket, running.start,
                     running.visit ? running.visit->leave_unfinished() : Progress{});
  for (const Sender& sender : senders_) {
    for (const Ticket& ticket : sender.held) leave_unfinished(ticket, loop_.now(), {});
    for (const auto& session : sender.sessions)
      for (const Ticket& ticket : session.second) leave_unfinished(ticket, loop_.now(), {});
  }
  graph_.end_run();
  for (std::size_t w = 0; w < senders_.size(); ++w) {
    outcome.workloads.emplace_back(senders_[w].desk.ledger.result()).jobs = log_.result(w);
    list_assumptions(w, outcome);
  }
  for (std::size_t t = 0; t < simulation_.targets.size(); ++t) outcome.targets.push_back(result_of(t));
  connections_.report(outcome);
}

void Traffic::expect(std::size_t workload, const std::optional<Arrival>& arrival) {
  if (!arrival) return;
  ++expected_;
  loop_.at(arrival->at, [this, workload, due = *arrival] {
    Sender& sender = senders_[workload];
    const Beat beat{sender.due++, due.at};
    sender.arrivals.check_count(static_cast<double>(sender.due));
    if (sender.arrivals.is_open()) expect(workload, sender.arrivals.next_open(due));
    arrive({.workload = workload, .arrival = due, .beat = beat, .origin = due.at});
  });
}

void Traffic::expect(Ticket ticket) {
  ++expected_;
  loop_.at(loop_.now(), [this, due = std::move(ticket)] { arrive(due); });
}

void Traffic::arrive(Ticket ticket) {
  --expected_;
  Sender& sender = senders_[ticket.workload];
  Desk& desk = sender.desk;
  const Seconds now = loop_.now();
  if (sender.is_left_out) return conclude(ticket, Occurrence::State::completed, now, {});
  const Overlap overlap = sender.in_progress > 0 ? desk.workload.overlap : Overlap::allow;
  if (overlap == Overlap::skip) return conclude(ticket, Occurrence::State::skipped, now, {});
  if (std::max<std::int64_t>(sender.in_progress, desk.places.waiting()) >= largest_backlog) {
    desk.ledger.end_entry(first_entry(ticket), {.rejected = true}, now);
    desk.ledger.end_arrival(Fate::rejected, {}, {});
    return conclude(ticket, Occurrence::State::rejected, now, {});
  }
  ++sender.in_progress;
  if (overlap == Overlap::queue) return sender.held.push_back(std::move(ticket));
  if (const std::uint32_t session = session_of(ticket, desk.workload); session != 0) {
    const auto [waiting, is_idle] = sender.sessions.try_emplace(session);
    if (!is_idle) return waiting->second.push_back(std::move(ticket));
  }
  begin(running_.emplace(running_.end(), std::move(ticket), now));
}

void Traffic::begin(Place place) {
  place->visit
      .emplace(senders_[place->ticket.workload].desk, place->ticket.arrival.id(),
               [this, place](const Caller::Answer& answer) { end(place, answer); })
      .begin(first_entry(place->ticket));
}

void Traffic::end(Place place, const Caller::Answer& answer) {
  using State = Occurrence::State;
  Sender& sender = senders_[place->ticket.workload];
  --sender.in_progress;
  sender.desk.ledger.end_arrival(answer.fate, answer.progress, loop_.now() - place->ticket.arrival.at);
  const State state = answer.fate == Fate::completed ? State::completed
                      : answer.fate == Fate::failed  ? State::failed
                                                     : State::rejected;
  conclude(place->ticket, state, place->start, answer);
  const auto session = sender.sessions.find(session_of(place->ticket, sender.desk.workload));
  running_.erase(place);
  if (!sender.held.empty()) release(sender.held);
  if (session == sender.sessions.end()) return;
  if (session->second.empty())
    sender.sessions.erase(session);
  else
    release(session->second);
}

// From the loop, or a queue that fails at once would nest as deep as it is long.
void Traffic::release(std::deque<Ticket>& held) {
  const auto next = running_.emplace(running_.end(), std::move(held.front()), loop_.now());
  held.pop_front();
  loop_.at(loop_.now(), [this, next] { begin(next); });
}

// Tells the dependants, and lets a closed loop's client go on.
void Traffic::conclude(const Ticket& ticket, Occurrence::State state, Seconds start,
                       const Caller::Answer& answer) {
  graph_.end(ticket, occurrence_of(ticket, state, start, loop_.now(), answer.progress));
  Sender& sender = senders_[ticket.workload];
  if (sender.arrivals.is_open() || !sender.desk.workload.timing.after.empty()) return;
  const auto next = sender.arrivals.next_closed(ticket.arrival, loop_.now(),
                                                state == Occurrence::State::rejected, answer.found_offline);
  if (next && answer.found_offline) sender.backed_off = true;
  expect(ticket.workload, next);
}

void Traffic::leave_unfinished(const Ticket& ticket, Seconds start, const Progress& progress) {
  const Seconds end = loop_.now();
  senders_[ticket.workload].desk.ledger.leave_unfinished(end - ticket.arrival.at);
  graph_.end(ticket, occurrence_of(ticket, Occurrence::State::unfinished, start, end, progress));
}

std::size_t Traffic::first_entry(const Ticket& ticket) const {
  const Sender& sender = senders_[ticket.workload];
  return sender.desk.workload.is_mix ? sender.arrivals.pick(ticket.arrival) : 0;
}

void Traffic::list_assumptions(std::size_t workload, Outcome& outcome) const {
  const std::string& name = simulation_.workloads[workload].name;
  if (outcome.workloads[workload].sent.retries > 0) {
    outcome.assumptions.push_back({name, "retries", "from the failed step, on a new connection",
                                   "an orchestrator retries one activity, not its pipeline"});
  }
  const auto& pairings = graph_.pairings(workload);
  const auto is_in_step = [](const auto& entry) { return entry.second.is_in_step(); };
  if (std::ranges::any_of(pairings, is_in_step)) {
    outcome.assumptions.push_back({name, "after", "the nth occurrence of each parent, once all have begun",
                                   "they have the same period and calendar"});
  }
  if (!std::ranges::all_of(pairings, is_in_step)) {
    outcome.assumptions.push_back({name, "after",
                                   "the parents' occurrences that are due nearest to each other",
                                   "its parents follow different clocks"});
  }
  if (senders_[workload].backed_off) {
    outcome.assumptions.push_back(
        {name, "back-off", format_time(retry_delay) + ", doubling up to " + format_time(longest_backoff),
         "a client that finds the pool offline tries again"});
  }
}

TargetResult Traffic::result_of(std::size_t target) const {
  const Target& stated = simulation_.targets[target];
  if (stated.measure == Measure::cost_per_month)
    return {.target = describe_cost(stated), .measure = stated.measure};
  const Desk& desk = senders_[stated.workload].desk;
  Verdict verdict = stated.measure == Measure::done_by ? log_.verdict(target) : desk.ledger.verdict(stated);
  return {.target = describe(stated, desk.workload),
          .measure = stated.measure,
          .is_share = stated.is_share,
          .actual = verdict.actual,
          .met = verdict.met,
          .note = std::move(verdict.note)};
}

}  // namespace poolsim
