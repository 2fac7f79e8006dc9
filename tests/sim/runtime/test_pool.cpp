#include "tests/sim/runtime/test_pool.hpp"

namespace poolsim::test {
namespace {

template <class Number>
void put(Figures& figures, const std::string& name, Number value) {
  figures[name] = static_cast<double>(value);
}

void put(Figures& figures, const std::string& name, const std::optional<TimeSummary>& times) {
  if (!times) return;
  put(figures, name + ".mean", times->mean.value);
  put(figures, name + ".p50", times->p50.value);
  put(figures, name + ".p95", times->p95.value);
  put(figures, name + ".max", times->max.value);
}

void put(Figures& figures, const std::string& name, const Times& times) {
  put(figures, name + ".latency", times.latency);
  put(figures, name + ".queue_wait", times.queue_wait);
  put(figures, name + ".lock_wait", times.lock_wait);
  put(figures, name + ".failed_after", times.failed_after);
}

void put(Figures& figures, const std::string& name, const StatementResult& statement) {
  put(figures, name, statement.times);
  put(figures, name + ".completed", statement.completed);
  put(figures, name + ".failed", statement.failed);
  put(figures, name + ".moved", statement.moved.value);
  put(figures, name + ".scanned", statement.scanned.value);
  put(figures, name + ".spilled", statement.spilled.value);
  put(figures, name + ".logged", statement.logged.value);
  if (statement.rollback) put(figures, name + ".rollback", statement.rollback->value);
  put(figures, name + ".requests", statement.requests.size());
  const std::string errors = name + ".errors.";
  for (const auto& [message, count] : statement.errors) put(figures, errors + message, count);
}

void put(Figures& figures, const std::string& name, const WorkloadResult& workload) {
  put(figures, name, workload.times);
  put(figures, name + ".completed", workload.completed);
  put(figures, name + ".failed", workload.failed);
  put(figures, name + ".rejected", workload.rejected);
  put(figures, name + ".unfinished", workload.unfinished);
  put(figures, name + ".peak_running", workload.peak_running);
  put(figures, name + ".waited_for.slots", workload.waited_for.slots.value);
  put(figures, name + ".waited_for.memory", workload.waited_for.memory.value);
  put(figures, name + ".waited_for.query_limit", workload.waited_for.query_limit.value);
  put(figures, name + ".waited_for.group_cap", workload.waited_for.group_cap.value);
  put(figures, name + ".waited_for.reservations", workload.waited_for.reservations.value);
  put(figures, name + ".waited_for.importance", workload.waited_for.importance.value);
  put(figures, name + ".waited_for.locks", workload.waited_for.locks.value);
  put(figures, name + ".waited_for.connections", workload.waited_for.connections.value);
  put(figures, name + ".in_queue.dwu", workload.waited_for.in_queue.dwu);
  put(figures, name + ".in_queue.cpu_pct", workload.waited_for.in_queue.cpu_pct);
  put(figures, name + ".at_connection_limit.cpu_pct", workload.waited_for.at_connection_limit.cpu_pct);
  put(figures, name + ".group." + workload.placement.group, 1);
  for (std::size_t e = 0; e < workload.statements.size(); ++e)
    put(figures, name + "." + std::to_string(e), workload.statements[e]);
}

void put_bill(Figures& figures, const Outcome& outcome) {
  const Bill& bill = outcome.pool.bill;
  put(figures, "bill.compute", bill.compute);
  put(figures, "bill.storage", bill.storage);
  put(figures, "bill.per_month", bill.per_month);
  put(figures, "bill.paused", bill.paused.value);
  put(figures, "bill.idle", bill.idle.value);
  put(figures, "bill.idle_cost", bill.idle_cost);
  put(figures, "bill.own_work", bill.own_work);
  put(figures, "bill.per_thousand", bill.per_thousand_queries.value_or(-1));
  put(figures, "bill.empty_hours", bill.empty_hours);
  put(figures, "bill.longest_empty_hours", bill.longest_empty_hours);
  put(figures, "bill.has_weekly_rhythm", bill.has_weekly_rhythm);
  put(figures, "bill.empty_hours_cost", bill.empty_hours_cost);
  for (const auto& [dwu, hours] : bill.hours_by_level)
    put(figures, "bill.hours." + std::to_string(dwu), hours);
  for (std::size_t hour = 0; hour < bill.week.size(); ++hour)
    if (bill.week[hour].billed > bill.week[hour].empty) put(figures, "bill.used." + std::to_string(hour), 1);
  for (std::size_t w = 0; w < bill.by_workload.size(); ++w)
    put(figures, outcome.workloads[w].name + ".cost", bill.by_workload[w].usd);
}

// The points are given as integrals over time.
void put_timeline(Figures& figures, const Timeline& timeline) {
  put(figures, "timeline.points", timeline.points.size());
  for (const TimelinePoint& point : timeline.points) {
    figures.emplace("timeline.interval", point.length.value);
    figures["timeline.length"] += point.length.value;
    figures["timeline.running"] += point.running * point.length.value;
    figures["timeline.queued"] += point.queued * point.length.value;
    figures["timeline.cpu_pct"] += point.cpu_pct * point.length.value;
    figures["timeline.dwu"] += point.dwu * point.length.value;
  }
  put(figures, "events", timeline.events.size());
  put(figures, "events_left_out", timeline.events_left_out);
  for (std::size_t e = 0; e < timeline.events.size(); ++e) {
    const PoolEvent& event = timeline.events[e];
    const std::string name = "event." + std::to_string(e);
    put(figures, name + ".by." + event.asked_by, 1);
    put(figures, name + ".began", event.began.value);
    put(figures, name + ".ended", event.ended.value);
    put(figures, name + ".rollback", event.rollback.value);
    put(figures, name + ".cancelled", event.cancelled);
  }
}

Figures figures_of(const Outcome& outcome) {
  Figures figures;
  put_bill(figures, outcome);
  put_timeline(figures, outcome.pool.timeline);
  put(figures, "pool.saturated", outcome.pool.saturated);
  for (const Assumption& one : outcome.assumptions)
    put(figures, "assumed." + one.field + ": " + one.value, 1);
  put(figures, "pool.simulated", outcome.pool.simulated.value);
  put(figures, "pool.peak_running", outcome.pool.peak_running);
  put(figures, "pool.peak_queued", outcome.pool.peak_queued);
  put(figures, "pool.peak_tempdb", outcome.pool.peak_tempdb.value);
  const TempdbUse& tempdb = outcome.pool.tempdb;
  put(figures, "tempdb.failures", tempdb.failures);
  put(figures, "tempdb.node_peak", tempdb.node_peak.value);
  put(figures, "tempdb.node_capacity", tempdb.node_capacity.value);
  put(figures, "tempdb.held_by." + tempdb.most_held_by, tempdb.most_held.value);
  put(figures, "stopped", outcome.stopped);
  put(figures, "open_clients", outcome.open_clients.size());
  put(figures, "pool.cpu_pct", outcome.pool.cpu_pct);
  put(figures, "pool.memory_granted_pct", outcome.pool.memory_granted_pct);
  for (const WorkloadResult& workload : outcome.workloads) put(figures, workload.name, workload);
  for (const TargetResult& target : outcome.targets) {
    if (target.actual) put(figures, target.target + ": actual", *target.actual);
    if (target.met) put(figures, target.target + ": met", *target.met);
  }
  return figures;
}

}  // namespace

Work delay(double seconds) {
  return {.fixed = {seconds}};
}

Work cpu(double core_seconds_each) {
  return {.cpu_s = filled(core_seconds_each)};
}

Request request_of(const std::vector<Work>& steps) {
  Request request;
  for (const Work& work : steps) request.steps.push_back({.work = work});
  return request;
}

TestPool::TestPool(const std::string& level)
    : simulation{.level = parse_service_level(level, {}),
                 .hardware = {.cores = 60, .disk = {1e9}, .link = {1e9}}} {}

Workload& TestPool::add(const std::string& name, const Timing& timing, const std::vector<Statements>& entries,
                        ResourceClass resource_class) {
  if (resource_class != ResourceClass::smallrc)
    service.identities[simulation.workloads.size()].resource_class = resource_class;
  Workload& workload = simulation.workloads.emplace_back(
      Workload{.name = name, .resource_class = resource_class, .timing = timing});
  auto& of_workload = service.requests.emplace_back();
  for (const Statements& statements : entries) {
    workload.entries.push_back({.name = std::to_string(workload.entries.size())});
    auto& of_entry = of_workload.emplace_back();
    for (const Request& request : statements) of_entry.push_back(std::make_shared<Request>(request));
  }
  return workload;
}

Workload& TestPool::add(const std::string& name, const Timing& timing, const Work& step,
                        ResourceClass resource_class) {
  return add(name, timing, std::vector<Statements>{{request_of({step})}}, resource_class);
}

Figures TestPool::run() const {
  return figures_from_child([this] {
    Figures figures = figures_of(simulate_here());
    figures.merge(service.seen);
    return figures;
  });
}

Outcome TestPool::simulate_here() const {
  Simulation served = simulation;
  served.service = &service;
  return simulate(served);
}

}  // namespace poolsim::test
