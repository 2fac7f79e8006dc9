#include <catch2/catch.hpp>
#include <fmt/core.h>
#include <rapidcheck.h>

#include "sim/advisor/keys.hpp"
#include "sim/advisor/score.hpp"
#include "tests/support/scenario_folder.hpp"

namespace poolsim::advisor {

// The expected figures come from really hashing every key of 1e9 rows, as means over many hash functions.
TEST_CASE("a key's skew is foreseen without placing its rows") {
  const auto [values, skew] =
      GENERATE(table<std::string, double>({{"distinct: 60", 3.93},
                                           {"distinct: 600", 1.80},
                                           {"distinct: 60k", 1.075},
                                           {"distinct: 1M, zipf: 1.1", 8.32},
                                           {"distinct: 1M, zipf: 1.5", 23.6},
                                           {"distinct: 1M, nulls: 30%", 60 * 0.3 + 0.7}}));
  const test::ScenarioFolder folder;
  test::ScenarioFolder::write(
      "a.yaml", fmt::format("tables: {{t: {{rows: 1B, columns: {{k: {{type: int, {}}}}}}}}}", values));
  const Prepared prepared({.scenario = {.file = "a.yaml"}});
  CHECK(expected_skew(prepared.start().warehouse.tables[0], {0}) == Approx(skew).epsilon(0.17));
}

TEST_CASE("a gain must show in the total and in some statement") {
  const Score given{{100, 1}, {0}};
  CHECK(gains({{97, 1}, {0}}, given));
  CHECK(gains({{100, 0.5}, {0}}, given));
  CHECK(!gains({{99, 0.99}, {0}}, given));   // every statement ties
  CHECK(!gains({{100, 0.95}, {0}}, given));  // under a thousandth of the total
  CHECK(!gains({{102, 0.1}, {0}}, given));
}

TEST_CASE("no speed makes up for lost work, and no two designs gain on each other") {
  CHECK(rc::check([] {
    const auto some_score = [] {
      return Score{
          {static_cast<double>(*rc::gen::inRange(1, 1000)), static_cast<double>(*rc::gen::inRange(1, 1000))},
          {*rc::gen::inRange(0, 3) / 2.0}};
    };
    const Score a = some_score(), b = some_score();
    RC_ASSERT(!(gains(a, b) && gains(b, a)));
    RC_ASSERT(harms(a, b) == (a.faults[0] > b.faults[0]));
    RC_ASSERT(!(harms(a, b) && gains(a, b)));
  }));
}

}  // namespace poolsim::advisor
