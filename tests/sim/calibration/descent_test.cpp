#include "sim/calibration/descent.hpp"

#include <cmath>
#include <map>

#include <catch2/catch.hpp>

#include "sim/calibration/accuracy.hpp"
#include "sim/calibration/default_fit.hpp"

namespace poolsim::calibration {
namespace {

const ProfileConstant* constant_named(std::string_view key) {
  return &*std::ranges::find(profile_constants(), key, &ProfileConstant::key);
}

// Four times in closed form, which no seek touches.
Numbers toy_times(const Profile& p) {
  return {p.dispatch_s, p.dispatch_s + 1e9 / p.link_bytes_per_s, 1e11 / p.link_bytes_per_s, 5 * p.dispatch_s};
}

struct Toy {
  Toy() {
    for (std::size_t f = 0; f < 3; ++f) objective.knobs.push_back({"", {f}, 1, 3});
    for (const double seconds : toy_times({.link_bytes_per_s = 2.5e8, .dispatch_s = 0.05}))
      objective.measurements.push_back({seconds, Bound::value, 10});
  }
  Profile fit() {
    return response.profile_at(descend(response, objective, constrained_knobs, {8, 2, 1}).shift);
  }

  Response response{{.link_bytes_per_s = 1e9, .dispatch_s = 0.1, .seek_us = 30.123456},
                    {{"", {constant_named("dispatch_s")}},
                     {"", {constant_named("link_bytes_per_s")}},
                     {"", {constant_named("seek_us")}}},
                    {{{0, 1, 2, 3}, toy_times}},
                    2};
  Objective objective{.families = 3};
};

}  // namespace

TEST_CASE_METHOD(Toy, "a fit finds the constants that act, and leaves another exactly as it was") {
  const Profile fitted = fit();
  CHECK(fitted.dispatch_s == Approx(0.05).epsilon(0.02));
  CHECK(fitted.link_bytes_per_s == Approx(2.5e8).epsilon(0.02));
  CHECK(fitted.seek_us == 30.123456);
}

TEST_CASE_METHOD(Toy, "one wild timing does not drag the fit") {
  objective.measurements[3] = {25, Bound::value,
                               3};  // 100 times too long: least squares would be 2.9 times off
  CHECK(fit().dispatch_s == Approx(0.05).epsilon(0.15));
}

TEST_CASE_METHOD(Toy, "a bound pulls only when it is broken") {
  objective.measurements = {
      {1, Bound::upper, 10}, {1, Bound::value, 0}, {300, Bound::lower, 10}, {0.1, Bound::lower, 10}};
  const Profile fitted = fit();
  CHECK(fitted.dispatch_s == 0.1);
  CHECK(1e11 / fitted.link_bytes_per_s == Approx(300).epsilon(0.02));
}

TEST_CASE("the surrogate is exact for a sum of parts, and its gradient is its derivative") {
  const Surrogate surrogate({{0, 0, 0}, {{0.5, 0.3, 0}, {0.9, 0.6, -0.2}}}, {0, 0, 0}, {10, 10});
  const Numbers shift{std::log(4), std::log(0.5), 1};
  CHECK(std::exp(surrogate.log_time(0, shift)) == Approx(5 * 4 + 3 * 0.5 + 2));
  Numbers gradient;
  const double centre = surrogate.log_time(1, shift, &gradient);
  for (std::size_t f = 0; f < shift.size(); ++f) {
    Numbers near = shift;
    near[f] += 1e-6;
    CHECK(gradient[f] == Approx((surrogate.log_time(1, near) - centre) / 1e-6).epsilon(1e-4));
  }
}

TEST_CASE("errors are ratios, and the 90th percentile is nearest-rank") {
  CHECK(error_of(2, 6) == Approx(3));
  CHECK(error_of(6, 2) == Approx(3));
  CHECK(error_of(2, 6, Bound::upper) == 1);
  CHECK(error_of(2, 6, Bound::lower) == Approx(3));
  CHECK(range_of({10, 9, 8, 7, 6, 5, 4, 3, 2, 1}).median == 5.5);
  CHECK(range_of({10, 9, 8, 7, 6, 5, 4, 3, 2, 1}).p90 == 9);
  CHECK(range_of({1, 3, 2}).p90 == 3);
}

TEST_CASE("sources weigh the same, and one that is left out takes its overheads with it") {
  const Cases cases = read_cases(POOLSIM_SOURCE_DIR "/scenarios/measured/cases.csv");
  const Numbers weights = weights_of(cases, "wwi");
  std::map<std::string, double> sums;
  for (std::size_t row = 0; row < cases.size(); ++row) {
    const Case& one = cases[row];
    sums[one.origin] += weights[row];
    if (one.grade == 'C' || one.scenario.parent_path().filename() == "wwi") CHECK(weights[row] == 0);
  }
  for (const char* source : {"synthea", "tpcds"}) CHECK(sums.at(source) == Approx(sums.at("nyc")));
  CHECK(sums["overheads"] == 0);  // its fitted rows all come from the runs of others
  CHECK(sums.at("nyc") > 0);
}

TEST_CASE("a worse error and a wrong ranking are both noticed") {
  const Case quick{.name = "quick",
                   .measured = 10,
                   .grade = 'A',
                   .work = WorkKind::loads,
                   .rivals = "r",
                   .predicted = 10,
                   .left_out = 10};
  Cases recorded{quick, quick};
  recorded[1].name = "slow";
  recorded[1].measured = recorded[1].predicted = 20;
  CHECK(changes_in_accuracy(recorded, recorded).empty());
  Cases now = recorded;
  now[1].predicted = 8;
  const auto changes = changes_in_accuracy(recorded, now);
  REQUIRE(!changes.empty());
  CHECK_THAT(changes.front(), Catch::Contains("median error got worse: 1.75, recorded as 1.00"));
  CHECK_THAT(changes.back(), Catch::Contains("slow and quick are now ranked wrongly"));
}

TEST_CASE("a default that was not fitted is its prior, and a family shares one spread") {
  std::map<std::string_view, double> spreads;
  for (const ProfileConstant& constant : profile_constants()) {
    CAPTURE(constant.key);
    const Prior& prior = constant.prior;
    if (basis_of(constant) != Basis::measured) CHECK(default_profile().*constant.member == prior.value);
    CHECK((prior.value >= constant.minimum && prior.value <= constant.maximum));
    if (!prior.family.empty())
      CHECK(spreads.try_emplace(prior.family, prior.spread).first->second == prior.spread);
  }
}

}  // namespace poolsim::calibration
