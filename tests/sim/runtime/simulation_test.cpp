#include <csignal>
#include <limits>

#include <catch2/catch.hpp>
#include <rapidcheck/catch.h>

#include "tests/sim/runtime/test_pool.hpp"

using namespace poolsim;
using namespace poolsim::test;

namespace {

Request compiled_in(double seconds, Request request) {
  request.compile = {seconds};
  return request;
}

int pick(int low, int high) {
  return *rc::gen::resize(100, rc::gen::inRange(low, high + 1));
}

}  // namespace

TEST_CASE("an arrival runs its entries and their statements in order") {
  TestPool pool;
  pool.add(
      "w", {.first = {5}, .repeat = 2},
      {{compiled_in(0.5, request_of({delay(1), cpu(2)})), request_of({delay(3)})}, {request_of({cpu(4)})}});
  const Figures result = pool.run();
  CHECK(result.at("w.0.latency.mean") == Approx(6.5));
  CHECK(result.at("w.0.requests") == 2);
  CHECK(result.at("w.1.latency.mean") == Approx(4));
  CHECK(result.at("w.1.completed") == 2);
  CHECK(result.at("w.latency.mean") == Approx(10.5));
  CHECK(result.at("w.lock_wait.max") == 0);
  CHECK(result.at("pool.simulated") == Approx(26));
}

TEST_CASE("a failed statement ends its arrival") {
  TestPool pool;
  pool.add("w", {.repeat = 3},
           {{request_of({delay(1)})}, {compiled_in(1, {.error = "no"})}, {request_of({delay(1)})}});
  const Figures result = pool.run();
  CHECK(result.at("w.failed") == 3);
  CHECK_FALSE(result.contains("w.latency.mean"));
  CHECK(result.at("w.0.completed") == 3);
  CHECK(result.at("w.1.failed") == 3);
  CHECK(result.at("w.1.errors.no") == 3);
  CHECK(result.at("w.2.completed") == 0);
  CHECK(result.at("w.2.requests") == 0);
  CHECK(result.at("pool.simulated") == Approx(6));
}

TEST_CASE("bytes are means per execution, and tempdb holds a step's table to the request's end") {
  Request request;
  request.steps = {{.kind = StepKind::shuffle,
                    .work = delay(1),
                    .bytes = {100},
                    .scanned = {7},
                    .spilled = {30},
                    .spilled_bytes = {30},
                    .tempdb_bytes = {100}},
                   {.kind = StepKind::broadcast,
                    .work = delay(1),
                    .bytes = {50},
                    .spilled = {5},
                    .spilled_bytes = {5},
                    .tempdb_bytes = {50}},
                   {.kind = StepKind::return_rows, .work = delay(1), .bytes = {9}, .scanned = {1}}};
  TestPool pool;
  pool.add("w", {.repeat = 3}, {{request}});
  const Figures result = pool.run();
  CHECK(result.at("w.0.moved") == 150);
  CHECK(result.at("w.0.scanned") == 8);
  CHECK(result.at("w.0.spilled") == 35);
  CHECK(result.at("pool.peak_tempdb") == 155);
}

TEST_CASE("a client sees the simulated clock") {
  TestPool pool;
  pool.simulation.start = Instant{1000};
  pool.service.on_start = [](Instant now) { return request_of({delay(now.seconds)}); };
  pool.add("w", {.first = {24}}, Work{});
  CHECK(pool.run().at("w.latency.max") == Approx(1024));
}

TEST_CASE("unfinished requests count against targets by their age") {
  TestPool pool;
  pool.simulation.duration = Seconds{50};
  pool.add("w", {.first = {10}}, {{request_of({delay(5)})}, {request_of({cpu(100)})}});
  pool.simulation.targets = {{.limit = 30}, {.entry = 1, .limit = 30}, {.entry = 0, .limit = 30}};
  const Figures result = pool.run();
  CHECK(result.at("w p95 <= 30 s: actual") == Approx(40));
  CHECK(result.at("w.1 p95 <= 30 s: actual") == Approx(35));
  CHECK(result.at("w.1 p95 <= 30 s: met") == 0);
  CHECK(result.at("w.0 p95 <= 30 s: met") == 1);
}

