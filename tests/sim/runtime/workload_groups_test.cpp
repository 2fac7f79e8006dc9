#include <catch2/catch.hpp>

#include "tests/models/pool/groups.hpp"
#include "tests/sim/runtime/test_pool.hpp"

namespace poolsim::test {
namespace {

// The workload added last is sent by a user of its own name, whom a classifier puts in `group`.
void classify_last(TestPool& pool, const std::string& group, std::optional<Importance> importance = {}) {
  const std::string& name = pool.simulation.workloads.back().name;
  pool.service.identities[pool.simulation.workloads.size() - 1].user = name;
  pool.service.groups.apply(classifier_of(name, group, name, importance));
}

void add_in_group(TestPool& pool, const GroupDefinition& group, const Timing& timing, const Work& step) {
  pool.service.groups.apply(group);
  pool.add(group.name.value, timing, step);
  classify_last(pool, group.name.value);
}

// Each workload wants all 60 cores, for 10 s. The one with share s ends at 10 / s; the CPU is never idle, so
// the other ends at 20 s.
TEST_CASE("a busy CPU is shared by grants, between each group's reservation and its cap") {
  const auto [a, b, share] = GENERATE(table<GroupDefinition, GroupDefinition, double>(
      {{group_of("a", 0, 100, 30), group_of("b", 0, 100, 10), 0.75},
       {group_of("a", 60, 100, 5), group_of("b", 0, 100, 30), 0.6},
       {group_of("a", 0, 100, 5), group_of("b", 0, 20, 20), 0.8},
       {group_of("a", 0, 10, 10), group_of("b", 0, 5, 5), 2.0 / 3}}));
  TestPool pool;
  pool.simulation.backend = GENERATE(Backend::sharing, Backend::native);
  add_in_group(pool, a, {}, cpu(10));
  add_in_group(pool, b, {}, cpu(10));
  const Figures result = pool.run();
  CHECK(result.at("a.latency.max") == Approx(10 / share));
  CHECK(result.at("b.latency.max") == Approx(20));
}

TEST_CASE("a capped group has the whole CPU until another wants it") {
  TestPool pool;
  pool.simulation.backend = GENERATE(Backend::sharing, Backend::native);
  add_in_group(pool, group_of("capped", 0, 20, 20), {}, cpu(10));
  pool.add("other", {.first = {2}}, cpu(4));
  const Figures result = pool.run();
  CHECK(result.at("other.latency.max") == Approx(4 / 0.8));
  CHECK(result.at("capped.latency.max") == Approx(14));
}

TEST_CASE("a reservation keeps dashboards out of the queue behind loads") {
  const bool is_isolated = GENERATE(false, true);
  TestPool pool;
  pool.add("loads", {.clients = 10}, delay(100), ResourceClass::mediumrc);
  add_in_group(pool, group_of("bi", is_isolated ? 30 : 0, 30, 3), {.first = {1}, .clients = 20}, delay(2));
  const Figures result = pool.run();
  CHECK(result.at("bi.group.bi") == 1);
  CHECK(result.at("bi.peak_running") == 10);
  CHECK(result.at("bi.waited_for.memory") == Approx(is_isolated ? 0 : 20 * 99));
  CHECK(result.at("bi.waited_for.group_cap") == Approx(10 * 2));
  CHECK(result.at("loads.peak_running") == (is_isolated ? 7 : 10));
  // While the dashboards run, for 4 s, the pool is full rather than reserved.
  CHECK(result.at("loads.waited_for.reservations") == Approx(is_isolated ? 3 * 96 : 0));
}

TEST_CASE("a group's timeout counts running time only") {
  GroupDefinition group = group_of("g", 0, 10, 10);
  group.timeout_s = {5};
  const double seconds = GENERATE(4, 6);
  TestPool pool;
  add_in_group(pool, group, {.clients = 3}, delay(seconds));
  const Figures result = pool.run();
  CHECK(result.at("g.completed") == (seconds < 5 ? 3 : 0));
  CHECK(result.at("pool.simulated") == Approx(3 * std::min(seconds, 5.0)));
  CHECK(result.contains("g.0.errors.cancelled by QUERY_EXECUTION_TIMEOUT_SEC of workload group 'g'") ==
        (seconds > 5));
}

// Microsoft Learn, "Workload importance", locking.
TEST_CASE("a reader passes a waiting partition switch, unless the switch is more important") {
  const bool is_important = GENERATE(false, true);
  const auto on_sales = [](LockMode mode, double seconds) {
    return Request{.governed = mode == LockMode::shared,
                   .locks = {{"sales", mode}},
                   .steps = {{.work = delay(seconds)}}};
  };
  TestPool pool;
  pool.add("q1", {}, {{on_sales(LockMode::shared, 10)}});
  pool.add("q2", {.first = {1}}, {{on_sales(LockMode::exclusive, 1)}});
  classify_last(pool, "smallrc", is_important ? Importance::high : Importance::normal);
  pool.add("q3", {.first = {2}}, {{on_sales(LockMode::shared, 20)}});
  const Figures result = pool.run();
  CHECK(result.at("q2.waited_for.locks") == Approx(is_important ? 9 : 21));
  CHECK(result.at("q3.waited_for.locks") == Approx(is_important ? 9 : 0));
}

TEST_CASE("those that an important request held back start when it is cancelled") {
  TestPool pool;
  pool.add("first", {}, delay(100), ResourceClass::xlargerc);
  pool.add("important", {.first = {1}}, delay(1)).entries[0].cancel_after = Seconds{9};
  classify_last(pool, "xlargerc", Importance::high);
  pool.add("small", {.first = {2}}, delay(1));
  CHECK(pool.run().at("small.waited_for.importance") == Approx(8));
}

TEST_CASE("a hit in the result cache is not governed, and a new reservation waits for room") {
  Request hit = request_of({delay(1)}), definition = hit;
  hit.result_cache_hit = 1;
  definition.governed = false;
  definition.reserves_pct = 40;
  TestPool pool;
  pool.add("first", {}, delay(10), ResourceClass::xlargerc);
  pool.add("hit", {.first = {1}}, {{hit}}, ResourceClass::xlargerc);
  pool.add("definition", {.first = {1}}, {{definition}});
  pool.add("later", {.first = {2}}, delay(1));
  const Figures result = pool.run();
  CHECK(result.at("hit.latency.max") == Approx(1));
  CHECK(result.at("definition.queue_wait.max") == Approx(9));
  CHECK(result.at("later.waited_for.importance") == Approx(8));
  CHECK(result.at("pool.peak_running") == 1);
}

}  // namespace
}  // namespace poolsim::test
