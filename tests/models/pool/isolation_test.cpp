#include <catch2/catch.hpp>
#include <rapidcheck/catch.h>

#include "models/pool/cpu_shares.hpp"
#include "tests/models/pool/queue.hpp"

namespace poolsim::test {
namespace {

constexpr GroupId first_group = resource_class_count, second_group = first_group + 1;
constexpr Claim in_smallrc{index_of(ResourceClass::smallrc)}, in_mediumrc{index_of(ResourceClass::mediumrc)};

int drawn(int least, int most) {
  return *rc::gen::resize(100, rc::gen::inRange(least, most + 1));
}

TEST_CASE("an idle reservation is not lent, and a cap holds on an idle pool") {
  Queue queue("DW1000c", {{"a", 30, 50, 10, 10}});
  SECTION("others first") {
    CHECK(queue.fill(in_mediumrc) == 7);
    CHECK(queue.admission.limit_reached(in_mediumrc) == Limit::reservations);
    CHECK(queue.fill({first_group}) == 3);
    CHECK(queue.admission.limit_reached({first_group}) == Limit::memory);
  }
  SECTION("the group first") {
    CHECK(queue.fill({first_group}) == 5);
    CHECK(queue.admission.limit_reached({first_group}) == Limit::group_cap);
  }
}

// staticrc10 takes 2.4 %, so 29 would fit in the shared pool.
TEST_CASE("guaranteed concurrency is kept under the query limit") {
  Queue queue("DW1000c", {{"a", 30, 100, 3, 3}});
  CHECK(queue.fill({index_of(ResourceClass::staticrc10)}) == 32 - 10);
  CHECK(queue.fill({first_group}) == 10);
}

TEST_CASE("with everything reserved, one other request at a time runs as smallrc") {
  Queue queue("DW1000c", {{"a", 100, 100, 25, 25}, {"b", 0, 100, 50, 50}});
  CHECK(queue.submit(1, {second_group}));
  CHECK(queue.seats.at(1).grant.per_distribution == 300 * megabyte);
  CHECK(queue.admission.memory_pct() == 0);
  CHECK_FALSE(queue.submit(2, in_smallrc));
  CHECK(queue.fill({first_group}) == 4);
  CHECK(queue.end(1) == Tickets{2});
}

TEST_CASE("a flexible grant takes what the shared pool has free, and leaves the guarantee") {
  Queue queue("DW1000c", {{"a", 20, 100, 5, 50}});
  REQUIRE(queue.fill({first_group}) == 4);
  // Each has 5 % from the reservation. The first two take 45 and 35 of the shared 80 %.
  std::vector<double> grants;
  for (const int ticket : {-1, -2, -3, -4}) grants.push_back(queue.seats.at(ticket).grant.memory_pct);
  CHECK(grants == std::vector<double>{50, 40, 5, 5});
}

TEST_CASE("importance holds back only those that compete for the shared pool") {
  Queue queue("DW1000c", {{"capped", 0, 10, 10, 10}, {"reserved", 10, 100, 10, 10}});
  queue.submit(1, {first_group, Importance::high});
  CHECK_FALSE(queue.submit(2, {first_group, Importance::high}));
  CHECK(queue.submit(3, {index_of(ResourceClass::largerc)}));
  CHECK_FALSE(queue.submit(4, {index_of(ResourceClass::xlargerc), Importance::high}));
  CHECK(queue.submit(5, {second_group, Importance::low}));
  CHECK(queue.admission.limit_reached({second_group, Importance::low}) == Limit::importance);
}

TEST_CASE("a wait is split as its cause changes") {
  Queue queue("DW1000c", {{"a", 0, 40, 40, 40}});
  queue.submit(1, {first_group});
  queue.submit(2, {first_group});
  queue.submit(3, {index_of(ResourceClass::largerc)});
  queue.submit(4, {index_of(ResourceClass::xlargerc), Importance::high});
  queue.now = {10};
  CHECK(queue.end(1) == Tickets{4});
  queue.now = {13};
  CHECK(queue.end(4) == Tickets{2});
  CHECK(queue.waited.at(2) == TimeByLimit{Seconds{10}, {}, {}, Seconds{3}});
}

TEST_CASE("a new reservation waits until that much is free, and keeps it meanwhile") {
  Queue queue("DW1000c");
  queue.fill(in_mediumrc);
  CHECK_FALSE(queue.submit(1, {.reserves_pct = 20}));
  CHECK(queue.end(-1).empty());
  CHECK(queue.end(-2) == Tickets{1});
  CHECK(queue.admission.limit_reached(in_smallrc) == Limit::reservations);
}

TEST_CASE("groups may change while their requests run and wait") {
  Queue queue("DW1000c", {{"a", 20, 20, 10, 10}});
  for (int ticket = 1; ticket <= 4; ++ticket) queue.submit(ticket, {first_group});
  queue.admission.set_groups(std::vector<WorkloadGroup>{{"a", 0, 25, 5, 5}});
  CHECK(queue.start_all() == Tickets{3});
  queue.admission.set_groups({});
  CHECK(queue.end(1) == Tickets{4});
  for (const int ticket : {2, 3, 4}) queue.end(ticket);
  CHECK(queue.fill(in_mediumrc) == 10);
}

std::vector<WorkloadGroup> drawn_groups() {
  std::vector<WorkloadGroup> groups;
  for (int left = 100, count = drawn(1, 4); count > 0; --count) {
    const int grant = drawn(1, 30), reserved = grant * drawn(0, left / grant);
    left -= reserved;
    groups.push_back({"g", 1.0 * reserved, 1.0 * drawn(std::max(reserved, grant), 100), 1.0 * grant,
                      1.0 * (drawn(0, 1) == 0 ? grant : drawn(grant, 100))});
  }
  return groups;
}

void check_holdings(const Queue& queue, const ServiceLevel& level) {
  const std::vector<EffectiveGroup>& groups = queue.admission.groups();
  std::vector<double> held(groups.size());
  int running = 0;
  for (const auto& [ticket, seat] : queue.seats) {
    if (seat.kind != Seat::Kind::granted) continue;
    held[seat.group] += seat.grant.memory_pct;
    ++running;
    RC_ASSERT(seat.grant.memory_pct >= groups[seat.group].min_grant.memory_pct);
    RC_ASSERT(seat.grant.memory_pct <= groups[seat.group].max_grant.memory_pct);
  }
  double held_or_reserved = 0;
  for (GroupId group = 0; group < groups.size(); ++group) {
    RC_ASSERT(held[group] <= groups[group].cap_pct + 1e-5);
    held_or_reserved += std::max(held[group], groups[group].min_pct);
  }
  RC_ASSERT(held_or_reserved <= 100 + 1e-5);
  RC_ASSERT(running <= level.max_running);
  RC_ASSERT(std::ssize(queue.seats) <= running + 1);
}

TEST_CASE("isolation properties") {
  rc::prop(
      "grants stay within the pool and the caps, reservations are never lent, and every request starts", [] {
        const ServiceLevel level = service_levels()[static_cast<std::size_t>(drawn(0, 15))];
        Queue queue(level.name(), drawn_groups());
        const int last = static_cast<int>(queue.admission.groups().size()) - 1;
        for (int ticket = 0; ticket < 60; ++ticket) {
          if (queue.seats.empty() || drawn(0, 3) > 0) {
            queue.submit(ticket,
                         {static_cast<GroupId>(drawn(drawn(0, 1) * static_cast<int>(first_group), last)),
                          static_cast<Importance>(drawn(0, 4))});
          } else {
            queue.end(
                std::next(queue.seats.begin(), drawn(0, static_cast<int>(queue.seats.size()) - 1))->first);
          }
          check_holdings(queue, level);
        }
        while (!queue.seats.empty()) queue.end(queue.seats.begin()->first);
        RC_ASSERT(queue.admission.queued() == 0);
        RC_ASSERT(queue.admission.memory_pct() == 0.0);
      });

  rc::prop("the CPU is never idle while wanted, reservations are met, and caps yield only to idleness", [] {
    std::vector<CpuDemand> demands;
    double wanted = 0, served = 0;
    for (int left = 100, count = drawn(1, 6); count > 0; --count) {
      const int least = drawn(0, left);
      left -= least;
      demands.push_back(
          {{least / 100.0, drawn(least, 100) / 100.0}, 1.0 * drawn(1, 70), 1.0 * drawn(0, 120)});
      wanted += demands.back().wanted;
    }
    share_cpu(100, demands);
    bool is_over_cap = false, is_denied_within_cap = false;
    for (const CpuDemand& each : demands) {
      served += each.served;
      RC_ASSERT(each.served <= each.wanted + 1e-9);
      RC_ASSERT(each.served >= std::min(each.wanted, 100 * each.bounds.least) - 1e-9);
      is_over_cap |= each.served > 100 * each.bounds.most + 1e-9;
      is_denied_within_cap |= each.served < std::min(each.wanted, 100 * each.bounds.most) - 1e-9;
    }
    RC_ASSERT(std::abs(served - std::min(100.0, wanted)) < 1e-9);
    RC_ASSERT(!(is_over_cap && is_denied_within_cap));
  });
}

}  // namespace
}  // namespace poolsim::test
