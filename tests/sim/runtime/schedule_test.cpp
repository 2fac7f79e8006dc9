#include <catch2/catch.hpp>

#include "tests/sim/runtime/test_pool.hpp"
#include "tests/support/schedule_lines.hpp"

namespace poolsim::test {
namespace {

// Its operations take 100 s to pause, 200 s to resume and 300 s to scale.
struct OperatedPool : TestPool {
  explicit OperatedPool(const std::string& level = "DW1000c") : TestPool(level) {
    simulation.profile.pause_s = 100;
    simulation.profile.resume_s = 200;
    simulation.profile.scale_s = 300;
  }
};

TEST_CASE("a change of level cancels running and queued requests, and waits for their rollback") {
  OperatedPool pool;
  pool.simulation.backend = GENERATE(Backend::sharing, Backend::native);
  pool.service.rollback_s_per_step = 80;
  pool.simulation.schedule = {once({10}, scaling("DW2000c"))};
  pool.add("running", {}, cpu(40), ResourceClass::xlargerc);
  pool.add("queued", {.first = {1}}, cpu(40), ResourceClass::xlargerc);
  pool.add("draining", {.first = {15}}, delay(1));
  pool.add("changing", {.first = {329}}, delay(1));
  pool.add("later", {.first = {331}}, delay(1));
  const Figures result = pool.run();
  CHECK(result.at("running.0.errors.cancelled: the pool is scaling to DW2000c") == 1);
  CHECK(result.at("running.failed_after.max") == Approx(30));  // a quarter was done
  CHECK(result.at("queued.failed_after.max") == Approx(9));
  CHECK(result.at("event.0.cancelled") == 2);
  CHECK(result.at("event.0.rollback") == Approx(20));
  CHECK(result.at("event.0.ended") == Approx(330));
  CHECK(result.at("draining.failed") == 1);
  CHECK(result.at("changing.failed") == 1);
  CHECK(result.at("later.completed") == 1);
  CHECK(result.at("restarts") == 1);
  CHECK(result.at("pool.saturated") == 0);
}

TEST_CASE("work takes the time of the level that it meets") {
  OperatedPool pool("DW500c");
  Simulation& simulation = pool.simulation;
  simulation.backend = GENERATE(Backend::sharing, Backend::native);
  simulation.profile.node_cores = 20;
  simulation.profile.disk_bytes_per_s = 1e9;
  simulation.hardware = hardware_of(simulation.level, simulation.profile);
  simulation.schedule = {once({1000}, scaling("DW3000c")), once({2000}, scaling("DW100c")),
                         once({3000}, scaling("DW500c"))};
  const std::vector<double> nodes{1, 6, 0.2, 1};
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    pool.add("at" + std::to_string(i), {.first = {1000.0 * static_cast<double>(i) + 500}},
             {{request_of({cpu(10)})}, {request_of({Work{.disk_bytes = filled(1e8)}})}});
  }
  const Figures result = pool.run();
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    CHECK(result.at("at" + std::to_string(i) + ".0.latency.max") == Approx(600 / (20 * nodes[i])));
    CHECK(result.at("at" + std::to_string(i) + ".1.latency.max") == Approx(6 / nodes[i]));
  }
  CHECK(result.at("timeline.cpu_pct") == Approx(100 * (30 + 5 + 150 + 30)));
}

TEST_CASE("the schedule comes before the arrivals of its instant") {
  OperatedPool pool;
  pool.simulation.schedule = {once({10}, pausing), once({1000}, resuming)};
  pool.add("at_pause", {.first = {10}}, delay(1));
  pool.add("paused", {.first = {500}}, delay(1));
  pool.add("back", {.first = {1200}}, delay(1));
  const Figures result = pool.run();
  CHECK(result.at("event.0.cancelled") == 0);
  CHECK(result.at("at_pause.failed") == 1);
  CHECK(result.at("paused.0.errors.Cannot connect to database when it is paused.") == 1);
  CHECK(result.at("back.completed") == 1);
}

TEST_CASE("an action that changes nothing disturbs nothing") {
  OperatedPool pool;
  pool.simulation.schedule = {once({1}, scaling("DW1000c")), once({20}, pausing), once({200}, pausing),
                              once({300}, resuming), once({505}, resuming)};
  pool.add("first", {}, delay(10));
  pool.add("second", {.first = {501}}, delay(10));
  const Figures result = pool.run();
  CHECK(result.at("events") == 2);
  CHECK(result.at("first.completed") + result.at("second.completed") == 2);
}

TEST_CASE("scaling does not resume, and sets the level to come back at") {
  OperatedPool pool;
  pool.simulation.duration = 3 * one_hour;
  pool.simulation.schedule = {once(one_hour, scaling("DW200c")), once(2 * one_hour, resuming)};
  pool.add("w", {.first = 1.5 * one_hour}, delay(1));
  const Figures result = pool.run();
  CHECK(result.at("assumed.state at the start: paused") == 1);
  CHECK(result.at("w.failed") == 1);
  CHECK(result.at("bill.hours.200") == 1);
  CHECK(result.at("bill.compute") == Approx(2.4));
}

TEST_CASE("an action waits for the one before it, and a step for its action") {
  OperatedPool pool;
  pool.simulation.schedule = {once({10}, scaling("DW2000c")), once({20}, scaling("DW3000c"))};
  pool.add("job", {.first = {700}}, {{}, {request_of({delay(5)})}}).entries[0].pool_action =
      scaling("DW500c");
  const Figures result = pool.run();
  CHECK(result.at("event.1.began") == 310);
  CHECK(result.at("event.1.ended") == 610);
  CHECK(result.at("event.2.by.job.0") == 1);
  CHECK(result.at("job.latency.max") == Approx(305));
  CHECK(result.at("pool.simulated") == Approx(1005));
}

TEST_CASE("a schedule does not keep a run without a duration alive") {
  OperatedPool pool;
  pool.simulation.schedule = {daily(1, pausing), daily(2, resuming)};
  pool.add("w", {.first = one_hour - Seconds{5}}, delay(GENERATE(3, 1000)));
  CHECK(pool.run().at("pool.simulated") <= 3600);
}

TEST_CASE("only the first events are kept") {
  OperatedPool pool;
  pool.simulation.duration = 260 * one_day;
  pool.simulation.schedule = {daily(1, pausing), daily(2, resuming)};
  const Figures result = pool.run();
  CHECK(result.at("events") == 500);
  CHECK(result.at("events_left_out") == 20);
  CHECK(result.at("bill.hours.1000") == 260 * 23);
}

}  // namespace
}  // namespace poolsim::test
