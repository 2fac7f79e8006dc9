#include "models/pool/locks.hpp"

#include <algorithm>
#include <set>

namespace poolsim {
namespace {

std::size_t rank_of(LockMode mode) {
  return static_cast<std::size_t>(mode);
}

}  // namespace

std::string to_string(LockMode mode) {
  constexpr std::array names{"Shared", "SharedUpdate", "ExclusiveUpdate", "Exclusive"};
  return names[rank_of(mode)];
}

// Documented: "Locking behavior in Parallel Data Warehouse".
bool are_compatible(LockMode a, LockMode b) {
  const auto [weaker, stronger] = std::minmax(a, b);
  if (stronger == LockMode::exclusive) return false;
  return stronger != LockMode::exclusive_update || weaker == LockMode::shared;
}

Locks::Decision Locks::request(Owner owner, std::span<const Lock> wanted, Importance importance) {
  if (fits(owner, wanted) && !must_yield(owner, wanted, importance)) {
    grant(owner, wanted);
    return Decision::granted;
  }
  if (closes_cycle(owner, wanted)) return Decision::deadlock;
  const auto less_important =
      std::ranges::find_if(waiters_, [&](const Waiter& waiter) { return waiter.importance < importance; });
  waiters_.insert(less_important, {owner, {wanted.begin(), wanted.end()}, importance});
  return Decision::waiting;
}

std::vector<Locks::Owner> Locks::withdraw(Owner owner) {
  waiters_.remove_if([&](const Waiter& waiter) { return waiter.owner == owner; });
  return grant_to_waiters();
}

std::vector<Locks::Owner> Locks::release(Owner owner) {
  const auto freed = held_.extract(owner);
  if (freed.empty()) return {};
  for (const Held& held : freed.mapped()) {
    --held.object->second[rank_of(held.mode)];
    if (held.object->second == Holders{}) objects_.erase(held.object);
  }
  return grant_to_waiters();
}

// A grant never makes room, so one pass finds them all.
std::vector<Locks::Owner> Locks::grant_to_waiters() {
  std::vector<Owner> granted;
  for (auto waiter = waiters_.begin(); waiter != waiters_.end();) {
    if (!fits(waiter->owner, waiter->wanted) ||
        must_yield(waiter->owner, waiter->wanted, waiter->importance)) {
      ++waiter;
      continue;
    }
    grant(waiter->owner, waiter->wanted);
    granted.push_back(waiter->owner);
    waiter = waiters_.erase(waiter);
  }
  return granted;
}

// Documented: "Workload importance". Assumed: a transaction that holds locks never yields, since the waiter
// may be waiting for it.
bool Locks::must_yield(Owner owner, std::span<const Lock> wanted, Importance importance) const {
  for (const Waiter& waiter : waiters_) {
    if (waiter.importance <= importance) break;
    for (const Lock& theirs : waiter.wanted)
      for (const Lock& own : wanted)
        if (own.object == theirs.object && !are_compatible(own.mode, theirs.mode))
          return !held_.contains(owner);
  }
  return false;
}

bool Locks::fits(Owner owner, std::span<const Lock> wanted) const {
  for (const Lock& lock : wanted) {
    const auto object = objects_.find(lock.object);
    if (object == objects_.end()) continue;
    Holders others = object->second;
    for (const Held& own : held_by(owner))
      if (own.object == object) --others[rank_of(own.mode)];
    for (std::size_t mode = 0; mode < others.size(); ++mode)
      if (others[mode] > 0 && !are_compatible(static_cast<LockMode>(mode), lock.mode)) return false;
  }
  return true;
}

bool Locks::blocks(Owner holder, std::span<const Lock> wanted) const {
  for (const Held& held : held_by(holder))
    for (const Lock& lock : wanted)
      if (lock.object == held.object->first && !are_compatible(held.mode, lock.mode)) return true;
  return false;
}

// Every member of a cycle both holds and waits, so only waiters are followed.
bool Locks::closes_cycle(Owner owner, std::span<const Lock> wanted) const {
  if (!held_.contains(owner)) return false;
  std::set<Owner> seen;
  for (std::vector<std::span<const Lock>> open{wanted}; !open.empty();) {
    const std::span<const Lock> blocked = open.back();
    open.pop_back();
    for (const Waiter& waiter : waiters_) {
      if (!blocks(waiter.owner, blocked) || !seen.insert(waiter.owner).second) continue;
      if (blocks(owner, waiter.wanted)) return true;
      open.emplace_back(waiter.wanted);
    }
  }
  return false;
}

std::span<const Locks::Held> Locks::held_by(Owner owner) const {
  const auto found = held_.find(owner);
  return found == held_.end() ? std::span<const Held>() : found->second;
}

void Locks::grant(Owner owner, std::span<const Lock> wanted) {
  for (const Lock& lock : wanted) {
    const auto object = objects_.try_emplace(lock.object).first;
    std::vector<Held>& own = held_[owner];
    auto held = std::ranges::find(own, object, &Held::object);
    if (held == own.end())
      held = own.insert(held, {object, lock.mode});
    else
      --object->second[rank_of(held->mode)];
    held->mode = std::max(held->mode, lock.mode);
    ++object->second[rank_of(held->mode)];
  }
}

}  // namespace poolsim
