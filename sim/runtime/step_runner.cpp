#include "sim/runtime/step_runner.hpp"

#include <algorithm>
#include <utility>

#include "models/core/service_error.hpp"
#include "models/cost/nodes.hpp"

namespace poolsim {
namespace {

// SQL Server's message, without the object's name, so that all such failures are counted together.
std::string tempdb_full() {
  return ServiceError(
             1105, "Could not allocate space in database 'tempdb' because the 'PRIMARY' filegroup is full.")
      .what();
}

Work share_of(Work work, double share) {
  work.cpu_s = scaled(work.cpu_s, share);
  work.disk_bytes = scaled(work.disk_bytes, share);
  for (double& bytes : work.sent_bytes) bytes *= share;
  for (double& bytes : work.received_bytes) bytes *= share;
  work.control_cpu = share * work.control_cpu;
  return work;
}

// Of the parts that run side by side.
Seconds time_when_idle(const Work& work, const Hardware& hardware) {
  Seconds time = time_alone(work, hardware) - time_alone(work.streams, hardware);
  for (const auto* ends : {&work.sent_bytes, &work.received_bytes})
    for (const double bytes : *ends) time = std::max(time, Bytes{bytes} / hardware.link);
  return time;
}

Ending ending_after_steps(const Request& request) {
  return {request.error.empty() ? Ending::Kind::completed : Ending::Kind::failed, request.error,
          static_cast<double>(request.steps.size())};
}

}  // namespace

StepRunner::StepRunner(const Simulation& simulation, EventLoop& loop, Machines& machines, Recorder& recorder)
    : simulation_(simulation),
      loop_(loop),
      hardware_(simulation.hardware),
      machines_(&machines),
      recorder_(recorder),
      tempdb_(simulation.level.tempdb(), simulation.hardware.nodes) {}

void StepRunner::start(Order order) {
  Run& run = runs_[order.id];
  run.order = std::move(order);
  if (!run.order.request->steps.empty()) return begin_step(run);
  run.timer = loop_.at(loop_.now(), [this, &run] { finish(run, ending_after_steps(*run.order.request)); });
}

double StepRunner::cancel(std::int64_t id) {
  auto cancelled = runs_.extract(id);
  Run& run = cancelled.mapped();
  const double steps_done = static_cast<double>(run.step) + interrupt(run);
  if (StepRecord* record = step_record(run)) record->end = loop_.now();
  tempdb_.give_back(run.tempdb);
  return steps_done;
}

void StepRunner::report(PoolResult& pool) {
  if (simulation_.keep_history)
    for (auto& [id, run] : runs_) interrupt(run);
  tempdb_.take({}, simulation_.service->temporary_bytes());
  note_tempdb_peaks();
  pool.peak_tempdb = peak_tempdb_;
  pool.tempdb = use_;
}

void StepRunner::reopen(const ServiceLevel& level, const Hardware& hardware, Machines& machines) {
  note_tempdb_peaks();
  tempdb_ = Tempdb(level.tempdb(), hardware.nodes);
  hardware_ = hardware;
  machines_ = &machines;
}

Bytes StepRunner::take_peak_tempdb() {
  const auto note_present_use = [this] { tempdb_.take({}, simulation_.service->temporary_bytes()); };
  note_present_use();
  const Bytes peak = tempdb_.take_recent_peak();
  note_present_use();
  return peak;
}

// Over several levels, the node that counts is the one that came nearest to full.
void StepRunner::note_tempdb_peaks() {
  peak_tempdb_ = std::max(peak_tempdb_, tempdb_.peak());
  if (use_.node_capacity > Bytes{} &&
      tempdb_.node_peak() / tempdb_.node_capacity() <= use_.node_peak / use_.node_capacity)
    return;
  use_.node_peak = tempdb_.node_peak();
  use_.node_capacity = tempdb_.node_capacity();
}

void StepRunner::begin_step(Run& run) {
  const Step& step = run.order.request->steps[run.step];
  if (auto* steps = recorder_.steps_of(run.order.id))
    steps->push_back({.start = loop_.now(), .distribution_end_s = filled(EventLoop::never.value)});
  run.step_began = loop_.now();
  take_tempdb(run, step);
  run.timer = loop_.at(loop_.now() + run.share * step.work.fixed, [this, &run] { start_work(run); });
}

// Assumed: a step takes all its room as it begins.
void StepRunner::take_tempdb(Run& run, const Step& step) {
  if (step.spilled == Bytes{} && step.tempdb_bytes == PerDistribution{}) return;
  const PerDistribution wanted = plus(step.tempdb_bytes, step.spilled_bytes);
  run.share = tempdb_.take(wanted, simulation_.service->temporary_bytes());
  add_to(run.tempdb, wanted, run.share);

  const Bytes held = tempdb_.on_fullest_node(run.tempdb);
  if (held <= use_.most_held || !run.order.entry) return;
  const Workload& workload = simulation_.workloads[run.order.entry->workload];
  use_.most_held = held;
  use_.most_held_by = workload.name + "." + workload.entries[run.order.entry->entry].name;
}

void StepRunner::start_work(Run& run) {
  run.timer.reset();
  const Work& work = run.order.request->steps[run.step].work;
  const auto on_done = [this, &run](const PerDistribution& done_at) { close_streams(run, done_at); };
  run.ticket = run.share < 1 ? machines_->start(share_of(work, run.share), run.order.cpu, on_done)
                             : machines_->start(work, run.order.cpu, on_done);
}

void StepRunner::close_streams(Run& run, const PerDistribution& done_at) {
  const Streams& streams = run.order.request->steps[run.step].work.streams;
  if (streams.cpu_s <= 0 || run.share < 1) return end_step(run, done_at);
  CpuClaim claim = run.order.cpu;
  claim.weight *= streams.weight;
  run.is_closing = true;
  run.closing_began = loop_.now();
  run.done_at = done_at;
  const auto on_closed = [this, &run](const PerDistribution&) {
    for (double& end : run.done_at) end += (loop_.now() - run.closing_began).value;
    run.is_closing = false;
    end_step(run, run.done_at);
  };
  run.ticket = machines_->start({.cpu_s = filled(streams.cpu_s)}, claim, on_closed);
}

void StepRunner::end_step(Run& run, const PerDistribution& done_at) {
  const Request& request = *run.order.request;
  if (StepRecord* record = step_record(run)) {
    record->end = loop_.now();
    record->completed = run.share == 1;
    if (record->completed) record->distribution_end_s = done_at;
  }
  if (run.share < 1) {
    ++use_.failures;
    return finish(run, {Ending::Kind::failed, tempdb_full(), static_cast<double>(run.step) + run.share});
  }
  if (const Step& step = request.steps[run.step]; step.spilled > Bytes{}) {
    tempdb_.give_back(step.spilled_bytes);
    add_to(run.tempdb, step.spilled_bytes, -1);
  }
  if (++run.step < request.steps.size()) return begin_step(run);
  finish(run, ending_after_steps(request));
}

void StepRunner::finish(Run& run, const Ending& ending) {
  tempdb_.give_back(run.tempdb);
  runs_.extract(run.order.id).mapped().order.on_end(ending);
}

// Stops the step, and gives the share of it that was done. Its fixed time and its work each count for as long
// as they take on an idle pool.
double StepRunner::interrupt(Run& run) {
  Seconds waited = loop_.now() - run.step_began;
  double worked = 0;
  double closed = 0;
  if (run.timer) {
    loop_.drop(*run.timer);
  } else if (run.is_closing) {
    worked = 1;
    closed = machines_->cancel(run.ticket).share;
  } else {
    const Machines::Reached reached = machines_->cancel(run.ticket);
    worked = run.share * reached.share;
    if (StepRecord* record = step_record(run); record != nullptr && run.share == 1)
      record->distribution_end_s = reached.done_at;
  }
  if (run.order.request->steps.empty()) return 0;
  const Work& work = run.order.request->steps[run.step].work;
  const Seconds working = time_when_idle(work, hardware_);
  waited = std::min(waited, run.share * work.fixed);
  const Seconds closing = time_alone(work.streams, hardware_);
  const Seconds whole = work.fixed + working + closing;
  return whole > Seconds{} ? (waited + worked * working + closed * closing) / whole : 0;
}

StepRecord* StepRunner::step_record(const Run& run) {
  auto* steps = recorder_.steps_of(run.order.id);
  return steps == nullptr || steps->empty() ? nullptr : &steps->back();
}

}  // namespace poolsim
