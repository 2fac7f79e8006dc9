#include "sim/runtime/monitor.hpp"

#include <algorithm>

#include "sim/runtime/saturation.hpp"

namespace poolsim {
namespace {

// A run without a duration may be waiting for a request of centuries, so its regular readings end here.
constexpr Seconds last_reading = 366 * one_day;

}  // namespace

Monitor::Monitor(const Simulation& simulation, EventLoop& loop, ControlNode& control)
    : simulation_(simulation),
      loop_(loop),
      control_(control),
      reading_{.dwu = simulation.level.dwu, .cores = cores_of(simulation.hardware)},
      timeline_(simulation.duration),
      accounts_(simulation) {}

void Monitor::start(const Users& users) {
  users_ = &users;
  read_later();
}

void Monitor::set_state(int billed_dwu, bool is_serving, const Hardware& hardware) {
  read();
  reading_.dwu = billed_dwu;
  reading_.is_serving = is_serving;
  reading_.cores = cores_of(hardware);
}

void Monitor::read() {
  reading_.from = reading_.to;
  reading_.to = loop_.now();
  reading_.meters = control_.take_meters();
  std::vector<std::int64_t> backlog(simulation_.workloads.size());
  for (std::size_t w = 0; w < backlog.size(); ++w) backlog[w] = users_->in_progress(w);
  timeline_.add(reading_, backlog);
  accounts_.add(reading_);
}

void Monitor::read_later() {
  const Seconds next = std::min(timeline_.next_boundary(), accounts_.next_hour());
  if (next > simulation_.duration.value_or(last_reading)) return;
  loop_.by_clock(next, [this] {
    read();
    read_later();
  });
}

void Monitor::report(Outcome& outcome, const Steering& steering) {
  accounts_.report(outcome, steering);
  PoolResult& pool = outcome.pool;
  pool.timeline.points = timeline_.points();

  const Seconds not_paused = pool.simulated - pool.bill.paused;
  const auto mean_of = [&](double TimelinePoint::*pct) {
    Seconds integral;
    for (const TimelinePoint& point : pool.timeline.points) integral += point.*pct * point.length;
    return not_paused > Seconds{} ? std::min(100.0, integral / not_paused) : 0;
  };
  pool.cpu_pct = mean_of(&TimelinePoint::cpu_pct);
  pool.memory_granted_pct = mean_of(&TimelinePoint::memory_granted_pct);

  for (std::size_t w = 0; w < simulation_.workloads.size() && !pool.saturated; ++w) {
    const std::vector<std::int64_t> sizes = timeline_.backlog_of(w);
    pool.timeline.saturation = sign_of_overload(simulation_.workloads[w], outcome.workloads[w],
                                                {simulation_.start, pool.timeline.points, sizes});
    pool.saturated = !pool.timeline.saturation.empty();
  }
  if (pool.saturated) fail_targets(outcome);
}

}  // namespace poolsim