TEST_CASE("closed loops of empty and instant work come to an end") {
  TestPool pool;
  pool.simulation.duration = Seconds{10};
  pool.add("empty", {.clients = 2}, std::vector<TestPool::Statements>(1));
  pool.add("instant", {.clients = 2}, Work{});
  const Figures result = pool.run();
  CHECK(result.at("empty.completed") == 20);
  CHECK(result.at("empty.latency.max") == 0);
  CHECK(result.at("instant.completed") == 20);
  CHECK(result.at("instant.latency.max") == 0);
  CHECK(TestPool().run().at("pool.simulated") == 0);
}

TEST_CASE("tiny and huge times do not stall the clock") {
  TestPool pool;
  pool.add("tiny", {.first = 3650 * one_day, .clients = 3, .think = {1e-9}, .repeat = 5},
           {{compiled_in(1e-12, request_of({delay(1e-12), cpu(1e-12), cpu(0.001)}))}});
  pool.add("huge", {.repeat = 2}, {{compiled_in(0.1, request_of({cpu(1e25), delay(0.1), cpu(1)}))}});
  const Figures result = pool.run();
  CHECK(result.at("tiny.completed") == 15);
  CHECK(result.at("tiny.latency.max") < 0.005);
  CHECK(result.at("pool.simulated") == Approx(2e25));
}

TEST_CASE("history holds each phase, and when each distribution was done") {
  TestPool pool;
  pool.simulation.backend = GENERATE(Backend::sharing, Backend::native);
  pool.simulation.keep_history = true;
  pool.simulation.duration = Seconds{9};
  const Work work{.fixed = {1}, .cpu_s = {4, 1}, .disk_bytes = {0, 2e9}};
  pool.add("w", {.first = {1}, .clients = 2}, {{compiled_in(0.5, request_of({work}))}},
           ResourceClass::xlargerc);
  const Figures seen = figures_from_child([&] {
    const History history = pool.simulate_here().history;
    const RequestRecord &first = history.at(0), &second = history.at(1);
    const PerDistribution& ends = first.steps.at(0).distribution_end_s;
    return Figures{{"submitted", first.submitted.value},
                   {"compiled", second.compiled.value().value},
                   {"ended", first.ended.value().value},
                   {"second started", second.started.value().value},
                   {"second ended", second.ended || second.steps.at(0).end},
                   {"cpu", ends[0]},
                   {"disk", ends[1]},
                   {"idle", ends[2]}};
  });
  const Figures expected{{"submitted", 1},    {"compiled", 1.5}, {"ended", 6.5}, {"second started", 6.5},
                         {"second ended", 0}, {"cpu", 6.5},      {"disk", 4.5},  {"idle", 2.5}};
  for (const auto& figure : expected) {
    CAPTURE(figure.first);
    CHECK(seen.at(figure.first) == Approx(figure.second));
  }
}

