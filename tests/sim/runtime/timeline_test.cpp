#include <catch2/catch.hpp>

#include "tests/sim/runtime/test_pool.hpp"
#include "tests/support/schedule_lines.hpp"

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

TEST_CASE("waits know how busy the CPUs were meanwhile, however long the pool idles") {
  TestPool pool;
  pool.simulation.duration = 10 * one_day;
  Workload& burst = pool.add("w", {.clients = 5, .repeat = 1}, Work{.fixed = {10}, .cpu_s = filled(30.0)},
                             ResourceClass::xlargerc);
  const bool has_limit = GENERATE(false, true);
  if (has_limit) burst.max_connections = 1;
  CHECK(pool.run().at(has_limit ? "w.at_connection_limit.cpu_pct" : "w.in_queue.cpu_pct") == Approx(75));
}

TEST_CASE("waits know the level at which they were longest") {
  TestPool pool;
  pool.simulation.duration = 3 * one_hour;
  pool.simulation.schedule = {once(one_hour, scaling("DW3000c"))};
  pool.add("early", {.clients = 2, .repeat = 1}, delay(10), ResourceClass::xlargerc);
  pool.add("late", {.first = 2 * one_hour, .clients = 2, .repeat = 1}, delay(10), ResourceClass::xlargerc);
  const Figures result = pool.run();
  CHECK(result.at("early.in_queue.dwu") == 1000);
  CHECK(result.at("late.in_queue.dwu") == 3000);
}

// One request runs at a time, for a second.
struct SingleServer : TestPool {
  SingleServer() {
    simulation.targets = {{.measure = Measure::p50, .limit = 1e7},
                          {.measure = Measure::failed, .limit = 1e6},
                          {.measure = Measure::cost_per_month, .limit = 1e6}};
  }

  Workload& serve(const Timing& timing) {
    simulation.duration = Seconds{1000};
    return add("w", timing, delay(1), ResourceClass::xlargerc);
  }

  void expect_saturated(bool expected) const {
    const Figures result = run();
    CHECK((result.at("pool.saturated") == 1) == expected);
    const auto met = std::ranges::count_if(
        result, [](const auto& one) { return one.first.ends_with(": met") && one.second == 1; });
    CHECK(met == (expected ? 0 : 3));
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

TEST_CASE("working hours saturate the pool if a day brings more than a day's work") {
  SingleServer pool;
  pool.simulation.start = a_monday();
  Timing timing{.every = Interval{.time = 10 * one_minute},
                .between = DailyWindow{8 * one_hour, 18 * one_hour}};
  const double hours_of_work = GENERATE(15.0, 40.0);  // of a day's 60 arrivals
  double days = 14;
  SECTION("every day") {
    days = GENERATE(1.0, 2.0, 2.4, 9.0);
  }
  SECTION("on weekdays") {
    timing.calendar.weekdays = 0x1F;
  }
  pool.simulation.duration = days * one_day;
  pool.add("w", timing, delay(hours_of_work * 60), ResourceClass::xlargerc).max_connections = 1;
  pool.expect_saturated(hours_of_work > 24);
}

TEST_CASE("a backlog that every night has cleared is no overload") {
  SingleServer pool;
  pool.simulation.start = a_monday();
  pool.simulation.duration = 3 * one_day;
  pool.add("w",
           {.every = Interval{.time = 10 * one_minute}, .between = DailyWindow{8 * one_hour, 18 * one_hour}},
           delay(1200), ResourceClass::xlargerc);
  pool.expect_saturated(false);
}

TEST_CASE("a rejection shows overload") {
  SingleServer pool;
  pool.serve({.rate_per_s = 1000, .repeat = 1100});
  pool.expect_saturated(true);
}

}  // namespace
}  // namespace poolsim::test
