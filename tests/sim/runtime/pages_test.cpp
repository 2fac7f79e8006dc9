#include <catch2/catch.hpp>

#include "tests/sim/runtime/job_figures.hpp"

namespace poolsim::test {
namespace {

TestPool page_of_three(const Timing& timing = {}) {
  TestPool pool = pool_from_monday({});
  pool.add("w", timing, std::vector<TestPool::Statements>{}).is_mix = true;
  add_page(pool, 0, {request_of({delay(3)}), request_of({delay(1)}), request_of({delay(4)})});
  return pool;
}

TEST_CASE("a page sends its parts at once, with one arrival's number, and ends with the last") {
  TestPool pool = page_of_three({.clients = 2, .repeat = 5});
  pool.service.on_connect = [&](std::uint64_t id) { ++pool.service.seen["arrival " + std::to_string(id)]; };
  const Figures result = run_jobs(pool);
  CHECK(result.at("w.completed") == 10);
  CHECK(result.at("w.0.latency.mean") == Approx(4));
  CHECK(result.at("w.2.latency.mean") == Approx(1));
  CHECK(result.at("w.0.requests") == 30);
  CHECK(result.at("w.requests") == 30);
  CHECK(result.at("pool.requests") == 30);
  CHECK(std::ranges::count_if(result, [](const auto& figure) {
          return figure.first.starts_with("arrival ") && figure.second == 3;
        }) == 10);
}

TEST_CASE("past max_connections, parts wait in the client in their order") {
  TestPool pool = page_of_three();
  const auto [limit, latency, waited] =
      GENERATE(table<int, double, double>({{1, 3 + 1 + 4, 3 + 4}, {2, 1 + 4, 1}, {3, 4, 0}}));
  pool.simulation.workloads[0].max_connections = limit;
  const Figures result = run_jobs(pool);
  CHECK(result.at("w.latency.max") == Approx(latency));
  CHECK(result.at("w.3.latency.max") == Approx(latency));
  CHECK(result.at("w.connection_wait") == Approx(waited));
  CHECK(result.at("most clients") == limit);
}

TEST_CASE("one connection with Poisson arrivals is an M/D/1 queue") {
  TestPool pool = pool_from_monday(Seconds{20'000});
  pool.add("w", {.rate_per_s = 0.5}, delay(1)).max_connections = 1;
  CHECK(run_jobs(pool).at("w.latency.mean") == Approx(1 + 0.5 / (2 * (1 - 0.5))).epsilon(0.05));
}

TEST_CASE("a page fails with one part, after the others have ended, and only that part is tried again") {
  TestPool pool = page_of_three();
  pool.simulation.workloads[0].entries[1].cancel_after = Seconds{1.5};
  pool.simulation.workloads[0].retries = 1;
  const Figures result = run_jobs(pool);
  CHECK(result.at("w.0.failed") == 1);
  CHECK(result.at("w.failed_after") == Approx(4));
  CHECK(result.at("w.1.failed") == 2);
  CHECK(result.at("w.3.completed") == 1);
  CHECK(result.at("w.0.retries") == 1);
}

TEST_CASE("steps go on after a page, even with one connection") {
  TestPool pool = pool_from_monday({});
  pool.add("w", {}, delay(10)).max_connections = 1;
  add_page(pool, 0, {request_of({delay(3)}), request_of({delay(1)})});
  add_page(pool, 0, {Request{}});
  pool.simulation.workloads[0].entries.push_back({.name = "last"});
  pool.service.requests[0].push_back(pool.service.requests[0][0]);
  const Figures result = run_jobs(pool);
  CHECK(result.at("w.latency.max") == Approx(10 + 3 + 1 + 10));
  CHECK(result.at("clients") == 0);
}

TEST_CASE("the client's backlog is bounded") {
  TestPool pool = pool_from_monday(Seconds{11.9995});
  pool.add("w", {.every = Interval{.time = {0.001}}}, delay(100)).max_connections = 1;
  const Figures result = run_jobs(pool);
  CHECK(result.at("w.unfinished") == 10'000);
  CHECK(result.at("w.rejected") == 2000);
}

TEST_CASE("cache hits, cold bytes and materialized views are counted") {
  TestPool pool = pool_from_monday({});
  pool.add("w", {.repeat = 4},
           {{{.result_cache_hit = 1}, {.result_cache_hit = 0, .views_used = {"v"}, .cold_bytes = {6}}},
            {{.result_cache_hit = -2, .cold_bytes = {1}}}});
  const Figures result = run_jobs(pool);
  CHECK(result.at("w.hits") == 4);
  CHECK(result.at("w.0.v") == 4);
  CHECK(result.at("w.0.cold") == 6);
  CHECK(result.at("w.cold") == Approx(7));
  CHECK(result.at("w.requests") == 12);
}

}  // namespace
}  // namespace poolsim::test
