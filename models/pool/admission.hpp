#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "models/pool/allocation.hpp"

namespace poolsim {

// Documented: "Capacity limits for dedicated SQL pool".
inline constexpr int max_queued = 1000;

using TimeByLimit = std::array<Seconds, limit_count>;

// Decides when governed requests start: the most important first, and among equals the earliest that fits, so
// small ones overtake large ones.
class Admission {
 public:
  using Ticket = std::int64_t;  // the caller's name for a request
  struct Admitted {
    Ticket ticket = 0;
    Seat seat;
    TimeByLimit waited{};
  };

  explicit Admission(const ServiceLevel& level) : allocation_(level) {}

  // What would keep a new request from starting.
  std::optional<Limit> limit_reached(const Claim& claim) const;

  std::optional<Seat> try_start(const Claim& claim, Seconds now);
  bool enqueue(Ticket ticket, const Claim& claim, Seconds now);              // false if the queue is full
  TimeByLimit waited(Ticket ticket, const Claim& claim, Seconds now) const;  // of one that is queued

  // After any of these three, call `start_next` until it gives nothing, before the next `try_start`.
  void withdraw(Ticket ticket, const Claim& claim);
  void release(const Seat& seat) { allocation_.give_back(seat); }
  void set_groups(std::span<const WorkloadGroup> user_groups) { allocation_.set_groups(user_groups); }
  std::optional<Admitted> start_next(Seconds now);

  const std::vector<EffectiveGroup>& groups() const { return allocation_.groups(); }
  int running() const { return allocation_.running(); }
  int queued() const { return queued_; }
  double memory_pct() const { return allocation_.memory_pct(); }

 private:
  struct Waiter {
    std::int64_t order = 0;
    Ticket ticket = 0;
    TimeByLimit joined{};  // its line's clock at that time
  };
  // Requests with one claim all fit or all do not, so only the head of a line is ever examined, and one clock
  // times them all.
  struct Line {
    Claim claim;
    std::optional<Limit> limit;
    Seconds since;
    TimeByLimit clock{};  // up to `since`
    std::deque<Waiter> waiting;

    TimeByLimit waited(const TimeByLimit& joined, Seconds now) const;
  };

  void review(Seconds now);
  Seat take(const Claim& claim, std::size_t others_in_line);

  Allocation allocation_;
  std::vector<Line> lines_;                 // none empty, the most important first
  Importance contested_ = Importance::low;  // of the most important request that waits for the shared pool
  std::int64_t next_order_ = 0;
  int queued_ = 0;
};

}  // namespace poolsim
