#include <catch2/catch.hpp>

#include "sim/runtime/accounts.hpp"
#include "tests/sim/runtime/test_pool.hpp"
#include "tests/support/schedule_lines.hpp"

namespace poolsim::test {
namespace {

// USD 12 an hour, and 3 TB at USD 23.
struct PricedPool : TestPool {
  PricedPool() {
    simulation.start = a_monday();
    service.stored = 2500 * gigabyte;
  }
};

TEST_CASE("a short run pays whole clock hours, but its month is 730 hours") {
  PricedPool pool;
  pool.simulation.start = a_monday() + 59 * one_minute;
  pool.add("w", {}, delay(90));
  pool.simulation.targets = {{.measure = Measure::cost_per_month, .limit = 8829},
                             {.measure = Measure::cost_per_month, .limit = 8828}};
  const Figures result = pool.run();
  CHECK(result.at("bill.compute") == Approx(24));
  CHECK(result.at("bill.storage") == Approx(69 * 90 / (730.0 * 3600)));
  CHECK(result.at("bill.per_month") == 730 * 12 + 69);
  CHECK(result.at("bill.empty_hours") == 0);
  CHECK(result.at("cost_per_month <= 8829 USD: met") == 1);
  CHECK(result.at("cost_per_month <= 8828 USD: met") == 0);
}

TEST_CASE("a day's bill follows its schedule") {
  PricedPool pool;
  pool.simulation.duration = one_day;
  pool.simulation.schedule = {daily(1.5, resuming), daily(7, scaling("DW2000c")),
                              daily(17.5, scaling("DW1000c")), daily(20, pausing)};
  double day = 8 * 12 + 11 * 24;
  SECTION("when nothing runs") {}
  SECTION("when a rollback reaches into the next hour") {
    pool.service.rollback_s_per_step = 1;
    pool.add("late", {.first = 19 * one_hour}, delay(7200));
    day += 12;
  }
  const Figures result = pool.run();
  CHECK(result.at("bill.hours.2000") == 11);
  CHECK(result.at("bill.compute") == Approx(day));
  CHECK(result.at("bill.per_month") == Approx(day * 730 / 24 + 69));
  CHECK(result.at("bill.paused") == Approx(5.5 * 3600).margin(1));
}

TEST_CASE("a month with weekends off costs the same, however long the run") {
  PricedPool pool;
  const double days = GENERATE(1, 7, 12);
  pool.simulation.duration = days * one_day;
  pool.simulation.schedule = {daily(0, pausing, 32), daily(0, resuming, 1)};
  const Figures result = pool.run();
  CHECK(result.at("bill.per_month") == Approx(730 * 12 * 5 / 7.0 + 69));
  CHECK(result.contains("assumed.cost per month: from the schedule alone") == (days < 7));
}

TEST_CASE("a nightly job that scales is billed for the hours that it touches") {
  PricedPool pool;
  pool.simulation.duration = 2.5 * one_day;
  const Timing nightly{.first = 2 * one_hour, .every = Interval{.time = one_day}};
  const Request work = request_of({delay(3600)});
  SECTION("by its steps") {
    Workload& job = pool.add("job", nightly, {{}, {work}, {}});
    job.entries[0].pool_action = scaling("DW3000c");
    job.entries[2].pool_action = scaling("DW1000c");
  }
  SECTION("by ALTER DATABASE") {
    pool.add(
        "job", nightly,
        {{Request{.pool_action = scaling("DW3000c")}}, {work}, {Request{.pool_action = scaling("DW1000c")}}});
  }
  const Figures result = pool.run();
  CHECK(result.at("bill.hours.3000") == 6);
  CHECK(result.at("bill.hours.1000") == 54);
  CHECK(result.at("bill.per_month") == Approx((2 * 36 + 22 * 12) * 730 / 24.0 + 69));
  CHECK(result.at("job.cost") == Approx(3 * 36));
}

TEST_CASE("the month leaves out the starting level, however long the run") {
  PricedPool pool;
  pool.simulation.duration = GENERATE(1.0, 1.5, 2.0, 3.2) * one_day;
  double day = 0;
  SECTION("of a schedule") {
    pool.simulation.schedule = {daily(8, scaling("DW2000c")), daily(18, scaling("DW500c"))};
    day = 10 * 24 + 14 * 6;
  }
  SECTION("whose first line does nothing on the first day") {
    pool.simulation.schedule = {daily(8, scaling("DW1000c")), daily(18, scaling("DW500c"))};
    day = 10 * 12 + 14 * 6;
  }
  SECTION("that resumes at the level of the evening before") {
    pool.simulation.schedule = {daily(8, resuming), daily(12, scaling("DW2000c")), daily(20, pausing)};
    day = 12 * 24;
  }
  SECTION("of a job") {
    Workload& job = pool.add("job", {.first = 2 * one_hour, .every = Interval{.time = one_day}},
                             {{}, {request_of({delay(60)})}, {}});
    job.entries[0].pool_action = scaling("DW3000c");
    job.entries[2].pool_action = scaling("DW100c");
    day = 36 + 23 * 1.2;
  }
  CHECK(pool.run().at("bill.per_month") == Approx(day * 730 / 24 + 69));
}

TEST_CASE("a job that the run's end cuts off does not leave the month at its level") {
  PricedPool pool;
  const double days = GENERATE(1, 2);
  pool.simulation.duration = days * one_day;
  Workload& job = pool.add("job", {.first = 23.5 * one_hour, .every = Interval{.time = one_day}},
                           {{}, {request_of({delay(3600)})}, {}});
  job.entries[0].pool_action = scaling("DW3000c");
  job.entries[2].pool_action = scaling("DW1000c");
  // One day shows only the first of its two dear hours.
  CHECK(pool.run().at("bill.per_month") == Approx((days * 36 + (24 - days) * 12) * 730 / 24 + 69));
}

TEST_CASE("work has a weekly rhythm only if all of it repeats within a week") {
  PricedPool pool;
  pool.simulation.duration = one_day;
  pool.add("weekdays", {.every = Interval{.time = one_day}, .calendar = {.weekdays = 0x1F}}, delay(1));
  const Interval every =
      GENERATE(Interval{.time = one_day}, Interval{.time = 3 * one_day}, Interval{.months = 1});
  pool.add("other", {.every = every}, delay(1));
  const Figures result = pool.run();
  CHECK((result.at("bill.has_weekly_rhythm") == 1) == (every.time == one_day));
  CHECK(result.at("bill.longest_empty_hours") == 23);
}

TEST_CASE("the planned month says that it leaves out ALTER DATABASE") {
  PricedPool pool;
  pool.simulation.service = &pool.service;
  const auto alter = std::make_shared<const Request>(Request{.pool_action = scaling("DW3000c")});
  const std::vector<WorkloadResult> rehearsed{{.statements = {{.requests = {alter}}}}};
  std::vector<Assumption> assumptions;
  CHECK(planned_bill(pool.simulation, assumptions, rehearsed).per_month == 730 * 12 + 69);
  REQUIRE(assumptions.size() == 1);
  CHECK(assumptions[0].value == "without scaling by ALTER DATABASE");
}

TEST_CASE("busy time is shared out by grants, and the rest of the bill is idle") {
  PricedPool pool;
  pool.simulation.duration = 4 * one_hour;
  pool.add("medium", {.first = one_hour}, delay(3600), ResourceClass::mediumrc);
  pool.add("large", {.first = 1.5 * one_hour}, delay(3600), ResourceClass::largerc);
  const Figures result = pool.run();
  CHECK(result.at("medium.cost") == Approx(6 + 6 * 10 / 32.0));
  CHECK(result.at("large.cost") == Approx(6 + 6 * 22 / 32.0));
  CHECK(result.at("bill.idle_cost") == Approx(30));
  CHECK(result.at("bill.idle") == Approx(2.5 * 3600));
  CHECK(result.at("bill.per_thousand") == Approx(1000 * 48 / 2.0));
  CHECK(result.at("bill.empty_hours") == 2);
  CHECK(result.at("bill.empty_hours_cost") == Approx(24));
  CHECK(result.contains("bill.used.1"));
  CHECK(result.contains("bill.used.2"));
}

TEST_CASE("storage is billed as it grows") {
  PricedPool pool;
  pool.simulation.duration = 4 * one_day;
  pool.add("load", {.first = 3.5 * one_day}, delay(1));
  pool.service.on_start = [&](Instant) {
    pool.service.stored = 6500 * gigabyte;
    return request_of({delay(1)});
  };
  CHECK(pool.run().at("bill.storage") == Approx((3 * 3 + 7) * 24 * 23 / 730.0));
}

}  // namespace
}  // namespace poolsim::test
