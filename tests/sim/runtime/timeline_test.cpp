#include <catch2/catch.hpp>

#include "tests/sim/runtime/test_pool.hpp"

namespace poolsim::test {
namespace {

TEST_CASE("the timeline is bounded, and its integrals are those of the requests") {
  TestPool pool;
  const double each = GENERATE(0.1, 77.0, 5000.0, 2e7);
  if (each < 1e6 && GENERATE(false, true)) pool.simulation.duration = Seconds{10 * each};
  // Five wait their turn, and each keeps half of the cores busy.
  pool.add("w", {.clients = 5, .repeat = 1}, Work{.fixed = {each / 2}, .cpu_s = filled(each / 2)},
           ResourceClass::xlargerc);
  const Figures result = pool.run();
  CHECK(result.at("timeline.points") <= 400);
  CHECK((result.at("timeline.points") >= 80 || result.at("timeline.interval") <= 1));
  CHECK(result.at("timeline.length") == Approx(result.at("pool.simulated")));
  CHECK(result.at("timeline.running") == Approx(5 * each));
  CHECK(result.at("timeline.queued") == Approx(10 * each));
  CHECK(result.at("timeline.cpu_pct") == Approx(250 * each));
  CHECK(result.at("timeline.dwu") == Approx(1000 * result.at("pool.simulated")));
  CHECK(result.at("pool.cpu_pct") == Approx(250 * each / result.at("pool.simulated")));
}

TEST_CASE("a day has a point for every five minutes, whether or not its length was known") {
  TestPool pool;
  if (GENERATE(false, true)) pool.simulation.duration = one_day;
  pool.add("w", {}, delay(86'400));
  const Figures result = pool.run();
  CHECK(result.at("timeline.interval") == 300);
  CHECK(result.at("timeline.points") == 288);
}

// One request runs at a time, for a second.
struct SingleServer : TestPool {
  Workload& serve(const Timing& timing) {
    simulation.duration = Seconds{1000};
    simulation.targets = {{.measure = Measure::p50, .limit = 1e6}};
    return add("w", timing, delay(1), ResourceClass::xlargerc);
  }

  void expect_saturated(bool expected) const {
    const Figures result = run();
    CHECK((result.at("pool.saturated") == 1) == expected);
    const auto met =
        std::ranges::find_if(result, [](const auto& one) { return one.first.ends_with(": met"); });
    REQUIRE(met != result.end());
    CHECK((met->second == 0) == expected);
  }
};

TEST_CASE("open arrivals saturate the pool above a load of 1, and then meet no target") {
  SingleServer pool;
  pool.simulation.seed = GENERATE(1U, 2U, 3U);
  const double load = GENERATE(0.9, 1.2);
  SECTION("in the pool's queue") {
    pool.serve({.rate_per_s = load});
  }
  SECTION("waiting for a connection") {
    pool.serve({.rate_per_s = load}).max_connections = 1;
  }
  pool.expect_saturated(load > 1);
}

TEST_CASE("a job that outlasts its interval saturates the pool unless occurrences are skipped") {
  SingleServer pool;
  const double every = GENERATE(0.99, 1.01);
  const Overlap overlap = GENERATE(Overlap::queue, Overlap::skip);
  pool.serve({.every = Interval{.time = {every}}}).overlap = overlap;
  pool.expect_saturated(every < 1 && overlap == Overlap::queue);
}

TEST_CASE("a long queue is no overload if it is steady or drains") {
  SingleServer pool;
  SECTION("a closed loop") {
    pool.serve({.clients = 200});
  }
  SECTION("a burst that has drained") {
    pool.serve({.rate_per_s = 50, .repeat = 600});
  }
  SECTION("a burst that is draining") {
    pool.serve({.first = {500}, .rate_per_s = 50, .repeat = 900});
  }
  pool.expect_saturated(false);
}

TEST_CASE("a rejection shows overload") {
  SingleServer pool;
  pool.serve({.rate_per_s = 1000, .repeat = 1100});
  pool.expect_saturated(true);
}

}  // namespace
}  // namespace poolsim::test
