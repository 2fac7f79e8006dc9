#include "tests/models/session/dashboard.hpp"

namespace poolsim::test {
namespace {

TEST_CASE("a query is costed once for each listed value, until its table changes") {
  Dashboard pool({"SELECT SUM(price) FROM sale WHERE customer = @who", "DELETE FROM sale WHERE price = 1"},
                 {one_of("who", {"1", "2", "7"})});
  for (const std::int64_t costings : {3, 6}) {
    for (std::uint64_t arrival = 0; arrival < 60; ++arrival) pool.run(0, arrival);
    CHECK(pool.shared.plans.costings_made() == costings);
    pool.run(1);
  }
}

TEST_CASE("a costing serves another grant only if neither spills") {
  Dashboard pool({"SELECT SUM(price) FROM sale", "SELECT price, product FROM sale ORDER BY price, day"});
  CHECK(pool.run(0, 0, ResourceClass::xlargerc) == pool.run(0, 0, ResourceClass::smallrc));
  for (int turn = 0; turn < 2; ++turn) {
    CHECK(pool.run(1, 0, ResourceClass::xlargerc)->observed.memory_needed.value > 0);
    const auto small = pool.run(1, 0, ResourceClass::staticrc10);
    const auto larger = pool.run(1, 0, ResourceClass::staticrc20);
    REQUIRE(!small->observed.spills.empty());
    CHECK(small->observed.spills[0].granted.value < larger->observed.spills.at(0).granted.value);
  }
  CHECK(pool.shared.plans.costings_made() == 4);
}

TEST_CASE("a query is costed again at another level") {
  Dashboard pool({"SELECT product, SUM(price) FROM sale GROUP BY product"});
  const auto nodes_of = [](const Request& request) {
    return std::ranges::find(request.steps, StepKind::shuffle, &Step::kind)->work.sent_bytes.size() - 1;
  };
  for (const char* level : {"DW1000c", "DW3000c", "DW1000c"}) {
    pool.shared.settings.level = parse_service_level(level, {});
    pool.shared.hardware = hardware_of(pool.shared.settings.level, pool.shared.settings.profile);
    CHECK(nodes_of(*pool.run()) == pool.shared.settings.level.nodes());
  }
}

TEST_CASE("the plan cache stays within its capacity, and keeps what was used last") {
  PlanCache plans(Bytes{100'000});
  const auto request = std::make_shared<const Request>(Request{.steps = std::vector<Step>(3)});
  for (std::uint64_t key = 0; key < 1000; ++key) {
    plans.keep(key, {.request = request});
    REQUIRE(plans.costing(0) != nullptr);
    REQUIRE(plans.bytes().value <= 100'000);
  }
  CHECK(plans.costing(1) == nullptr);
  CHECK(plans.costing(999) != nullptr);
}

TEST_CASE("costings of dynamic SQL go with its text") {
  Dashboard pool({"DECLARE @s nvarchar(99) = CONCAT('SELECT n FROM tally WHERE n = ', @who); EXEC (@s)"},
                 {from_column("who", "customer.id")});
  pool.run();
  const Bytes one = pool.shared.plans.bytes();
  for (std::uint64_t arrival = 0; arrival < 300; ++arrival) pool.run(0, arrival);
  CHECK(pool.shared.plans.bytes().value < 100 * one.value);
}

}  // namespace
}  // namespace poolsim::test
