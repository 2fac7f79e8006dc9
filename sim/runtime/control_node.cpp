#include "sim/runtime/control_node.hpp"

#include <algorithm>
#include <utility>

#include "models/core/service_error.hpp"

namespace poolsim {
namespace {

Seconds& waits_for(Limit limit, WaitCauses& causes) {
  return limit == Limit::queries ? causes.query_limit : limit == Limit::slots ? causes.slots : causes.memory;
}

// SQL Server's message, without the process's id, so that all victims are counted together.
std::string deadlock_victim() {
  return ServiceError(1205,
                      "Transaction was deadlocked on lock resources with another process and has been chosen "
                      "as the deadlock victim. Rerun the transaction.")
      .what();
}

}  // namespace

ControlNode::ControlNode(const Simulation& simulation, EventLoop& loop, Machines& machines)
    : simulation_(simulation),
      loop_(loop),
      machines_(machines),
      admission_(simulation.level),
      steps_(simulation, loop, machines, recorder_),
      usage_(simulation.workloads.size() + 1),
      pool_{.level = simulation.level} {}

void ControlNode::submit(Submission submission) {
  Active& active = active_[submission.session];
  static_cast<Submission&>(active) = std::move(submission);
  active.id = ++last_id_;
  active.governed = active.request->governed;
  active.submitted = loop_.now();
  if (simulation_.keep_history)
    recorder_.add({.id = active.id,
                   .session = active.session,
                   .request = active.request,
                   .resource_class = class_of(active),
                   .submitted = loop_.now()});
  active.timer = loop_.at(loop_.now() + active.request->compile, [this, &active] { lock(active); });
}

void ControlNode::cancel(std::int64_t session, const std::string& error) {
  Active& active = active_.at(session);
  if (active.request->is_rollback) return active.client->cancel(error);
  Ending ending{Ending::Kind::cancelled, error};
  switch (active.phase) {
    case Phase::compiling:
    case Phase::locked:
      loop_.drop(active.timer);
      break;
    case Phase::locking:
      locks_.withdraw(session);
      break;
    case Phase::queued:
      admission_.withdraw(session, class_of(active));
      break;
    case Phase::running:
      ending.steps_done = steps_.cancel(active.id);
  }
  stop_waiting(active);
  end(active, ending);
}

void ControlNode::release_locks(std::int64_t session) {
  for (const Locks::Owner owner : locks_.release(session)) {
    Active& next = active_.at(owner);
    stop_waiting(next);
    next.phase = Phase::locked;
    if (RequestRecord* record = recorder_.find(next.id)) record->locked = loop_.now();
    // Admission may reject it, and its end must not cut into the caller's.
    next.timer = loop_.at(loop_.now(), [this, &next] { admit(next); });
  }
}

void ControlNode::report(Outcome& outcome, Seconds simulated) {
  meter_memory();
  for (auto& [session, active] : active_) stop_waiting(active);
  for (std::size_t w = 0; w < outcome.workloads.size(); ++w) {
    outcome.workloads[w].peak_running = usage_[w].peak_running;
    outcome.workloads[w].waited_for = usage_[w].waited_for;
  }
  PoolResult& pool = outcome.pool = pool_;
  pool.simulated = simulated;
  if (simulated.value > 0) {
    const double cores = static_cast<double>(simulation_.hardware.nodes) * simulation_.hardware.cores;
    pool.cpu_pct = std::min(100.0, 100 * machines_.cpu_served() / (cores * simulated));
    pool.memory_granted_pct = std::min(100.0, memory_pct_seconds_ / simulated);
  }
  steps_.report(pool);
  outcome.history = recorder_.take();
}

// Documented: a statement that is exempt from the limits runs as smallrc.
ResourceClass ControlNode::class_of(const Active& active) const {
  return active.governed && active.entry ? simulation_.workloads[active.entry->workload].resource_class
                                         : ResourceClass::smallrc;
}

ControlNode::Usage& ControlNode::usage_of(const Active& active) {
  return active.entry ? usage_[active.entry->workload] : usage_.back();
}

// Assumed: locks come before the grant, so that a blocked request holds no slots.
void ControlNode::lock(Active& active) {
  const Request& request = *active.request;
  RequestRecord* record = recorder_.find(active.id);
  if (record != nullptr) record->compiled = loop_.now();
  if (!request.error.empty() && request.steps.empty())
    return end(active, {Ending::Kind::failed, request.error});
  switch (locks_.request(active.session, request.locks)) {
    case Locks::Decision::granted:
      if (record != nullptr) record->locked = loop_.now();
      return admit(active);
    case Locks::Decision::deadlock:
      return end(active, {Ending::Kind::failed, deadlock_victim()});
    case Locks::Decision::waiting:
      active.phase = Phase::locking;
      active.waiting_since = loop_.now();
  }
}

void ControlNode::admit(Active& active) {
  if (!active.governed) return start(active);
  meter_memory();
  switch (admission_.submit(active.session, class_of(active))) {
    case Admission::Decision::started:
      return start(active);
    case Admission::Decision::rejected:
      return end(active, {Ending::Kind::rejected, "rejected: the queue is full"});
    case Admission::Decision::queued:
      active.phase = Phase::queued;
      active.waiting_since = loop_.now();
      active.held_by = *admission_.limit_reached(class_of(active));
      pool_.peak_queued = std::max(pool_.peak_queued, admission_.queued());
  }
}

void ControlNode::stop_waiting(Active& active) {
  if (active.phase == Phase::locking) active.lock_wait = loop_.now() - active.waiting_since;
  if (active.phase != Phase::queued) return;
  active.queue_wait = loop_.now() - active.waiting_since;
  waits_for(active.held_by, usage_of(active).waited_for) += active.queue_wait;
}

void ControlNode::start(Active& active) {
  active.phase = Phase::running;
  active.request = active.client->start(simulation_.start + loop_.now(),
                                        admission_.grant(class_of(active)).per_distribution);
  if (RequestRecord* record = recorder_.find(active.id)) {
    record->started = loop_.now();
    record->request = active.request;
  }
  if (active.governed) {
    Usage& usage = usage_of(active);
    usage.peak_running = std::max(usage.peak_running, ++usage.running);
    pool_.peak_running = std::max(pool_.peak_running, admission_.running());
  }
  // Assumed: a busy CPU is shared in proportion to the memory granted.
  steps_.start({.id = active.id,
                .request = active.request.get(),
                .weight = admission_.grant(class_of(active)).memory_pct,
                .entry = active.entry,
                .on_end = [this, &active](const Ending& ending) { end(active, ending); }});
  active.on_start();
}

void ControlNode::release_grant(const Active& active) {
  meter_memory();
  --usage_of(active).running;
  admission_.release(class_of(active));
  while (const auto session = admission_.start_next()) {
    Active& next = active_.at(*session);
    stop_waiting(next);
    start(next);
  }
}

// The client hears first, so that whatever starts in this request's place meets the tables as it left them.
void ControlNode::end(Active& active, const Ending& ending) {
  if (RequestRecord* record = recorder_.find(active.id)) {
    record->ended = loop_.now();
    record->ending = ending;
  }
  active.client->end(ending, simulation_.start + loop_.now());
  if (active.phase == Phase::running && active.governed) release_grant(active);
  if (!active.client->keeps_locks()) release_locks(active.session);
  auto ended = active_.extract(active.session);
  Active& last = ended.mapped();
  last.on_end(
      {std::move(last.request), ending, loop_.now() - last.submitted, last.queue_wait, last.lock_wait});
}

void ControlNode::meter_memory() {
  memory_pct_seconds_ += admission_.memory_pct() * (loop_.now() - metered_until_);
  metered_until_ = loop_.now();
}

}  // namespace poolsim
