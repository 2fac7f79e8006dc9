#include "models/workload/targets.hpp"

#include <cmath>
#include <numeric>

#include <catch2/catch.hpp>

#include "models/core/random.hpp"

using namespace poolsim;

namespace {

// Latencies of 1, 2 ... `count` seconds.
Tally completed(int count) {
  Tally tally{.completed = count};
  for (int i = count; i >= 1; --i) tally.latency.add({static_cast<double>(i)});
  return tally;
}

}  // namespace

TEST_CASE("few samples give exact nearest-rank percentiles") {
  const Histogram twenty = completed(20).latency;
  CHECK(twenty.percentile(50).value == 10);
  CHECK(twenty.percentile(95).value == 19);
  CHECK(twenty.percentile(99).value == 20);
  CHECK(twenty.mean().value == 10.5);
  CHECK(completed(1).latency.percentile(50).value == 1);
}

TEST_CASE("many samples give percentiles within 0.5 %, and an exact mean and maximum") {
  const std::size_t count = GENERATE(2048U, 2049U, 20'000U);
  const double orders_of_magnitude = GENERATE(0, 0.001, 12);
  Histogram histogram;
  std::vector<double> samples;
  for (std::uint64_t i = 0; i < count; ++i) {
    const double draw = Key(7).with(i).uniform();
    const bool zero = orders_of_magnitude > 1 && i % 10 == 0;
    histogram.add({samples.emplace_back(zero ? 0 : 0.003 * std::pow(10, orders_of_magnitude * draw))});
  }
  std::ranges::sort(samples);
  for (int percent = 1; percent <= 100; ++percent) {
    const double exact =
        samples[static_cast<std::size_t>(std::ceil(static_cast<double>(count) * percent / 100)) - 1];
    const double ours = histogram.percentile(percent).value;
    CHECK(std::abs(ours - exact) <= 0.005 * exact);
    CHECK((samples.front() <= ours && ours <= samples.back()));
  }
  CHECK(histogram.max().value == samples.back());
  CHECK(histogram.mean().value ==
        Approx(std::accumulate(samples.begin(), samples.end(), 0.0) / static_cast<double>(count))
            .epsilon(1e-12));
}

TEST_CASE("a latency target is met up to and including its limit") {
  CHECK(judge({.measure = Measure::p95, .limit = 95}, completed(100)).met == true);
  CHECK(judge({.measure = Measure::p99, .limit = 95}, completed(100)).met == false);
  CHECK(judge({.measure = Measure::p50}, completed(100)).actual == 50);
  CHECK(judge({.measure = Measure::mean}, completed(100)).actual == 50.5);
  CHECK(judge({.measure = Measure::max}, completed(100)).actual == 100);
}

TEST_CASE("failed and rejected requests are infinitely slow") {
  Tally tally = completed(95);
  tally.failed = 2;
  tally.rejected = 3;
  CHECK(judge({.measure = Measure::p95}, tally).actual == 95);
  for (const Measure measure : {Measure::p99, Measure::mean, Measure::max}) {
    const Verdict verdict = judge({.measure = measure, .limit = 1e9}, tally);
    CHECK(std::isinf(verdict.actual.value()));
    CHECK(verdict.met == false);
    CHECK(verdict.note == "5 of 100 requests failed or were rejected");
  }
  CHECK(judge({.measure = Measure::failed, .limit = 4}, tally).met == false);
  CHECK(judge({.measure = Measure::failed, .limit = 0.05, .is_share = true}, tally).met == true);
}

TEST_CASE("unfinished requests count as their age") {
  Tally tally = completed(3);
  tally.unfinished = {{50}};
  CHECK(judge({.measure = Measure::max, .limit = 10}, tally).met == false);
  CHECK(judge({.measure = Measure::mean}, tally).actual == 14);

  const Tally none_ended{.unfinished = {{50}}};
  CHECK(judge({.limit = 10}, none_ended).met == false);
  CHECK_FALSE(judge({.limit = 100}, none_ended).met.has_value());
}

TEST_CASE("a target without samples cannot be judged") {
  const Verdict verdict = judge({.measure = GENERATE(Measure::p95, Measure::failed), .limit = 1}, {});
  CHECK_FALSE(verdict.actual.has_value());
  CHECK_FALSE(verdict.met.has_value());
  CHECK_FALSE(verdict.note.empty());
}

TEST_CASE("targets describe themselves") {
  const Workload workload{.name = "dashboard", .entries = {{.name = "top"}}};
  CHECK(describe({.limit = 5}, workload) == "dashboard p95 <= 5 s");
  CHECK(describe({.limit = 3600}, workload) == "dashboard p95 <= 1 h");
  CHECK(describe({.limit = 5400}, workload) == "dashboard p95 <= 90 min");
  CHECK(describe({.limit = 3601}, workload) == "dashboard p95 <= 3601 s");
  CHECK(describe({.limit = 0.25}, workload) == "dashboard p95 <= 250 ms");
  CHECK(describe({.entry = 0, .measure = Measure::failed, .limit = 0.07, .is_share = true}, workload) ==
        "dashboard.top failed <= 7 %");
}

TEST_CASE("done_by is the first such time of day after the root arrived") {
  const Instant evening = *make_date({2024, 1, 1}) + 22 * one_hour;
  Deadline deadline(6 * one_hour);
  deadline.leave_unfinished(evening, evening + 7 * one_hour);
  CHECK_FALSE(deadline.verdict().met);

  deadline.finish(evening, evening + one_hour);
  deadline.finish(evening + one_day, evening + 32 * one_hour);
  CHECK(deadline.verdict().met == true);
  CHECK(deadline.verdict().actual == 6 * 3600);  // later in its night than 23:00

  SECTION("a day late") {
    deadline.finish(evening, evening + 31 * one_hour);
    CHECK(deadline.verdict().actual == 5 * 3600);
  }
  SECTION("lost") {
    deadline.lose();
  }
  SECTION("unfinished") {
    deadline.leave_unfinished(evening, evening + 9 * one_hour);
  }
  CHECK(deadline.verdict().met == false);
}

TEST_CASE("done_by at the root's own time is missed, and an earlier one says that it is the next day's") {
  const Instant five = *make_date({2024, 1, 1}) + 5 * one_hour;
  const auto verdict = [&](double hour) {
    Deadline deadline(hour * one_hour);
    deadline.finish(five, five + one_minute);
    return deadline.verdict();
  };
  CHECK(verdict(5).met == false);
  CHECK(verdict(4).met == true);
  CHECK(verdict(4).note == "the deadline is 04:00 the next day");
  CHECK(verdict(6).note.empty());
}

TEST_CASE("a limit on failures is judged although nothing completed") {
  Tally tally{.failed = 1};
  CHECK(judge({.measure = Measure::failed, .limit = 0}, tally).met == false);
  CHECK(judge({.measure = Measure::failed, .limit = 1}, tally).met == true);
  CHECK(judge({.measure = Measure::failed, .limit = 1, .is_share = true}, tally).met == true);
  tally.unfinished = {{50}};
  CHECK_FALSE(judge({.measure = Measure::failed, .limit = 1}, tally).met.has_value());
  CHECK(judge({.measure = Measure::failed, .limit = 2}, tally).met == true);
}
