#pragma once

#include <deque>
#include <limits>
#include <optional>
#include <utility>

#include "sim/runtime/event_loop.hpp"

namespace poolsim {

// A workload's `max_connections`: places that are handed out in the client, first come first served.
class ConnectionPool {
 public:
  ConnectionPool(EventLoop& loop, std::optional<int> size)
      : loop_(loop), free_(size.value_or(std::numeric_limits<int>::max())) {}

  bool try_take() {
    if (free_ == 0) return false;
    --free_;
    return true;
  }

  void wait(EventLoop::Action on_taken) { waiting_.push_back(std::move(on_taken)); }

  // The next goes on from the loop, or a backlog that fails at once would nest as deep as it is long.
  void give_back() {
    if (waiting_.empty()) {
      ++free_;
      return;
    }
    loop_.at(loop_.now(), std::move(waiting_.front()));
    waiting_.pop_front();
  }

  std::ptrdiff_t waiting() const { return std::ssize(waiting_); }

 private:
  EventLoop& loop_;
  int free_;
  std::deque<EventLoop::Action> waiting_;
};

}  // namespace poolsim
