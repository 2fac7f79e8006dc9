#pragma once

#include <array>
#include <cstdint>
#include <list>
#include <map>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "models/pool/importance.hpp"
#include "models/pool/lock_mode.hpp"

namespace poolsim {

std::string to_string(LockMode mode);  // SharedUpdate
bool are_compatible(LockMode a, LockMode b);

// Decides when requests get their locks. A request gets all of them at once, or waits and takes none.
// The most important waiter goes first, and among equals the earliest that fits. A waiter holds back only
// those that are less important and clash with it.
class Locks {
 public:
  using Owner = std::int64_t;  // the caller's name for a connection
  enum class Decision { granted, waiting, deadlock };

  // An owner's own locks never block it: they rise to the stronger mode. On `deadlock`, waiting would close
  // a cycle, and nothing has changed. The owner must not be waiting already.
  Decision request(Owner owner, std::span<const Lock> wanted, Importance importance = Importance::normal);

  // Gives up a wait, and keeps what the owner held before it. Gives the waiters that it no longer holds back.
  std::vector<Owner> withdraw(Owner owner);

  // Frees all that the owner holds. Gives the waiters that got their locks by it, in turn.
  std::vector<Owner> release(Owner owner);

 private:
  using Holders = std::array<int, 4>;  // how many hold an object in each mode
  using Objects = std::map<std::string, Holders>;
  struct Held {
    Objects::iterator object;
    LockMode mode = LockMode::shared;
  };
  struct Waiter {
    Owner owner = 0;
    std::vector<Lock> wanted;
    Importance importance = Importance::normal;
  };

  std::vector<Owner> grant_to_waiters();
  bool must_yield(Owner owner, std::span<const Lock> wanted, Importance importance) const;
  bool fits(Owner owner, std::span<const Lock> wanted) const;
  bool blocks(Owner holder, std::span<const Lock> wanted) const;
  bool closes_cycle(Owner owner, std::span<const Lock> wanted) const;
  std::span<const Held> held_by(Owner owner) const;
  void grant(Owner owner, std::span<const Lock> wanted);

  Objects objects_;  // only those that are held
  std::unordered_map<Owner, std::vector<Held>> held_;
  std::list<Waiter> waiters_;  // the most important first
};

}  // namespace poolsim
