#include "sim/runtime/timekeeper.hpp"

#include <algorithm>
#include <functional>

#include "models/cost/file_reading.hpp"
#include "models/cost/nodes.hpp"

namespace poolsim {
namespace {

constexpr int highest_measured_dwu = 3000;
constexpr std::size_t requests_remembered = 4093;  // a prime, since addresses are aligned
// Assumed: a query that others slow by less is like one that is timed alone.
constexpr double noticeable_crowding = 0.1;

// Every node takes in all of a broadcast, and the control node's link is one at any level.
Seconds least_transfer(const Step& step, const Hardware& highest) {
  const Work& work = step.work;
  if (work.sent_bytes.empty()) return {};
  if (step.kind == StepKind::broadcast || step.kind == StepKind::control_move)
    return step.bytes / highest.link;
  const Bytes of_control{std::max(work.sent_bytes.back(), work.received_bytes.back())};
  return std::max(of_control, step.bytes * step.max_over_mean / distribution_count) / highest.link;
}

void mark_request(const Request& request, Seconds alone, Seconds working, UnmeasuredAmounts& seconds) {
  using enum Unmeasured;
  const Observations& seen = request.observed;
  if (request.is_rollback) seconds[rollback] = alone.value;
  if (!seen.fan_outs.empty()) seconds[many_to_many] = working.value;
  if (!request.views_used.empty()) seconds[materialized_views] = alone.value;
  for (const Observations::Write& write : seen.writes) {
    if (write.removed > 0 && !request.is_rollback && seconds[maintenance] < working.value)
      seconds[updates] = alone.value;
    if (write.rowgroup_limit > 0) seconds[trimmed_rowgroups] = working.value;
  }
}

}  // namespace

void Spent::add(const Spent& part) {
  split += part.split;
  crowding += part.crowding;
  range += part.range;
}

Timekeeper::Timekeeper(const ServiceLevel& level, const Profile& profile)
    : profile_(profile),
      hardware_(hardware_of(level, profile)),
      highest_(hardware_of(service_levels().back(), profile)),
      is_high_level_(level.dwu > highest_measured_dwu),
      remembered_(requests_remembered) {}

void Timekeeper::add_step(Anatomy& anatomy, const Step& step) const {
  const Work& work = step.work;
  const Marks& marks = step.marks;
  if (marks.is_stated) {
    anatomy.stated += work.fixed;
    return;
  }
  const double cpu_s = total(work.cpu_s), disk_bytes = total(work.disk_bytes);
  const double streams_s = work.streams.cpu_s * distribution_count;
  const bool has_work = cpu_s + streams_s + disk_bytes + work.control_cpu.value > 0;
  const Seconds fixed = work.fixed - marks.yielding;
  const Seconds working = marks.yielding + (has_work ? busy_time(work, hardware_) : Seconds{});
  anatomy.alone += fixed + working;
  anatomy.least += fixed;
  anatomy.working += working;
  if (marks.wholly) anatomy.unmeasured[*marks.wholly] += (fixed + working).value;
  if (!has_work) return;

  const Seconds least =
      marks.indivisible + std::max(time_alone(work, highest_), least_transfer(step, highest_));
  anatomy.least += std::min(working, least);
  const auto nodes = static_cast<double>(hardware_.nodes);
  anatomy.machines +=
      std::max({Seconds{(cpu_s + streams_s) / hardware_.cores / nodes},
                Bytes{disk_bytes / nodes} / hardware_.disk, work.control_cpu / hardware_.control_cores});

  // Each mechanism has the share of the step's time that it has of its work.
  const double disk_core_s = profile_.node_cores / profile_.disk_bytes_per_s;
  const double whole = cpu_s + streams_s + disk_bytes * disk_core_s + work.control_cpu.value;
  UnmeasuredAmounts core_s = marks.core_s;
  core_s[Unmeasured::spills] += 2 * step.spilled.value * (disk_core_s + profile_.page_byte_ns * 1e-9);
  for (double& each : core_s.each) each = std::min(each, whole);
  anatomy.unmeasured.add(core_s, working.value / whole);
  if (step.max_over_mean > 1 && !step.on_control) {
    const Work even{.cpu_s = filled(cpu_s / distribution_count),
                    .disk_bytes = filled(disk_bytes / distribution_count),
                    .control_cpu = work.control_cpu};
    const Work uneven{.cpu_s = work.cpu_s, .disk_bytes = work.disk_bytes, .control_cpu = work.control_cpu};
    const Seconds delay = time_alone(uneven, hardware_) - time_alone(even, hardware_);
    anatomy.unmeasured[Unmeasured::skew] +=
        std::min(std::max(delay, Seconds{}), working * (1 - 1 / step.max_over_mean)).value;
  }
}

Timekeeper::Anatomy Timekeeper::anatomy_of(const Request& request) const {
  Anatomy anatomy{.alone = request.compile, .least = request.compile};
  for (const Step& step : request.steps) add_step(anatomy, step);
  const Observations& seen = request.observed;
  const bool writes = !seen.writes.empty() || request.is_rollback ||
                      anatomy.unmeasured[Unmeasured::maintenance] > anatomy.alone.value / 2;
  mark_request(request, anatomy.alone, anatomy.working, anatomy.unmeasured);
  if (anatomy.working == Seconds{} || request.result_cache_hit == 1) return anatomy;
  anatomy.kind = !seen.inputs.empty() ? WorkKind::loads : writes ? WorkKind::writes : WorkKind::queries;
  return anatomy;
}

const Timekeeper::Anatomy& Timekeeper::recall(const std::shared_ptr<const Request>& request) {
  Remembered& slot = remembered_[std::hash<const Request*>()(request.get()) % remembered_.size()];
  if (slot.request.lock() != request) slot = {request, anatomy_of(*request)};
  return slot.anatomy;
}

Timekeeper::Account Timekeeper::account(const std::shared_ptr<const Request>& request, const Course& course) {
  const Anatomy& anatomy = recall(request);
  const Seconds waits = course.queue_wait + course.lock_wait;
  const Seconds running = std::max(Seconds{}, course.elapsed - waits);
  const Seconds stated = std::min(running, anatomy.stated), estimated = running - stated;
  const double stretch = anatomy.alone > Seconds{} ? estimated / anatomy.alone : 0;
  const double done = std::min(1.0, stretch);  // less than all if it was cut short
  const Seconds stays = std::min(estimated, done * anatomy.least);

  Account account{.demand = {done * anatomy.machines, course.seat_share * running}, .kind = anatomy.kind};
  Spent& spent = account.spent;
  spent.split = {.shrinks = estimated - stays, .stays = stays, .waits = waits, .stated = stated};
  if (course.had_company) spent.crowding = std::max(Seconds{}, estimated - anatomy.alone);
  if (anatomy.kind == WorkKind::queries &&
      spent.crowding + course.queue_wait > noticeable_crowding * anatomy.alone)
    account.kind = WorkKind::concurrent;
  spent.range = range_about(estimated + waits, account.kind, profile_.errors);
  spent.range += {stated, stated};
  if (course.was_cancelled) spent.range = {course.elapsed, course.elapsed};

  account.unmeasured.add(anatomy.unmeasured, stretch);
  account.unmeasured[Unmeasured::lock_waits] = course.lock_wait.value;
  if (!course.is_smallrc)
    account.unmeasured[Unmeasured::resource_class] = (spent.split.shrinks + course.queue_wait).value;
  if (is_high_level_) account.unmeasured[Unmeasured::high_level] = estimated.value;
  return account;
}

Spent Timekeeper::of_step(const Step& step, Seconds took, WorkKind of_request) const {
  if (step.marks.is_stated) return {.split = {.stated = took}, .range = {took, took}};
  Anatomy anatomy;
  add_step(anatomy, step);
  if (anatomy.working == Seconds{})
    return {.split = {.stays = took}, .range = range_about(took, WorkKind::overheads, profile_.errors)};
  const Seconds stays = std::min(took, anatomy.least);
  return {.split = {.shrinks = took - stays, .stays = stays},
          .range = range_about(took, of_request, profile_.errors)};
}

}  // namespace poolsim
