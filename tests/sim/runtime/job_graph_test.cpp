#include <catch2/catch.hpp>

#include "tests/sim/runtime/job_figures.hpp"

namespace poolsim::test {
namespace {

constexpr double hour_s = 3600, day_s = 86'400;

// Holds the table against all others, from `at` for `seconds`.
void block_table(TestPool& pool, double at, double seconds) {
  pool.add("blocker", {.first = {at}},
           {{{.locks = {{"t", LockMode::exclusive}}, .steps = {{.work = delay(seconds)}}}}});
}

std::vector<TestPool::Statements> reading_table(double seconds) {
  return {{{.locks = {{"t", LockMode::shared}}, .steps = {{.work = delay(seconds)}}}}};
}

// `a` at 01:00 and `b` at 02:00 feed `c`, which feeds `d`.
TestPool four_jobs(Seconds duration) {
  TestPool pool = pool_from_monday(duration);
  pool.add("a", daily_at(1), reading_table(600));
  pool.add("b", daily_at(2), delay(60));
  pool.add("c", {.after = {0, 1, 0}}, delay(100));
  pool.add("d", {.after = {2}}, delay(10));
  return pool;
}

TEST_CASE("a job runs once a night, when the last of its parents has ended") {
  const Figures result = run_jobs(four_jobs(3 * one_day));
  CHECK(result.at("d.completed") == 3);
  CHECK(result.at("c#2.start") == Approx(2 * day_s + 2 * hour_s + 60));
  CHECK(result.at("c.latency.max") == Approx(100));
  CHECK(result.at("d#0.end") == Approx(2 * hour_s + 170));
}

TEST_CASE("a failed night stops its dependants, and never pairs with the next") {
  TestPool pool = four_jobs(3 * one_day);
  pool.simulation.workloads[0].entries[0].cancel_after = Seconds{1000};
  pool.simulation.targets = {{.workload = 3, .measure = Measure::done_by, .limit = 6 * hour_s}};
  block_table(pool, day_s, 5 * hour_s);
  SECTION("by default") {
    const Figures result = run_jobs(pool);
    CHECK(result.at("a.failed") == 1);
    CHECK(result.at("c.not_run") == 1);
    CHECK(result.at("d.not_run") == 1);
    CHECK(result.at("d.completed") == 2);
    CHECK(result.at("c#2.start") == Approx(2 * day_s + 2 * hour_s + 60));
    CHECK(result.at("d done by 06:00: met") == 0);
  }
  SECTION("unless the parent or the child continues") {
    pool.simulation.workloads[GENERATE(0U, 2U)].continues_on_failure = true;
    const Figures result = run_jobs(pool);
    CHECK(result.at("a.failed") == 1);
    CHECK(result.at("d.completed") == 3);
    CHECK(result.at("d done by 06:00: met") == 1);
  }
}

TEST_CASE("the critical path is that of the longest night") {
  TestPool pool = four_jobs(3 * one_day);
  pool.simulation.targets = {{.workload = 3, .measure = Measure::done_by, .limit = 6 * hour_s},
                             {.workload = 3, .measure = Measure::done_by, .limit = 5 * hour_s}};
  block_table(pool, day_s, 5 * hour_s);
  const Figures result = run_jobs(pool);
  CHECK(result.at("d.path") == 3);
  CHECK(result.at("c.path") == 0);
  CHECK(result.at("path.0.a.start") == Approx(day_s + hour_s));
  CHECK(result.at("path.0.a.lock_wait") == Approx(4 * hour_s));
  CHECK(result.at("path.1.c.start") == Approx(day_s + 5 * hour_s + 600));
  CHECK(result.at("d done by 06:00: actual") == Approx(5 * hour_s + 710));
  CHECK(result.at("d done by 06:00: met") == 1);
  CHECK(result.at("d done by 05:00: met") == 0);
}

TEST_CASE("a job still waiting for its parent misses only a deadline that the run has reached") {
  const double hours = GENERATE(5.0, 7.0);
  TestPool pool = four_jobs(one_day + hours * one_hour);
  pool.simulation.targets = {{.workload = 3, .measure = Measure::done_by, .limit = 6 * hour_s}};
  block_table(pool, day_s, day_s);
  const Figures result = run_jobs(pool);
  CHECK(result.at("a.unfinished") == 1);
  CHECK(result.at("d.unfinished") + result.at("d.not_run") == 0);
  CHECK(result.at("d done by 06:00: met") == (hours < 6 ? 1 : 0));
}

TEST_CASE("a clean-up job that still waits behind a stopped parent misses its deadline") {
  TestPool pool = four_jobs(7 * one_hour);
  pool.simulation.workloads[1].entries[0].cancel_after = Seconds{1};
  pool.simulation.workloads[3].continues_on_failure = true;
  pool.simulation.targets = {{.workload = 3, .measure = Measure::done_by, .limit = 6 * hour_s}};
  block_table(pool, 0, day_s);
  const Figures result = run_jobs(pool);
  CHECK(result.at("c.not_run") == 1);
  CHECK(result.at("d done by 06:00: met") == 0);
}

TEST_CASE("parents of different rhythms give the rarer one's") {
  TestPool pool = pool_from_monday(40 * one_day);
  pool.add("daily", daily_at(2), delay(60));
  const auto run_with = [&](const Timing& other) {
    pool.add("other", other, delay(10));
    pool.add("child", {.after = {1, 0}}, delay(1));
    return run_jobs(pool);
  };
  SECTION("hourly") {
    const Figures result = run_with({.first = 10 * one_minute, .every = Interval{.time = one_hour}});
    CHECK(result.at("child.completed") == 40);
    CHECK(result.at("child#5.start") == Approx(5 * day_s + 2 * hour_s + 610));
    CHECK(result.at("child.unmatched") == 40 * 23);
  }
  SECTION("monthly") {
    const Figures result =
        run_with({.first = one_hour, .every = Interval{.months = 1}, .calendar = {.day_of_month = 3}});
    CHECK(result.at("child.completed") == 2);
    CHECK(result.at("child#1.start") == Approx(33 * day_s + 2 * hour_s + 60));
  }
  SECTION("on weekdays") {
    const Figures result = run_with(daily_at(1, {.weekdays = 0x1F}));
    CHECK(result.at("child.completed") == 30);
    CHECK(result.at("child#5.start") == Approx(7 * day_s + 2 * hour_s + 60));
  }
  SECTION("on the other side of midnight") {
    const Figures result = run_with(daily_at(23));
    CHECK(result.at("child.completed") == 39);
    CHECK(result.at("child.unmatched") == 2);  // the first 02:00 and the last 23:00
    CHECK(result.at("child#0.start") == Approx(day_s + 2 * hour_s + 60));
  }
  SECTION("off the clock") {
    const Figures result = run_with({.repeat = 2});
    CHECK(result.at("child.completed") == 2);
    CHECK(result.at("child#1.start") == Approx(day_s + 2 * hour_s + 60));
    CHECK(result.at("child.unmatched") == 38);
  }
}

TEST_CASE("parents of one period and calendar pair nth with nth") {
  struct Case {
    Timing a, b;
    double hours, runs, first_hour, unmatched;
  };
  const Interval hourly{.time = one_hour};
  const Calendar weekdays{.weekdays = 0x1F}, mondays{.weekdays = 1};
  const Case one = GENERATE_COPY(
      Case{daily_at(1), daily_at(14), 24, 1, 14, 0}, Case{daily_at(1), daily_at(14), 72, 3, 14, 0},
      Case{daily_at(1), daily_at(14), 30, 1, 14, 1},
      Case{{.every = hourly}, {.first = 40 * one_minute, .every = hourly}, 3, 3, 40 / 60.0, 0},
      Case{daily_at(18, weekdays), daily_at(5, weekdays), 168, 5, 18, 0},
      Case{daily_at(1, mondays), daily_at(23, mondays), 336, 2, 23, 0},
      Case{daily_at(1), daily_at(48 + 14), 96, 2, 48 + 14, 2});
  TestPool pool = pool_from_monday(one.hours * one_hour);
  pool.add("a", one.a, delay(10));
  pool.add("b", one.b, delay(10));
  pool.add("c", {.after = {0, 1}}, delay(1));
  const Figures result = run_jobs(pool);
  CHECK(result.at("c.completed") == one.runs);
  CHECK(result.at("c#0.start") == Approx(one.first_hour * hour_s + 10));
  CHECK(result.at("c.unmatched") == one.unmatched);
}

TEST_CASE("a dependant's calendar reads the day on which its root arrived") {
  TestPool pool = pool_from_monday(14 * one_day);
  pool.add("root", daily_at(23), delay(2 * hour_s));
  pool.add("friday", {.calendar = {.weekdays = 1U << 4U}, .after = {0}}, delay(1));
  pool.add("last", {.after = {0, 1}}, delay(1));
  const Figures result = run_jobs(pool);
  CHECK(result.at("friday#0.start") == Approx(5 * day_s + hour_s));
  CHECK(result.at("last.completed") == 2);
  CHECK(result.at("last.not_run") == 0);
}

TEST_CASE("overlap lets an occurrence run beside the one before, skips it, or queues it") {
  TestPool pool = pool_from_monday(Seconds{99});
  pool.add("w", {.every = Interval{.time = {10}}}, delay(25));
  pool.add("child", {.after = {0}}, delay(1));
  SECTION("allow") {
    CHECK(run_jobs(pool).at("w.completed") == 8);
  }
  SECTION("skip") {
    pool.simulation.workloads[0].overlap = Overlap::skip;
    const Figures result = run_jobs(pool);
    CHECK(result.at("w.completed") == 3);  // from 0, 30 and 60
    CHECK(result.at("w.unfinished") == 1);
    CHECK(result.at("w.skipped") == 6);
    CHECK(result.at("child.not_run") == 6);
  }
  SECTION("queue") {
    pool.simulation.workloads[0].overlap = Overlap::queue;
    const Figures result = run_jobs(pool);
    CHECK(result.at("w.completed") == 3);
    CHECK(result.at("w.unfinished") == 7);
    CHECK(result.at("w#2.start") == Approx(50));
    CHECK(result.at("w.latency.max") == Approx(75 - 20));
  }
}

TEST_CASE("a failed step ends the job, is passed over, or is tried again on a new connection") {
  TestPool pool = pool_from_monday({});
  const TestPool::Statements one{request_of({delay(1)})};
  pool.add("w", {}, {one, reading_table(2)[0], one}).entries[1].cancel_after = Seconds{10};
  block_table(pool, 0, 35);
  pool.service.on_connect = [&](std::uint64_t) { ++pool.service.seen["connections"]; };
  Workload& job = pool.simulation.workloads[0];
  job.retry_after = {5};
  SECTION("stop") {
    job.retries = 1;
    const Figures result = run_jobs(pool);
    CHECK(result.at("w.failed") == 1);
    CHECK(result.at("w.failed_after") == Approx(1 + 10 + 5 + 10));
    CHECK(result.at("w.2.completed") == 0);
  }
  SECTION("continue") {
    job.continues_on_failure = true;
    const Figures result = run_jobs(pool);
    CHECK(result.at("w.failed") == 1);
    CHECK(result.at("w.2.completed") == 1);
    CHECK(result.at("connections") == 1 + 1);
  }
  SECTION("retries") {
    job.retries = 5;
    const Figures result = run_jobs(pool);
    CHECK(result.at("w.latency.max") == Approx(35 + 2 + 1));
    CHECK(result.at("w.failed") == 0);
    CHECK(result.at("w.0.completed") == 1);
    CHECK(result.at("w.1.failed") == 2);
    CHECK(result.at("w.retries") == 2);
    CHECK(result.at("connections") == 3 + 1);
  }
}

TEST_CASE("the list of occurrences is bounded, and a job that cannot be simulated holds nobody up") {
  TestPool pool = pool_from_monday(Seconds{1000});
  pool.add("left out", {.every = Interval{.time = {1}}}, delay(5)).entries[0].is_skipped = true;
  pool.add("w", {.after = {0}}, delay(0.5));
  const Figures result = run_jobs(pool);
  CHECK(result.at("left out.completed") == 0);
  CHECK(result.at("w.completed") == 1000);
  CHECK(result.at("w.occurrences") == 400);
}

}  // namespace
}  // namespace poolsim::test
