#include "sim/runtime/operations.hpp"

#include <utility>

#include <fmt/core.h>

#include "models/core/text.hpp"

namespace poolsim {
namespace {

// The service's own words. Ours stand in for the others, which name a server and a session.
constexpr const char* paused_refusal = "Cannot connect to database when it is paused.";

// As long as the longest `duration`.
constexpr Seconds end_of_schedule = 36'500 * one_day;

}  // namespace

Operations::Operations(const Simulation& simulation, EventLoop& loop, Fleet& fleet, ControlNode& control,
                       Monitor& monitor)
    : simulation_(simulation),
      loop_(loop),
      fleet_(fleet),
      control_(control),
      monitor_(monitor),
      timetable_(simulation.schedule, simulation.start, simulation.duration.value_or(end_of_schedule)),
      state_{simulation.level, starts_paused(simulation.schedule, simulation.start)},
      refusal_(state_.is_paused ? paused_refusal : "") {}

void Operations::start(Users& users) {
  users_ = &users;
  if (state_.is_paused) {
    monitor_.set_state(0, false, simulation_.hardware);
    assumptions_.push_back({"pool", "state at the start", "paused", "the schedule resumes it later"});
  }
  expect_schedule();
}

void Operations::expect_schedule() {
  const auto due = timetable_.next();
  if (!due) return;
  loop_.by_clock(due->at, [this, line = due->line] {
    orders_.push_back({.action = line->action, .asked_by = "schedule"});
    timetable_.pass();
    expect_schedule();
    begin_next();
  });
}

void Operations::ask(const PoolAction& action, std::string asked_by, std::function<void()> on_done) {
  orders_.push_back({action, std::move(asked_by), std::move(on_done), loop_.at(EventLoop::never, [] {})});
  loop_.by_clock(loop_.now(), [this] { begin_next(); });
}

void Operations::begin_next() {
  while (!under_way_ && !orders_.empty()) {
    const Order& order = orders_.front();
    const PoolState next = state_.after(order.action);
    const auto takes = operation_times(simulation_.profile).between(state_, next);
    if (next.is_paused == state_.is_paused && next.level.dwu == state_.level.dwu) {
      monitor_.note(order.action);
      finish_order();
      continue;
    }
    under_way_ = {.action = order.action, .asked_by = order.asked_by, .began = loop_.now()};
    if (order.hold) steering_.insert(order.asked_by);
    if (!takes || state_.is_paused) return operate(next, takes.value_or(Seconds{}));

    const std::string doing = next.is_paused ? "pausing" : "scaling to " + next.level.name();
    refusal_ = "Cannot connect to database while it is " + doing + ".";
    is_draining_ = true;
    under_way_->cancelled = users_->drop_all("cancelled: the pool is " + doing, [this, next, time = *takes] {
      is_draining_ = false;
      under_way_->rollback = loop_.now() - under_way_->began;
      operate(next, time);
    });
  }
}

// Assumed: the old machines are billed until the last rollback has ended, and the new ones from then on.
void Operations::operate(const PoolState& next, Seconds takes) {
  if (state_.is_paused && !next.is_paused) refusal_ = "Cannot connect to database while it is resuming.";
  state_ = next;
  monitor_.note(under_way_->action);
  monitor_.set_state(state_.billed_dwu(), false, fleet_.hardware(state_.level));
  loop_.by_clock(loop_.now() + takes, [this] { complete(); });
}

void Operations::complete() {
  refusal_ = state_.is_paused ? paused_refusal : "";
  if (!state_.is_paused) {
    const Hardware& hardware = fleet_.hardware(state_.level);
    monitor_.set_state(state_.level.dwu, true, hardware);
    control_.reopen(state_.level, hardware, fleet_.machines(state_.level, loop_));
    simulation_.service->restart(state_.level, simulation_.start + loop_.now());
  }
  log_event();
  finish_order();
  begin_next();
}

// Whoever asked hears of it as an arrival would: after the actions that are due at this instant have begun.
void Operations::finish_order() {
  Order order = std::move(orders_.front());
  orders_.pop_front();
  if (order.hold) loop_.drop(*order.hold);
  if (order.on_done) loop_.at(loop_.now(), std::move(order.on_done));
}

void Operations::log_event() {
  under_way_->ended = loop_.now();
  if (events_.size() < most_events)
    events_.push_back(std::move(*under_way_));
  else
    ++events_left_out_;
  under_way_.reset();
}

void Operations::report(Outcome& outcome) {
  if (is_draining_) under_way_->rollback = loop_.now() - under_way_->began;
  if (under_way_) log_event();
  if (!events_.empty()) {
    const OperationTimes times = operation_times(simulation_.profile);
    assumptions_.push_back({"pool", "pause, resume and scale",
                            fmt::format("{}, {} and {}", format_time(times.pause), format_time(times.resume),
                                        format_time(times.scale)),
                            "only \"several minutes\" is published; see pause_s, resume_s and scale_s"});
    assumptions_.push_back({"pool", "billing of a change", "from the end of the last rollback",
                            "a clock hour is billed at the highest level in it; when a change counts is "
                            "unpublished"});
  }
  outcome.pool.timeline.events = std::move(events_);
  outcome.pool.timeline.events_left_out = events_left_out_;
  outcome.assumptions.insert(outcome.assumptions.end(), assumptions_.begin(), assumptions_.end());
}

}  // namespace poolsim
