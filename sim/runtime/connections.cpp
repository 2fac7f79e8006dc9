#include "sim/runtime/connections.hpp"

#include <algorithm>
#include <utility>

#include "models/core/text.hpp"

namespace poolsim {
namespace {

constexpr const char* connection_closed = "the connection was closed";

}  // namespace

Connections::Connections(const Simulation& simulation, EventLoop& loop, ControlNode& control,
                         const Availability& availability, std::function<bool()> has_users)
    : simulation_(simulation),
      loop_(loop),
      control_(control),
      availability_(availability),
      has_users_(std::move(has_users)) {}

std::int64_t Connections::open(std::size_t workload, std::uint64_t arrival) {
  Session& session = add(simulation_.service->connect(workload, arrival));
  session.is_user = true;
  ++users_;
  return session.id;
}

void Connections::run(std::int64_t session, Order order) {
  Session& open = sessions_.at(session);
  open.entry = order.entry;
  open.client->begin(order.entry.entry);
  if (order.is_last) open.client->is_last_entry();
  if (order.cancel_after) {
    open.cancellation = loop_.at(loop_.now() + *order.cancel_after, [this, &open] {
      open.cancellation.reset();
      control_.cancel(open.id, "cancelled after " + format_time(*open.order.cancel_after));
    });
  }
  open.order = std::move(order);
  proceed(open);
}

// A client rolls back only within an entry, so its last one is begun again and cancelled.
void Connections::close(std::int64_t session) {
  const auto found = sessions_.find(session);
  if (found == sessions_.end() || found->second.is_busy) return;
  Session& open = found->second;
  if (!open.client->keeps_locks()) return erase(open);
  open.is_closing = true;
  open.client->begin(open.entry->entry);
  open.client->cancel(connection_closed);
  proceed(open);
}

// The newest go first, so that few start in the place of one that is cancelled.
std::int64_t Connections::drop_all(const std::string& error, std::function<void()> on_gone) {
  std::vector<std::int64_t> ids;
  std::int64_t requests = 0;
  for (auto& [id, session] : sessions_) {
    ids.push_back(id);
    session.is_closing = true;
    // The rollback of a connection that its user has closed loses nothing.
    if (session.is_busy && (!session.is_user || session.order.execution != nullptr)) ++requests;
  }
  for (; !ids.empty(); ids.pop_back()) {
    const auto found = sessions_.find(ids.back());
    if (found != sessions_.end() && found->second.is_busy)
      control_.cancel(ids.back(), error);
    else
      close(ids.back());
  }
  if (sessions_.empty())
    on_gone();
  else
    on_gone_ = std::move(on_gone);
  return requests;
}

void Connections::report(Outcome& outcome) {
  outcome.pool.requests = requests_;
  for (const EntryId& id : cut_short_) {
    const Workload& workload = simulation_.workloads[id.workload];
    outcome.assumptions.push_back({workload.name + "." + workload.entries[id.entry].name,
                                   "statements after ALTER DATABASE", "not run",
                                   "the change drops its connection; the next step opens another"});
  }
  if (!outcome.stopped) return;
  for (auto& [id, session] : sessions_) outcome.open_clients.push_back(std::move(session.client));
}

Connections::Session& Connections::add(std::unique_ptr<Client> client) {
  const std::int64_t id = ++last_session_;
  return sessions_.emplace_hint(sessions_.end(), id, Session{.id = id, .client = std::move(client)})->second;
}

void Connections::proceed(Session& session) {
  std::shared_ptr<const Request> request = session.client->next(simulation_.start + loop_.now());
  session.is_busy = request != nullptr;
  if (!session.is_busy) return end_entry(session);
  ++requests_;
  if (session.order.execution != nullptr) ++session.order.execution->sent.requests;
  control_.submit({.session = session.id,
                   .client = session.client.get(),
                   .entry = session.entry,
                   .request = std::move(request),
                   .on_start = [this] { start_background(); },
                   .on_end = [this, &session](Receipt receipt) { receive(session, std::move(receipt)); }});
}

void Connections::receive(Session& session, Receipt receipt) {
  if (!session.is_user) {
    proceed(session);
    return start_background();
  }
  if (Execution* execution = session.order.execution) {
    if (receipt.request->pool_action && receipt.ending.kind == Ending::Kind::completed &&
        session.client->error().empty()) {
      execution->pool_action = receipt.request->pool_action;
      if (std::ranges::count(cut_short_, *session.entry) == 0) cut_short_.push_back(*session.entry);
      session.is_closing = true;
      session.client->cancel(connection_closed);
    }
    execution->add(std::move(receipt));
  }
  start_background();
  proceed(session);
}

void Connections::end_entry(Session& session) {
  if (session.cancellation) loop_.drop(*std::exchange(session.cancellation, {}));
  const Order order = std::exchange(session.order, {});
  if (order.execution != nullptr && !order.execution->pool_action)
    order.execution->error = session.client->error();
  if (session.is_closing)
    erase(session);
  else if (!order.is_last && !session.client->keeps_locks())
    control_.release_locks(session.id);
  if (order.on_end) order.on_end();
}

void Connections::erase(Session& session) {
  const std::int64_t id = session.id;
  if (session.is_user) --users_;
  sessions_.erase(id);
  control_.release_locks(id);
  // On the loop, so that the pool does not change under the request that is ending.
  if (on_gone_ && sessions_.empty()) loop_.at(loop_.now(), std::exchange(on_gone_, {}));
}

// Without a duration, the run ends with the work that is under way when the last user leaves.
void Connections::start_background() {
  if (!availability_.is_online() || (!simulation_.duration && !has_users_())) return;
  while (auto client = simulation_.service->background()) {
    Session& session = add(std::move(client));
    session.is_closing = true;
    session.client->begin(0);
    session.client->is_last_entry();
    proceed(session);
  }
}

}  // namespace poolsim
