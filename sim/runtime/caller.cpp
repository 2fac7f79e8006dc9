#include "sim/runtime/caller.hpp"

#include <utility>

namespace poolsim {

bool Desk::stops_after(std::size_t entry) const {
  if (simulation.stop_after != EntryId{index, entry}) return false;
  loop.stop();
  return true;
}

Caller::Caller(Desk& desk, std::uint64_t arrival, std::function<void(Answer)> on_answer)
    : desk_(desk), arrival_(arrival), on_answer_(std::move(on_answer)) {}

void Caller::run(std::size_t entry, bool is_last, std::optional<Seconds> cancel_after) {
  entry_ = entry;
  is_last_ = is_last;
  cancel_after_ = cancel_after;
  answer_ = {};
  attempt();
}

void Caller::stand_aside() {
  if (std::exchange(has_place_, false)) desk_.places.give_back();
}

void Caller::hang_up() {
  if (session_ != 0) desk_.connections.close(std::exchange(session_, 0));
  stand_aside();
}

Progress Caller::leave_unfinished() {
  if (state_ == State::idle) return {};
  if (state_ == State::waiting_for_place) stop_waiting();
  if (state_ == State::working) {
    desk_.ledger.leave_unfinished(entry_, execution_, desk_.loop.now());
    answer_.progress.add(execution_.progress);
  }
  return answer_.progress;
}

void Caller::attempt() {
  state_ = State::working;
  execution_ = {.progress = {.began = desk_.loop.now()}};
  answer_.found_offline = false;
  if (const auto& action = desk_.workload.entries[entry_].pool_action) return act(*action);
  if (has_place_ || desk_.places.try_take()) return connect();
  state_ = State::waiting_for_place;
  desk_.places.wait([this] {
    stop_waiting();
    connect();
  });
}

void Caller::stop_waiting() {
  state_ = State::working;
  execution_.progress.connection_wait = desk_.loop.now() - execution_.progress.began;
}

void Caller::connect() {
  has_place_ = true;
  if (!desk_.availability.is_online()) {
    execution_.error = desk_.availability.refusal();
    answer_.found_offline = true;
    return end_attempt();
  }
  if (session_ == 0 || !desk_.connections.is_open(session_)) {
    execution_.rejected = desk_.connections.is_full();
    if (execution_.rejected) return end_attempt();
    session_ = desk_.connections.open(desk_.index, arrival_);
  }
  desk_.connections.run(session_, {.entry = {desk_.index, entry_},
                                   .is_last = is_last_,
                                   .cancel_after = cancel_after_,
                                   .execution = &execution_,
                                   .on_end = [this] {
                                     if (execution_.pool_action) return act(*execution_.pool_action);
                                     end_attempt();
                                   }});
}

void Caller::act(const PoolAction& action) {
  hang_up();
  desk_.availability.ask(action, desk_.workload.name + "." + desk_.workload.entries[entry_].name,
                         [this, asked = desk_.loop.now()] {
                           execution_.add_pool_change(desk_.loop.now() - asked,
                                                      desk_.simulation.profile.errors);
                           end_attempt();
                         });
}

void Caller::end_attempt() {
  state_ = State::idle;
  answer_.progress.add(execution_.progress);
  answer_.error = execution_.error;
  answer_.fate = desk_.ledger.end_entry(entry_, std::move(execution_), desk_.loop.now());
  if (desk_.stops_after(entry_)) return;
  if (answer_.fate == Fate::completed || answer_.progress.retries >= desk_.workload.retries) {
    if (is_last_) hang_up();
    const auto on_answer = on_answer_;  // it may destroy this caller
    return on_answer(std::move(answer_));
  }
  hang_up();
  state_ = State::waiting_to_retry;
  desk_.loop.at(desk_.loop.now() + desk_.workload.retry_after, [this] {
    ++answer_.progress.retries;
    const Seconds pause = desk_.workload.retry_after;
    answer_.progress.spent.add({.split = {.stated = pause}, .range = {pause, pause}});
    desk_.ledger.count_retry(entry_);
    attempt();
  });
}

}  // namespace poolsim