TEST_CASE("history keeps 10,000 requests and the steps of 1,000, and only if asked") {
  TestPool pool;
  pool.simulation.keep_history = GENERATE(true, false);
  pool.add("slow", {}, {{request_of({delay(20'000), delay(1)})}});
  pool.add("w", {.repeat = 10'499}, delay(1));
  const std::string kept = text_from_child([&] {
    const History history = pool.simulate_here().history;
    if (history.empty()) return std::string("none");
    const auto detailed =
        std::ranges::find_if(history, [](const auto& record) { return !record.steps.empty(); });
    return std::to_string(history.front().id) + " " + std::to_string(detailed->id) + " " +
           std::to_string(history.back().id);
  });
  CHECK(kept == (pool.simulation.keep_history ? "501 9501 10500" : "none"));
}

TEST_CASE("faults inside the engine come out as exceptions, and nothing is printed") {
  TestPool pool;
  pool.add("busy", {}, cpu(100));
  SECTION("a deadlock") {
    pool.add("w", {}, cpu(std::numeric_limits<double>::infinity()));
    CHECK_THROWS_WITH(pool.run(), Catch::StartsWith("the simulation deadlocked"));
  }
  SECTION("an exception in a step") {
    pool.add("w", {.first = {1}}, Work{.sent_bytes = {1}, .received_bytes = {1}});  // lacks the control node
    CHECK_THROWS_WITH(pool.run(), "a step's links are not those of the platform");
  }
  SECTION("an exception in a client") {
    pool.service.on_start = [](Instant) -> Request { throw std::runtime_error("oops"); };
    CHECK_THROWS_WITH(pool.run(), "oops");
  }
  SECTION("a second engine") {
    const auto twice = [&] {
      pool.simulate_here();
      pool.simulate_here();
      return "";
    };
    CHECK_THROWS_WITH(text_from_child(twice), "a process can run only one simulation");
  }
}

TEST_CASE("an interrupt ends the process as it does by default") {
  TestPool pool;
  pool.service.on_start = [](Instant) {
    std::raise(SIGINT);
    return Request{};
  };
  pool.add("w", {}, Work{});
  CHECK_THROWS_WITH(pool.run(), "the child died of signal " + std::to_string(SIGINT));
}

TEST_CASE("a rerun is identical, with or without history, and another seed is not") {
  TestPool pool;
  pool.simulation.duration = Seconds{200};
  pool.add("open", {.rate_per_s = 1}, {{request_of({cpu(0.1)})}, {request_of({delay(1), cpu(0.7)})}}).is_mix =
      true;
  pool.add("closed", {.clients = 9, .think = {5}}, cpu(0.3), ResourceClass::largerc);
  const Figures first = pool.run();
  pool.simulation.keep_history = true;
  CHECK(pool.run() == first);
  pool.simulation.seed = 2;
  CHECK(pool.run() != first);
}

TEST_CASE("simulation properties") {
  rc::prop("every arrival is accounted for, and the pool's limits hold", [] {
    TestPool pool(service_levels()[static_cast<std::size_t>(pick(0, 15))].name());
    pool.simulation.duration = Seconds{19.99};
    pool.service.rollback_s_per_step = pick(0, 2);
    const std::array<int, 2> per_second{pick(1, 40), pick(1, 4)};
    for (std::size_t w = 0; w < per_second.size(); ++w) {
      const auto work = [](const char* command) {
        return Request{
            .command = command,
            .compile = {0.1 * pick(0, 3)},
            .locks = {{std::to_string(pick(0, 2)), static_cast<LockMode>(pick(0, 3))}},
            .steps = {{.work = {.cpu_s = {0.2 * pick(0, 40)}}, .tempdb_bytes = {1e11 * pick(0, 3)}}}};
      };
      Workload& mix = pool.add(std::to_string(w), {.every = Interval{.time = {1.0 / per_second[w]}}},
                               {{work("BEGIN"), work("COMMIT")}, {{.error = "no"}}},
                               static_cast<ResourceClass>(pick(0, 11)));
      if (pick(0, 1) == 1) mix.entries[0].cancel_after = Seconds{0.1 * pick(1, 50)};
      mix.is_mix = true;
      mix.entries[0].weight = 9;
    }
    const Figures result = pool.run();
    for (std::size_t w = 0; w < per_second.size(); ++w) {
      const auto of = [&](const char* field) { return result.at(std::to_string(w) + "." + field); };
      RC_ASSERT(of("completed") + of("failed") + of("rejected") + of("unfinished") == 20 * per_second[w]);
      RC_ASSERT(of("peak_running") <=
                max_concurrency(pool.simulation.workloads[w].resource_class, pool.simulation.level));
    }
    RC_ASSERT(result.at("pool.peak_running") <= pool.simulation.level.max_running);
    RC_ASSERT(result.at("tempdb.node_peak") <= result.at("tempdb.node_capacity") * (1 + 1e-12));
    RC_ASSERT(result.at("clients") == 0);
  });
}
