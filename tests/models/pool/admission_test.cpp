#include "models/pool/admission.hpp"

#include <list>

#include <catch2/catch.hpp>
#include <rapidcheck/catch.h>

#include "tests/models/pool/queue.hpp"

using namespace poolsim;
using namespace poolsim::test;
using enum ResourceClass;

namespace {

Claim claim_of(ResourceClass resource_class, Importance importance = Importance::normal) {
  return {index_of(resource_class), importance};
}

std::optional<Limit> limit_when_full(const std::string& level, ResourceClass resource_class) {
  Queue queue(level);
  while (queue.submit(0, claim_of(resource_class))) continue;
  return queue.admission.limit_reached(claim_of(resource_class));
}

// The rule as stated, with no regard for speed.
struct PlainQueue {
  ServiceLevel level;
  std::vector<ResourceClass> running;
  std::list<std::pair<Admission::Ticket, ResourceClass>> waiting;

  bool has_room_for(ResourceClass candidate) const {
    auto all = running;
    all.push_back(candidate);
    int slots = 0, dynamic = 0;
    double pct = 0;
    for (const ResourceClass each : all) {
      slots += grant_for(each, level).slots;
      pct += grant_for(each, level).memory_pct;
      dynamic += is_dynamic(each) ? 1 : 0;
    }
    return std::ssize(all) <= level.max_running && slots <= level.slots() && pct < 100.000001 &&
           dynamic <= 32;
  }

  std::vector<Admission::Ticket> start_all_that_fit() {
    std::vector<Admission::Ticket> tickets;
    waiting.remove_if([&](const auto& waiter) {
      if (!has_room_for(waiter.second)) return false;
      running.push_back(waiter.second);
      tickets.push_back(waiter.first);
      return true;
    });
    return tickets;
  }
};

}  // namespace

TEST_CASE("a small request overtakes a large one that does not fit") {
  Queue queue("DW1000c");
  CHECK(queue.submit(1, claim_of(xlargerc)));  // 28 of 40 slots
  CHECK_FALSE(queue.submit(2, claim_of(xlargerc)));
  CHECK(queue.submit(3, claim_of(largerc)));  // 36
  CHECK_FALSE(queue.submit(4, claim_of(largerc)));
  CHECK(queue.end(3) == Tickets{4});
  CHECK(queue.end(1) == Tickets{2});
}

// Microsoft Learn, "Workload importance", non-uniform requests. Its four smallrc queries fill the pool, which
// at DW500c takes twenty.
TEST_CASE("a smallrc query passes a waiting mediumrc one, unless that is more important") {
  constexpr Admission::Ticket q5 = 105, q6 = 106;
  const bool is_important = GENERATE(false, true);
  Queue queue("DW500c");
  for (int ticket = 1; ticket <= 20; ++ticket) REQUIRE(queue.submit(ticket, claim_of(smallrc)));
  CHECK_FALSE(queue.submit(q5, claim_of(mediumrc, is_important ? Importance::high : Importance::normal)));
  CHECK_FALSE(queue.submit(q6, claim_of(smallrc)));
  CHECK(queue.end(1) == (is_important ? Tickets{} : Tickets{q6}));
  CHECK(queue.end(2) == (is_important ? Tickets{q5} : Tickets{}));
  CHECK(queue.end(3) == (is_important ? Tickets{q6} : Tickets{q5}));
}

TEST_CASE("importance orders the queue, and equals keep their order") {
  using enum Importance;
  Queue queue("DW1000c");
  Admission::Ticket ticket = 0;
  for (const Importance importance : {low, low, normal, high, below_normal, above_normal, normal})
    queue.submit(ticket++, claim_of(xlargerc, importance));
  Tickets order{0};
  while (queue.admission.queued() > 0) order.push_back(queue.end(order.back()).at(0));
  CHECK(order == Tickets{0, 3, 5, 2, 6, 4, 1});
}

TEST_CASE("an important request that gives up lets the others go") {
  Queue queue("DW1000c");
  queue.submit(1, claim_of(xlargerc));
  queue.submit(2, claim_of(xlargerc, Importance::high));
  CHECK(queue.admission.limit_reached(claim_of(smallrc)) == Limit::importance);
  queue.submit(3, claim_of(smallrc));
  queue.admission.withdraw(2, claim_of(xlargerc, Importance::high));
  CHECK(queue.start_all() == Tickets{3});
}

TEST_CASE("the limit that holds a request back is named") {
  CHECK(limit_when_full("DW1000c", smallrc) == Limit::queries);
  CHECK(limit_when_full("DW1000c", staticrc40) == Limit::slots);
  CHECK(limit_when_full("DW100c", xlargerc) == Limit::memory);
  CHECK(limit_when_full("DW6000c", smallrc) == Limit::memory);
}

TEST_CASE("as many requests of a class start as its concurrency says") {
  for (const ServiceLevel& level : service_levels()) {
    for (GroupId group = 0; group < resource_class_count; ++group) {
      Queue queue(level.name());
      CHECK(queue.fill({group}) == max_concurrency(static_cast<ResourceClass>(group), level));
    }
  }
}

TEST_CASE("a full queue rejects what would wait, but not what fits") {
  Queue queue("DW1000c");
  for (int i = 0; i <= 1000; ++i) queue.submit(i, claim_of(xlargerc));
  CHECK(queue.admission.queued() == 1000);
  CHECK_FALSE(queue.admission.enqueue(1001, claim_of(xlargerc), {}));
  CHECK(queue.submit(1002, claim_of(smallrc)));
}

TEST_CASE("admission properties") {
  rc::prop("it starts what a plain scan of the queue starts, and never grants more than the pool", [] {
    const ServiceLevel level = service_levels()[*rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, 16))];
    Queue queue(level.name());
    PlainQueue plain{level};
    for (int ticket = 0; ticket < 80; ++ticket) {
      Tickets tickets;
      if (plain.running.empty() || *rc::gen::resize(100, rc::gen::inRange(0, 3)) > 0) {
        const auto wanted = static_cast<ResourceClass>(*rc::gen::inRange(0, 12));
        plain.waiting.emplace_back(ticket, wanted);
        if (queue.submit(ticket, claim_of(wanted))) tickets.push_back(ticket);
      } else {
        const auto& [ending, seat] =
            *std::next(queue.seats.begin(), *rc::gen::inRange<std::ptrdiff_t>(0, std::ssize(queue.seats)));
        plain.running.erase(std::ranges::find(plain.running, static_cast<ResourceClass>(seat.group)));
        tickets = queue.end(ending);
      }
      RC_ASSERT(tickets == plain.start_all_that_fit());
      RC_ASSERT(queue.admission.queued() == std::ssize(plain.waiting));
      RC_ASSERT(queue.admission.memory_pct() <= 100);
    }
  });
}
