#include "models/pool/locks.hpp"

#include <catch2/catch.hpp>
#include <rapidcheck/catch.h>

namespace poolsim {
namespace {

using enum LockMode;
using enum Locks::Decision;
using Owners = std::vector<Locks::Owner>;

constexpr std::array lock_modes{shared, shared_update, exclusive_update, exclusive};

// Microsoft Learn, "Locking behavior in Parallel Data Warehouse"; in the order of `lock_modes`.
constexpr std::array<std::array<bool, 4>, 4> admits{{{true, true, true, false},
                                                     {true, true, false, false},
                                                     {true, false, false, false},
                                                     {false, false, false, false}}};

Locks::Decision ask(Locks& locks, Locks::Owner owner, const std::vector<Lock>& wanted) {
  return locks.request(owner, wanted);
}

TEST_CASE("an important waiter goes first, and holds back what clashes with it") {
  const std::vector<Lock> reading{{"t", shared}}, switching{{"t", exclusive}};
  Locks locks;
  REQUIRE(locks.request(1, reading) == granted);
  REQUIRE(locks.request(2, switching) == waiting);
  REQUIRE(locks.request(3, switching, Importance::above_normal) == waiting);
  CHECK(locks.request(4, reading) == waiting);
  CHECK(ask(locks, 5, {{"other", shared}}) == granted);
  CHECK(locks.request(1, reading) == granted);  // it would otherwise wait for one that waits for it
  SECTION("until it has had its turn") {
    CHECK(locks.release(1) == Owners{3});
  }
  SECTION("or gives up") {
    CHECK(locks.withdraw(3) == Owners{4});
  }
}

TEST_CASE("lock modes admit each other as documented") {
  const std::size_t held = GENERATE(0U, 1U, 2U, 3U), wanted = GENERATE(0U, 1U, 2U, 3U);
  Locks locks;
  REQUIRE(ask(locks, 1, {{"t", lock_modes[held]}}) == granted);
  CHECK(ask(locks, 2, {{"other", lock_modes[wanted]}}) == granted);
  CHECK(ask(locks, 3, {{"t", lock_modes[wanted]}}) == (admits[held][wanted] ? granted : waiting));
  CHECK(locks.release(1) == (admits[held][wanted] ? Owners{} : Owners{3}));
}

TEST_CASE("an owner's lock rises to the stronger mode, and never falls") {
  Locks locks;
  CHECK(ask(locks, 1, {{"t", shared}, {"t", shared_update}}) == granted);
  CHECK(ask(locks, 2, {{"t", shared}}) == granted);
  CHECK(ask(locks, 1, {{"t", exclusive}}) == waiting);
  CHECK(locks.release(2) == Owners{1});
  CHECK(ask(locks, 1, {{"t", shared}}) == granted);
  CHECK(ask(locks, 2, {{"t", shared}}) == waiting);
  CHECK(locks.release(1) == Owners{2});
}

TEST_CASE("the earliest waiter that fits gets its locks, and a waiter holds none") {
  Locks locks;
  ask(locks, 1, {{"t", exclusive}});
  ask(locks, 2, {{"t", shared}});
  ask(locks, 3, {{"u", exclusive}, {"t", exclusive}});
  ask(locks, 4, {{"t", shared}});
  ask(locks, 5, {{"t", shared}});
  locks.withdraw(5);
  CHECK(ask(locks, 6, {{"u", shared}}) == granted);
  CHECK(locks.release(1) == Owners{2, 4});
  CHECK(locks.release(2).empty());
  CHECK(locks.release(4).empty());
  CHECK(locks.release(6) == Owners{3});
}

TEST_CASE("the request that closes a cycle of any length is the deadlock's victim") {
  const int length = GENERATE(2, 3, 7);
  Locks locks;
  for (int i = 0; i < length; ++i) ask(locks, i, {{std::to_string(i), exclusive_update}});
  for (int i = 0; i + 1 < length; ++i) CHECK(ask(locks, i, {{std::to_string(i + 1), exclusive}}) == waiting);
  CHECK(ask(locks, length - 1, {{"0", shared}}) == granted);
  CHECK(ask(locks, length - 1, {{"0", shared_update}}) == deadlock);
  CHECK(locks.release(length - 1) == Owners{length - 2});
}

TEST_CASE("two inserters that both go on to delete are deadlocked") {
  Locks locks;
  ask(locks, 1, {{"t", shared_update}});
  ask(locks, 2, {{"t", shared_update}});
  CHECK(ask(locks, 1, {{"t", exclusive_update}}) == waiting);
  CHECK(ask(locks, 2, {{"t", exclusive_update}}) == deadlock);
}

TEST_CASE("lock properties") {
  rc::prop("holders never conflict, and every waiter is served in the end", [] {
    const auto below = [](std::size_t end) {
      return *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, end));
    };
    Locks locks;
    using Modes = std::map<std::string, std::size_t>;
    std::map<Locks::Owner, Modes> held, awaited;
    const auto take = [&](Locks::Owner owner, const Modes& modes) {
      for (const auto& [object, mode] : modes) {
        for (const auto& [other, theirs] : held)
          if (other != owner && theirs.contains(object)) RC_ASSERT(admits[theirs.at(object)][mode]);
        held[owner][object] = std::max(held[owner][object], mode);
      }
    };
    const auto commit = [&](Locks::Owner owner) {
      held.erase(owner);
      for (const Locks::Owner next : locks.release(owner)) take(next, awaited.extract(next).mapped());
    };
    constexpr Locks::Owner owners = 5;
    for (int turn = 0; turn < 60; ++turn) {
      const auto owner = static_cast<Locks::Owner>(below(owners));
      if (awaited.contains(owner)) continue;
      const Modes modes{{std::to_string(below(4)), below(4)}, {std::to_string(below(4)), below(4)}};
      std::vector<Lock> wanted;
      for (const auto& [object, mode] : modes) wanted.push_back({object, lock_modes[mode]});
      const Locks::Decision decision = locks.request(owner, wanted);
      if (decision == granted) take(owner, modes);
      if (decision == waiting) awaited[owner] = modes;
      if (decision == deadlock || (decision == granted && below(3) == 0)) commit(owner);
    }
    for (Locks::Owner turn = 0; turn < owners * owners; ++turn)
      if (!awaited.contains(turn % owners)) commit(turn % owners);
    RC_ASSERT(awaited.empty());
  });
}

}  // namespace
}  // namespace poolsim
