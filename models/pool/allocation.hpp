#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "models/pool/workload_group.hpp"

namespace poolsim {

// What keeps a request waiting.
enum class Limit { group_cap, queries, slots, memory, reservations, importance };

inline constexpr std::size_t limit_count = 6;

// What a request asks of the pool: a grant of its group, or else room for a new reservation.
struct Claim {
  GroupId group = 0;
  Importance importance = Importance::normal;
  double reserves_pct = 0;
  bool operator==(const Claim&) const = default;
};

// What it holds until it ends.
struct Seat {
  enum class Kind { granted, outside, reserving };  // outside: the one request of the crowded-out groups

  Kind kind = Kind::granted;
  GroupId group = 0;
  Grant grant;
  double least_pct = 0;  // the part of the grant that a reservation can cover
};

// Who holds how much of the pool. A reservation covers its group's smallest grants; all else comes from the
// shared pool.
class Allocation {
 public:
  explicit Allocation(const ServiceLevel& level);

  // Seats that are taken stay as they are.
  void set_groups(std::span<const WorkloadGroup> user_groups);

  // Of several, the first in `Limit`.
  std::optional<Limit> limit_reached(const Claim& claim) const;
  bool needs_shared_pool(const Claim& claim) const;

  // The claim must fit. A flexible grant may grow by `share_of_spare` of what is free.
  Seat take(const Claim& claim, double share_of_spare);
  void give_back(const Seat& seat) { count(seat, -1); }

  const std::vector<EffectiveGroup>& groups() const { return groups_; }  // by GroupId
  int running() const { return running_ + outside_; }
  double memory_pct() const;

 private:
  using Share = std::int64_t;  // millionths of a percent, so that sums stay exact over a long run
  struct Account {
    Share reserved = 0, least_grant = 0, own_cap = 0;
    Share base = 0, extra = 0;  // of its running requests: their smallest grants, and the rest
    int guaranteed = 0, running = 0;

    Share committed() const { return std::max(reserved, base) + extra; }
    Share growth() const { return std::max(reserved, base + least_grant) - std::max(reserved, base); }
    int unguaranteed() const { return std::max(0, running - guaranteed); }
  };

  Share room_to_reserve(const Claim& claim) const;
  void count(const Seat& seat, int sign);

  ServiceLevel level_;
  std::vector<EffectiveGroup> groups_;
  std::vector<Account> accounts_;
  Share reserved_ = 0, used_ = 0, promised_ = 0;
  Share committed_ = 0;  // used, reserved or promised
  int running_ = 0, running_dynamic_ = 0, slots_ = 0, outside_ = 0;
  int unguaranteed_ = 0, most_unguaranteed_ = 0;
};

}  // namespace poolsim
