#include "sim/runtime/traffic.hpp"

#include <utility>

#include "models/core/text.hpp"

namespace poolsim {

Traffic::Traffic(const Simulation& simulation, EventLoop& loop, ControlNode& control)
    : simulation_(simulation), loop_(loop), control_(control) {
  for (const Workload& workload : simulation.workloads)
    senders_.push_back(
        {Arrivals(workload, simulation.seed, simulation.start, simulation.duration), Ledger(workload)});
  for (std::size_t w = 0; w < senders_.size(); ++w) {
    if (std::ranges::all_of(simulation.workloads[w].entries, &Entry::is_skipped)) continue;
    for (int client = 0; client < senders_[w].arrivals.clients(); ++client)
      expect(w, senders_[w].arrivals.first(client));
  }
}

void Traffic::report(Outcome& outcome) {
  for (const auto& [session, open] : connections_)
    senders_[open.at.workload].ledger.leave_unfinished(
        open.at.entry, loop_.now() - open.current.progress.began, loop_.now() - open.whole.began);
  for (const Sender& sender : senders_) outcome.workloads.push_back(sender.ledger.result());
  for (const Target& target : simulation_.targets)
    outcome.targets.push_back(senders_[target.workload].ledger.result_of(target));
  if (!outcome.stopped) return;
  for (auto& [session, open] : connections_) outcome.open_clients.push_back(std::move(open.client));
  for (auto& [session, client] : background_) outcome.open_clients.push_back(std::move(client));
}

void Traffic::expect(std::size_t workload, const std::optional<Arrival>& arrival) {
  if (!arrival) return;
  ++expected_;
  loop_.at(arrival->at, [this, workload, due = *arrival] { arrive(workload, due); });
}

void Traffic::arrive(std::size_t workload, const Arrival& arrival) {
  --expected_;
  Sender& sender = senders_[workload];
  sender.arrivals.check_count(static_cast<double>(++sender.arrived));
  if (sender.arrivals.is_open()) expect(workload, sender.arrivals.next_open(arrival));

  const Workload& described = simulation_.workloads[workload];
  const std::size_t entry = described.is_mix ? sender.arrivals.pick(arrival) : 0;
  Connection& connection = connections_[++last_session_];
  connection = {.session = last_session_,
                .arrival = arrival,
                .at = {workload, entry},
                .entries_end = described.is_mix ? entry + 1 : described.entries.size(),
                .whole = {.began = loop_.now()}};
  if (std::ssize(connections_) > simulation_.level.max_connections())
    return close(connection, sender.ledger.end_entry(entry, {.rejected = true}, "", loop_.now()));
  connection.client = simulation_.service->connect(workload, 0);
  begin_entry(connection);
  proceed(connection);
}

void Traffic::begin_entry(Connection& connection) {
  const auto [workload, entry] = connection.at;
  connection.current = {.progress = {.began = loop_.now()}};
  connection.client->begin(entry);
  if (entry + 1 == connection.entries_end) connection.client->is_last_entry();
  const std::optional<Seconds> limit = simulation_.workloads[workload].entries[entry].cancel_after;
  if (!limit) return;
  connection.cancellation = loop_.at(loop_.now() + *limit, [this, &connection, after = *limit] {
    connection.cancellation.reset();
    control_.cancel(connection.session, "cancelled after " + format_time(after));
  });
}

// Submits the connection's next request, or closes it after the last.
void Traffic::proceed(Connection& connection) {
  std::shared_ptr<const Request> request;
  while ((request = connection.client->next(now())) == nullptr) {
    if (!end_entry(connection)) return;
    begin_entry(connection);
  }
  control_.submit({.session = connection.session,
                   .client = connection.client.get(),
                   .entry = connection.at,
                   .request = std::move(request),
                   .on_start = [this] { start_background(); },
                   .on_end =
                       [this, &connection](Receipt receipt) {
                         connection.whole.add(receipt);
                         connection.current.add(std::move(receipt));
                         start_background();
                         proceed(connection);
                       }});
}

// False if no entry follows.
bool Traffic::end_entry(Connection& connection) {
  if (connection.cancellation) loop_.drop(*std::exchange(connection.cancellation, {}));
  const Fate fate = senders_[connection.at.workload].ledger.end_entry(
      connection.at.entry, std::move(connection.current), connection.client->error(), loop_.now());
  if (simulation_.stop_after == connection.at) {
    loop_.stop();
    return false;
  }
  if (fate != Fate::completed || ++connection.at.entry == connection.entries_end) {
    close(connection, fate);
    return false;
  }
  if (!connection.client->keeps_locks()) control_.release_locks(connection.session);
  return true;
}

void Traffic::close(Connection& connection, Fate fate) {
  Sender& sender = senders_[connection.at.workload];
  sender.ledger.end_arrival(fate, connection.whole, loop_.now());
  if (!sender.arrivals.is_open())
    expect(connection.at.workload,
           sender.arrivals.next_closed(connection.arrival, loop_.now(), fate == Fate::rejected));
  const std::int64_t session = connection.session;
  connections_.erase(session);
  control_.release_locks(session);
}

// Without a duration, the run ends with the work that is under way when the last user leaves.
void Traffic::start_background() {
  if (!simulation_.duration && connections_.empty() && expected_ == 0) return;
  while (auto client = simulation_.service->background()) {
    client->begin(0);
    client->is_last_entry();
    background_[++last_session_] = std::move(client);
    proceed_in_background(last_session_);
  }
}

void Traffic::proceed_in_background(std::int64_t session) {
  Client& client = *background_.at(session);
  auto request = client.next(now());
  if (request == nullptr) {
    background_.erase(session);
    return control_.release_locks(session);
  }
  control_.submit({.session = session,
                   .client = &client,
                   .request = std::move(request),
                   .on_start = [this] { start_background(); },
                   .on_end =
                       [this, session](const Receipt&) {
                         proceed_in_background(session);
                         start_background();
                       }});
}

}  // namespace poolsim
