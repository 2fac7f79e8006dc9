#include "sim/runtime/control_node.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "models/core/service_error.hpp"

namespace poolsim {
namespace {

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
      machines_(&machines),
      dwu_(simulation.level.dwu),
      cores_(cores_of(simulation.hardware)),
      admission_(simulation.level),
      metering_(admission_, simulation.workloads.size()),
      max_running_(simulation.level.max_running),
      steps_(simulation, loop, machines, recorder_),
      timekeeper_(simulation.level, simulation.profile) {
  const auto read = [this] { return read_cpu(); };
  for (const Workload& workload : simulation.workloads) usage_.emplace_back(workload.max_connections, read);
  usage_.emplace_back(std::nullopt, read);
}

void ControlNode::submit(Submission submission) {
  metering_.advance(loop_.now());
  if (!revision_) follow_management();
  Active& active = active_[submission.session];
  static_cast<Submission&>(active) = std::move(submission);
  const Request& request = *active.request;
  const WorkloadManagement& management = simulation_.service->management();
  const Classification classification =
      active.entry
          ? management.classify(active.client->identity(), request.label, simulation_.start + loop_.now())
          : Classification();
  active.id = ++last_id_;
  active.came_alone = active_.size() == 1;
  active.governed = request.governed && request.result_cache_hit != 1 && request.reserves_pct == 0;
  // Documented: "ALTER WORKLOAD GROUP" has the first call on the shared pool.
  active.claim = {classification.group,
                  request.reserves_pct > 0 ? Importance::high : classification.importance,
                  request.reserves_pct};
  active.timeout = admission_.groups()[classification.group].stated.timeout;
  active.submitted = loop_.now();
  metering_.count_request(workload_of(active), 1);
  usage_[workload_of(active)].count_present(1);
  usage_[workload_of(active)].classified(classification, management, active.governed);
  if (simulation_.keep_history)
    recorder_.add({.id = active.id,
                   .session = active.session,
                   .request = active.request,
                   .placement = management.placement(classification),
                   .governed = active.governed,
                   .submitted = loop_.now()});
  active.timer = loop_.at(loop_.now() + request.compile, [this, &active] { lock(active); });
}

void ControlNode::cancel(std::int64_t session, const std::string& error) {
  Active& active = active_.at(session);
  if (active.request->is_rollback) return active.client->cancel(error);
  metering_.advance(loop_.now());
  Ending ending{Ending::Kind::cancelled, error};
  if (active.phase == Phase::locking) {
    stop_blocking(active);
    resume(locks_.withdraw(session));
  } else if (active.phase == Phase::queued) {
    stop_queueing(active, admission_.waited(session, active.claim, loop_.now()));
    admission_.withdraw(session, active.claim);
  } else if (active.phase == Phase::running) {
    ending.steps_done = steps_.cancel(active.id);
  }
  end(active, ending);
}

void ControlNode::release_locks(std::int64_t session) {
  resume(locks_.release(session));
}

void ControlNode::reopen(const ServiceLevel& level, const Hardware& hardware, Machines& machines) {
  metering_.advance(loop_.now());
  cpu_metered_ += machines.cpu_served() - machines_->cpu_served();
  machines_ = &machines;
  dwu_ = level.dwu;
  cores_ = cores_of(hardware);
  admission_ = Admission(level);
  revision_.reset();
  steps_.reopen(level, hardware, machines);
  timekeeper_ = Timekeeper(level, simulation_.profile);
  max_running_ = level.max_running;
  recorder_ = {};
}

Meters ControlNode::take_meters() {
  Meters meters = metering_.take(loop_.now());
  const Seconds served = machines_->cpu_served();
  meters.cpu = served - std::exchange(cpu_metered_, served);
  meters.peak_tempdb = steps_.take_peak_tempdb();
  return meters;
}

void ControlNode::report(Outcome& outcome, Seconds simulated) {
  for (auto& [session, active] : active_) {
    if (active.phase == Phase::locking) stop_blocking(active);
    if (active.phase == Phase::queued)
      stop_queueing(active, admission_.waited(session, active.claim, loop_.now()));
    usage_[workload_of(active)].count_present(-1);
  }
  for (std::size_t w = 0; w < outcome.workloads.size(); ++w) usage_[w].report(outcome.workloads[w]);
  PoolResult& pool = outcome.pool;
  pool.level = simulation_.level;
  pool.simulated = simulated;
  pool.peak_running = peak_running_;
  pool.peak_queued = peak_queued_;
  pool.groups = simulation_.service->management().user_groups_at(pool.level);
  steps_.report(pool);
  outcome.history = recorder_.take();
}

std::size_t ControlNode::workload_of(const Active& active) const {
  return active.entry ? active.entry->workload : simulation_.workloads.size();
}

CpuReading ControlNode::read_cpu() const {
  return {dwu_, loop_.now(), machines_->cpu_served() / cores_};
}

void ControlNode::follow_management() {
  const WorkloadManagement& management = simulation_.service->management();
  if (std::exchange(revision_, management.revision()) == management.revision()) return;
  admission_.set_groups(management.user_groups());
  machines_->set_cpu_bounds(cpu_bounds(admission_.groups()));
}

// Assumed: locks come before the grant, so that a blocked request holds no slots.
void ControlNode::lock(Active& active) {
  active.timer.reset();
  const Request& request = *active.request;
  RequestRecord* record = recorder_.find(active.id);
  if (record != nullptr) record->compiled = loop_.now();
  if (!request.error.empty() && request.steps.empty())
    return end(active, {Ending::Kind::failed, request.error});
  switch (locks_.request(active.session, request.locks, active.claim.importance)) {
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

void ControlNode::resume(const std::vector<Locks::Owner>& unblocked) {
  for (const Locks::Owner owner : unblocked) {
    Active& next = active_.at(owner);
    stop_blocking(next);
    next.phase = Phase::locked;
    if (RequestRecord* record = recorder_.find(next.id)) record->locked = loop_.now();
    // Admission may reject it, and its end must not cut into the caller's.
    next.timer = loop_.at(loop_.now(), [this, &next] { admit(next); });
  }
}

void ControlNode::stop_blocking(Active& active) {
  active.lock_wait = loop_.now() - active.waiting_since;
  usage_[workload_of(active)].blocked_for(active.lock_wait);
}

void ControlNode::admit(Active& active) {
  active.timer.reset();
  metering_.advance(loop_.now());
  if (!active.governed && active.claim.reserves_pct == 0) return start(active);
  active.seat = admission_.try_start(active.claim, loop_.now());
  if (active.seat) return start(active);
  if (!admission_.enqueue(active.session, active.claim, loop_.now()))
    return end(active, {Ending::Kind::rejected, "rejected: the queue is full"});
  active.phase = Phase::queued;
  active.waiting_since = loop_.now();
  usage_[workload_of(active)].join_queue();
  peak_queued_ = std::max(peak_queued_, admission_.queued());
}

void ControlNode::stop_queueing(Active& active, const TimeByLimit& waited) {
  active.queue_wait = loop_.now() - active.waiting_since;
  usage_[workload_of(active)].leave_queue(waited);
}

void ControlNode::start_queued() {
  while (const auto admitted = admission_.start_next(loop_.now())) {
    Active& next = active_.at(admitted->ticket);
    stop_queueing(next, admitted->waited);
    next.seat = admitted->seat;
    start(next);
  }
}

void ControlNode::start(Active& active) {
  // Documented: a statement that is exempt from the limits runs as smallrc.
  const GroupId group = active.governed ? active.claim.group : index_of(ResourceClass::smallrc);
  const Grant grant = active.governed ? active.seat->grant : admission_.groups()[group].min_grant;
  active.phase = Phase::running;
  active.granted_pct = grant.memory_pct;
  active.request = active.client->start(simulation_.start + loop_.now(), grant.per_distribution);
  metering_.count_grant(workload_of(active), grant.memory_pct, 1);
  if (RequestRecord* record = recorder_.find(active.id)) {
    record->started = loop_.now();
    record->request = active.request;
    // Documented: the grant outside the reservations is reported as 0.
    if (active.governed)
      record->granted_pct = active.seat->kind == Seat::Kind::outside ? 0 : grant.memory_pct;
  }
  if (active.governed) {
    usage_[workload_of(active)].count_running(1);
    usage_[workload_of(active)].granted(dwu_, grant.memory_pct);
    peak_running_ = std::max(peak_running_, admission_.running());
    limit_running_time(active);
  }
  // Assumed: a busy CPU is shared in proportion to the memory granted.
  steps_.start({.id = active.id,
                .request = active.request.get(),
                .cpu = {grant.memory_pct, cpu_group_of(group)},
                .entry = active.entry,
                .on_end = [this, &active](const Ending& ending) { end(active, ending); }});
  active.on_start();
}

// Documented: the timeout counts running time only.
void ControlNode::limit_running_time(Active& active) {
  if (active.timeout == Seconds{}) return;
  active.timer = loop_.at(loop_.now() + active.timeout, [this, &active] {
    active.timer.reset();
    cancel(active.session, fmt::format("cancelled by QUERY_EXECUTION_TIMEOUT_SEC of workload group '{}'",
                                       admission_.groups()[active.claim.group].stated.name));
  });
}

// The client hears first, so that whatever starts in this request's place meets the tables and the groups as
// it left them.
void ControlNode::end(Active& active, const Ending& ending) {
  metering_.advance(loop_.now());
  if (active.timer) loop_.drop(*active.timer);
  if (RequestRecord* record = recorder_.find(active.id)) {
    record->ended = loop_.now();
    record->ending = ending;
  }
  active.client->end(ending, simulation_.start + loop_.now());
  const std::size_t workload = workload_of(active);
  metering_.count_request(workload, -1);
  usage_[workload].count_present(-1);
  if (active.phase == Phase::running) metering_.count_grant(workload, active.granted_pct, -1);
  if (active.phase == Phase::running && active.governed) usage_[workload].count_running(-1);
  if (active.seat) admission_.release(*active.seat);
  follow_management();
  start_queued();
  if (!active.client->keeps_locks()) release_locks(active.session);
  auto ended = active_.extract(active.session);
  Active& last = ended.mapped();
  const Timekeeper::Course course = course_of(last, ending);
  const Timekeeper::Account account = timekeeper_.account(last.request, course);
  last.on_end(
      {std::move(last.request), ending, course.elapsed, last.queue_wait, last.lock_wait, account, dwu_});
}

Timekeeper::Course ControlNode::course_of(const Active& active, const Ending& ending) const {
  return {.elapsed = loop_.now() - active.submitted,
          .queue_wait = active.queue_wait,
          .lock_wait = active.lock_wait,
          .had_company = !active.came_alone || active.id != last_id_,
          .is_smallrc = !active.governed || active.claim.group == index_of(ResourceClass::smallrc),
          .was_cancelled = ending.kind == Ending::Kind::cancelled,
          .seat_share = active.seat ? std::max(active.granted_pct / 100, 1.0 / max_running_) : 0};
}

}  // namespace poolsim
