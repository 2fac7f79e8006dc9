#include "models/pool/allocation.hpp"

#include <cmath>

namespace poolsim {
namespace {

constexpr std::int64_t parts_per_pct = 1'000'000;
constexpr std::int64_t whole_pool = 100 * parts_per_pct;

std::int64_t to_parts(double pct) {
  return std::llround(pct * parts_per_pct);
}

double to_pct(std::int64_t parts) {
  return static_cast<double>(parts) / parts_per_pct;
}

bool is_dynamic_class(GroupId group) {
  return is_system_group(group) && is_dynamic(static_cast<ResourceClass>(group));
}

}  // namespace

Allocation::Allocation(const ServiceLevel& level) : level_(level) {
  set_groups({});
}

void Allocation::set_groups(std::span<const WorkloadGroup> user_groups) {
  std::vector<WorkloadGroup> stated(user_groups.begin(), user_groups.end());
  // A group whose creation was undone may still have requests.
  for (GroupId id = resource_class_count + stated.size(); id < groups_.size(); ++id)
    stated.emplace_back(groups_[id].stated).is_dropped = true;
  groups_ = effective_groups(stated, level_);
  accounts_.resize(groups_.size());
  reserved_ = 0;
  committed_ = promised_;
  unguaranteed_ = 0;
  int guaranteed = 0;
  for (GroupId id = 0; id < groups_.size(); ++id) {
    const EffectiveGroup& group = groups_[id];
    Account& account = accounts_[id];
    account.reserved = to_parts(group.min_pct);
    account.least_grant = to_parts(group.min_grant.memory_pct);
    account.own_cap = to_parts(std::max(group.stated.cap_pct, group.cap_pct));
    account.guaranteed = group.guaranteed_concurrency;
    reserved_ += account.reserved;
    committed_ += account.committed();
    unguaranteed_ += account.unguaranteed();
    guaranteed += account.guaranteed;
  }
  // Assumed: guaranteed concurrency is kept free under the query limit too, but for one place.
  most_unguaranteed_ = std::max(1, level_.max_running - guaranteed);
}

std::optional<Limit> Allocation::limit_reached(const Claim& claim) const {
  const auto limit_if = [](bool is_reached, Limit limit) {
    return is_reached ? std::optional(limit) : std::nullopt;
  };
  if (claim.reserves_pct > 0)
    return limit_if(committed_ + room_to_reserve(claim) > whole_pool, Limit::memory);
  const EffectiveGroup& group = groups_[claim.group];
  if (group.is_crowded_out) return limit_if(outside_ > 0, Limit::reservations);

  const Account& account = accounts_[claim.group];
  const Share growth = account.growth();
  if (growth > 0 && account.own_cap < whole_pool && account.committed() + growth > account.own_cap)
    return Limit::group_cap;
  if (running_ >= level_.max_running) return Limit::queries;
  if (slots_ + group.min_grant.slots > level_.slots()) return Limit::slots;
  if (used_ + account.least_grant > whole_pool) return Limit::memory;
  if (is_dynamic_class(claim.group) && running_dynamic_ >= max_running_dynamic) return Limit::memory;
  return limit_if((growth > 0 && committed_ + growth > whole_pool) ||
                      (account.running >= account.guaranteed && unguaranteed_ >= most_unguaranteed_),
                  Limit::reservations);
}

bool Allocation::needs_shared_pool(const Claim& claim) const {
  return claim.reserves_pct > 0 ||
         (!groups_[claim.group].is_crowded_out && accounts_[claim.group].growth() > 0);
}

Seat Allocation::take(const Claim& claim, double share_of_spare) {
  const EffectiveGroup& group = groups_[claim.group];
  Seat seat{.group = claim.group, .grant = group.min_grant, .least_pct = group.min_grant.memory_pct};
  if (claim.reserves_pct > 0) {
    seat = {.kind = Seat::Kind::reserving, .least_pct = to_pct(room_to_reserve(claim))};
  } else if (group.is_crowded_out) {
    seat.kind = Seat::Kind::outside;
  } else if (group.max_grant.memory_pct > seat.least_pct) {
    const Account& account = accounts_[claim.group];
    const Share spare =
        std::min(whole_pool - committed_, account.own_cap - account.committed()) - account.growth();
    seat.grant = flexible_grant(group, share_of_spare * to_pct(std::max<Share>(0, spare)));
  }
  count(seat, 1);
  return seat;
}

double Allocation::memory_pct() const {
  return to_pct(used_);
}

// A reservation that can never fit must not wait for ever: its statement fails when it runs.
Allocation::Share Allocation::room_to_reserve(const Claim& claim) const {
  return std::min(to_parts(claim.reserves_pct), whole_pool - reserved_);
}

void Allocation::count(const Seat& seat, int sign) {
  if (seat.kind == Seat::Kind::outside) {
    outside_ += sign;
    return;
  }
  const Share least = sign * to_parts(seat.least_pct);
  if (seat.kind == Seat::Kind::reserving) {
    promised_ += least;
    committed_ += least;
    return;
  }
  const Share whole = sign * to_parts(seat.grant.memory_pct);
  Account& account = accounts_[seat.group];
  const Account before = account;
  account.base += least;
  account.extra += whole - least;
  account.running += sign;
  committed_ += account.committed() - before.committed();
  unguaranteed_ += account.unguaranteed() - before.unguaranteed();
  used_ += whole;
  running_ += sign;
  slots_ += sign * seat.grant.slots;
  if (is_dynamic_class(seat.group)) running_dynamic_ += sign;
}

}  // namespace poolsim
