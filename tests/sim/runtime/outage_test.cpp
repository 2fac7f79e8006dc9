#include <catch2/catch.hpp>
#include <rapidcheck/catch.h>

#include "tests/sim/runtime/job_figures.hpp"

namespace poolsim::test {
namespace {

const PoolAction pausing{PoolAction::Kind::pause}, resuming{PoolAction::Kind::resume};

PoolAction scaling_to(const std::string& level) {
  return {PoolAction::Kind::scale, parse_service_level(level, {})};
}

int any_of(int low, int high) {
  return *rc::gen::resize(100, rc::gen::inRange(low, high + 1));
}

TEST_CASE("a change of level cancels a job, whose retries fail until the pool is back") {
  TestPool pool = pool_from_monday(one_hour);
  pool.service.rollback_s_per_step = 40;
  pool.simulation.schedule = {{.first = {50}, .action = scaling_to("DW2000c")}};
  Workload& job = pool.add("w", {}, delay(100));
  job.retries = 5;
  job.retry_after = {60};
  // Half a step is undone by 70, and the pool is back at 170: the try at 130 fails, and that at 190 runs.
  const Figures result = run_jobs(pool);
  CHECK(result.at("w.0.failed") == 2);
  CHECK(result.at("w.latency.max") == Approx(290));
}

TEST_CASE("a job goes on after its own scale, on a new connection, and others are dropped") {
  TestPool pool = pool_from_monday({});
  pool.service.rollback_s_per_step = 7;
  const Request begin{.command = "BEGIN", .steps = {{.work = delay(1)}}};
  pool.add("w", {}, {{begin}, {}, {request_of({delay(2)})}});
  pool.add("other", {}, delay(1e9));
  if (GENERATE(true, false)) {
    pool.simulation.workloads[0].entries[1].pool_action = scaling_to("DW100c");
  } else {
    pool.service.requests[0][1] = {std::make_shared<Request>(Request{.pool_action = scaling_to("DW100c")}),
                                   std::make_shared<Request>(request_of({delay(1000)}))};
  }
  const Figures result = run_jobs(pool);
  CHECK(result.at("w.1.latency.max") == Approx(7 + 100));
  CHECK(result.at("w.latency.max") == Approx(1 + 7 + 100 + 2));
  CHECK(result.at("other.failed") == 1);
  CHECK(result.at("pool.cancelled") == 1);
  CHECK(result.at("restarts") == 1);
}

TEST_CASE("a scale step needs no connection, and the limit of connections follows the level") {
  TestPool pool = pool_from_monday(one_hour);
  pool.simulation.schedule = {{.first = {1}, .action = pausing}, {.first = {1000}, .action = resuming}};
  pool.add("scaler", {.first = {500}}, {TestPool::Statements{}}).entries[0].pool_action =
      scaling_to("DW100c");
  pool.add("crowd", {.first = {2000}, .clients = 600, .repeat = 1},
           {{{.governed = false, .steps = {{.work = delay(1)}}}}});
  const Figures result = run_jobs(pool);
  CHECK(result.at("scaler.completed") == 1);
  CHECK(result.at("crowd.completed") == 512);
  CHECK(result.at("crowd.rejected") == 88);
}

TEST_CASE("a client backs off from a paused pool") {
  TestPool pool = pool_from_monday(one_day);
  pool.simulation.schedule = {{.first = {0}, .action = pausing}};
  pool.add("w", {.clients = 1}, delay(1));
  // Eleven tries by 1 + 2 + ... + 512 s, and then one every 15 minutes.
  constexpr int tries = 11 + (86'400 - 1023) / 900;
  CHECK(run_jobs(pool).at("w.failed") == tries);
}

TEST_CASE("the pool's own work is dropped too") {
  TestPool pool = pool_from_monday(one_hour);
  pool.simulation.schedule = {{.first = {10}, .action = scaling_to("DW500c")}};
  pool.service.background_work = {{std::make_shared<Request>(request_of({delay(1e9)}))}};
  pool.add("w", {}, {{{.command = "TRIGGER"}}});
  pool.add("later", {.first = {110}}, delay(1));
  const Figures result = run_jobs(pool);
  CHECK(result.at("later.completed") == 1);
  CHECK(result.at("clients") == 0);
}

Request any_request(const std::string& command = "") {
  return {.command = command,
          .compile = {0.1 * any_of(0, 3)},
          .locks = {{std::to_string(any_of(0, 2)), static_cast<LockMode>(any_of(0, 3))}},
          .steps = {{.work = delay(any_of(0, 12))}},
          .error = any_of(0, 9) == 0 ? "no" : ""};
}

void add_any_workload(TestPool& pool, const Timing& timing) {
  const std::size_t w = pool.simulation.workloads.size();
  pool.add(std::to_string(w), timing, {{any_request("BEGIN")}, {any_request(), any_request("COMMIT")}});
  if (any_of(0, 1) == 1) add_page(pool, w, {any_request(), any_request(), any_request()});
  Workload& workload = pool.simulation.workloads.back();
  workload.is_mix = any_of(0, 2) == 0;
  workload.continues_on_failure = any_of(0, 1) == 1;
  workload.retries = any_of(0, 2);
  workload.retry_after = {3.0 * any_of(0, 2)};
  workload.overlap = static_cast<Overlap>(any_of(0, 2));
  if (any_of(0, 1) == 1) workload.max_connections = any_of(1, 3);
  if (any_of(0, 3) == 0) workload.entries[1].cancel_after = Seconds{1.0 * any_of(1, 9)};
  if (any_of(0, 7) == 0) workload.entries[1].pool_action = scaling_to(w % 2 == 0 ? "DW100c" : "DW300c");
}

TEST_CASE("job properties") {
  rc::prop("every occurrence is accounted for under graphs, pages, retries, pauses and limits", [] {
    TestPool pool = pool_from_monday(Seconds{199.5});
    pool.service.rollback_s_per_step = any_of(0, 2);
    Profile& profile = pool.simulation.profile;
    profile.pause_s = profile.resume_s = profile.scale_s = any_of(0, 5);
    const double pause_at = any_of(0, 250);
    pool.simulation.schedule = {{.first = {pause_at}, .action = pausing},
                                {.first = {pause_at + any_of(1, 30)}, .action = resuming}};
    const std::array<int, 2> periods{any_of(1, 2) * 10, any_of(1, 2) * 5};
    for (const int period : periods) add_any_workload(pool, {.every = Interval{.time = {1.0 * period}}});
    for (int w = 2; w < 5; ++w) {
      const std::set<std::size_t> parents{static_cast<std::size_t>(any_of(0, w - 1)),
                                          static_cast<std::size_t>(any_of(0, w - 1))};
      add_any_workload(pool, {.after = {parents.begin(), parents.end()}});
    }

    const Figures result = run_jobs(pool);
    RC_ASSERT(result.at("clients") == 0);
    std::vector<double> ended;
    for (std::size_t w = 0; w < 5; ++w) {
      const auto of = [&](const char* field) { return result.at(std::to_string(w) + "." + field); };
      ended.push_back(of("completed") + of("failed") + of("rejected") + of("skipped") + of("not_run"));
      const double all = ended[w] + of("unfinished");
      const std::vector<std::size_t>& parents = pool.simulation.workloads[w].timing.after;
      RC_ASSERT(all == of("occurrences"));
      if (w < 2) RC_ASSERT(all == 200 / periods[w]);
      if (parents.size() != 1) continue;
      // One that continues may still be waiting behind a parent that will not run.
      const bool may_wait = pool.simulation.workloads[w].continues_on_failure;
      RC_ASSERT(all <= ended[parents[0]]);
      RC_ASSERT(all >=
                ended[parents[0]] - (may_wait ? result.at(std::to_string(parents[0]) + ".not_run") : 0));
    }
  });
}

}  // namespace
}  // namespace poolsim::test
