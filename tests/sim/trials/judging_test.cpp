#include "sim/trials/judging.hpp"

#include <cmath>
#include <limits>

#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include "models/core/random.hpp"
#include "sim/trials/estimate_json.hpp"

namespace poolsim::trials {
namespace {

struct Made {
  double seconds = 10, cost = 1000, lost = 0, unfinished = 0, skipped = 0;
  std::optional<double> limit;
};

// Three replications of 100 requests, whose times are 10 % apart.
Trial trial_like(const Made& made) {
  Trial trial;
  for (const double luck : {1.0, 0.9, 1.1}) {
    Served served{"w", 100 - made.lost - made.unfinished, made.unfinished, made.lost};
    if (served.completed > 0) served.mean_s = made.seconds * luck;
    Figures& figures = trial.samples.emplace_back(Figures{1, made.cost, made.skipped, {served}});
    if (made.limit)
      figures.targets.push_back({"w mean", served.mean_s, made.limit, served.mean_s <= made.limit});
  }
  return trial;
}

TEST_CASE("an interval is Student's") {
  // The sample's standard deviation is sqrt(2.5), and tables give t = 2.776 for 4 degrees of freedom.
  const Estimate five = estimate_of({1, 2, 3, 4, 5, std::nullopt}).value_or(Estimate{});
  CHECK(five.mean == 3);
  CHECK(five.high - 3 == Approx(2.776 * std::sqrt(2.5 / 5)).epsilon(1e-3));
  CHECK(3 - five.low == Approx(five.high - 3));
  CHECK(estimate_of({0.1, 0.1, 0.1}).value_or(Estimate{}).high == 0.1);
  CHECK(std::isinf(estimate_of({1, std::numeric_limits<double>::infinity()}).value_or(Estimate{}).mean));
  CHECK(!estimate_of({std::nullopt}));
}

TEST_CASE("the interval of a figure stops at 0, and that of its change does not") {
  // Of two samples, the mean plus or minus 12.706 times half their distance.
  const Json figure = figure_json({1, 3}, paired_change({1, 3}, {2, 2}));
  CHECK(figure.at("low") == 0);
  CHECK(figure.at("high").get<double>() == Approx(2 + 12.706).epsilon(1e-4));
  CHECK(figure.at("change").at("low").get<double>() == Approx(-12.706).epsilon(1e-4));
}

TEST_CASE("the interval of a change holds the true one about 95 times in 100") {
  constexpr std::uint64_t studies = 2000;
  double held = 0;
  for (std::uint64_t study = 0; study < studies; ++study) {
    Series variant, baseline;
    for (std::uint64_t replication = 0; replication < 5; ++replication) {
      const Key key = Key(study).with(replication);
      const double shared = 10 + 5 * key.uniform();
      const auto noise = [&](const char* side) { return key.with(side).uniform() - 0.5; };
      baseline.emplace_back(shared + noise("baseline"));
      variant.emplace_back(0.7 * shared + noise("variant"));
    }
    const Estimate pct = paired_change(variant, baseline).value_or(Change{}).pct.value_or(Estimate{});
    held += pct.low <= -30 && -30 <= pct.high ? 1 : 0;
  }
  CHECK(held / studies == Approx(0.95).margin(0.025));
}

TEST_CASE("a change is a tie unless its whole interval is beyond 2 %") {
  const auto [variant, standing] = GENERATE(table<Series, Standing>({{{97, 194, 291}, Standing::better},
                                                                     {{99, 198, 297}, Standing::tie},
                                                                     {{101, 202, 303}, Standing::tie},
                                                                     {{103, 206, 309}, Standing::worse},
                                                                     {{60, 230, 250}, Standing::tie}}));
  CHECK(paired_change(variant, {100, 200, 300}).value_or(Change{}).standing == standing);
}

TEST_CASE("work left undone is never a gain") {
  const Trial quick =
      trial_like(GENERATE(Made{.seconds = 1, .lost = 1}, Made{.seconds = 1, .lost = 100},
                          Made{.seconds = 1, .unfinished = 30}, Made{.seconds = 1, .skipped = 1}));
  const Trial sound = trial_like({.cost = 2000});
  CHECK(time_change(quick, sound).value_or(Change{}).standing == Standing::worse);
  CHECK(time_change(sound, quick).value_or(Change{}).standing == Standing::better);
  CHECK(choose_best({quick, sound}, 0) == 1);
}

TEST_CASE("the best follows targets, then time, cost and the baseline") {
  using Best = std::optional<std::size_t>;
  const auto [made, best] = GENERATE(table<std::vector<Made>, Best>({
      {{{.seconds = 10}, {.seconds = 9}, {.seconds = 5, .cost = 9000}}, 2},
      {{{.seconds = 10.1, .cost = 500}, {.seconds = 10.1}, {.seconds = 10}}, 0},
      {{{.seconds = 10}, {.seconds = 10.1}}, 1},
      {{{.seconds = 5, .lost = 20}, {.seconds = 10, .lost = 20}}, 0},
      {{{.seconds = 5, .unfinished = 1}, {.seconds = 10}}, 0},
      {{{.seconds = 30, .cost = 1, .limit = 20},
        {.seconds = 1, .cost = 3, .limit = 20},
        {.cost = 2, .limit = 20}},
       2},
      {{{.seconds = 5, .limit = 20}, {.seconds = 10, .limit = 20}}, 0},
      {{{.limit = 5}, {.limit = 5}}, Best{}},
  }));
  std::vector<Trial> runs(made.size());
  std::ranges::transform(made, runs.begin(), trial_like);
  CHECK(choose_best(runs, 1) == best);
}

TEST_CASE("ties are with the fastest, and do not form a chain") {
  const std::vector runs{trial_like({.seconds = 10.3, .cost = 1}), trial_like({.seconds = 10.15, .cost = 2}),
                         trial_like({.seconds = 10, .cost = 3})};
  CHECK(front_runners(runs, {0, 1, 2}) == std::vector<std::size_t>{1, 2});
  CHECK(choose_best(runs, 0) == 1);
}

TEST_CASE("a target is met only by the upper end of its interval") {
  // 9, 10 and 11 s give 10 + 4.303 / sqrt(3) = 12.48 s.
  CHECK(meets_targets(trial_like({.limit = 12.4})) == false);
  CHECK(meets_targets(trial_like({.limit = 12.5})) == true);
}

TEST_CASE("a crash is neither a miss nor the best") {
  const Trial crashed{.state = Finished::State::crashed};
  CHECK(!meets_targets(crashed).has_value());
  CHECK(choose_best({crashed, trial_like({})}, 0) == 1);
  CHECK(!choose_best({crashed}, 0));
}

}  // namespace
}  // namespace poolsim::trials
