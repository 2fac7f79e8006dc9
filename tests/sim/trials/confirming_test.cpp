#include "sim/trials/confirming.hpp"

#include <sstream>

#include <catch2/catch.hpp>

#include "models/core/random.hpp"
#include "models/core/text.hpp"
#include "sim/trials/shards.hpp"
#include "sim/trials/sweep.hpp"

namespace poolsim::trials {
namespace {

std::vector<Figures> samples_of(const std::vector<double>& seconds, double cost,
                                std::optional<double> limit) {
  std::vector<Figures> samples;
  for (const double each : seconds) {
    Figures& figures =
        samples.emplace_back(Figures{1, cost, 0, {{.name = "w", .completed = 9, .mean_s = each}}});
    if (limit) figures.targets.push_back({"w mean <= 10 s", each, limit, each <= *limit});
  }
  return samples;
}

// Made-up variants, whose fresh samples are kept aside until they are asked for.
struct Field {
  std::vector<Trial> runs;
  std::vector<std::vector<Figures>> fresh;

  void add(const std::vector<double>& first, const std::vector<double>& again, double cost,
           std::optional<double> limit) {
    runs.push_back(
        {.variant = {.label = std::to_string(runs.size())}, .samples = samples_of(first, cost, limit)});
    fresh.push_back(samples_of(again, cost, limit));
  }

  FreshRunner runner() const {
    return [this](const std::vector<Trial*>& due) {
      for (Trial* run : due) run->fresh = fresh.at(std::stoul(run->variant.label));
    };
  }

  Study whole(std::size_t baseline) const {
    Study study{.command = "sweep", .runs = runs, .baseline = baseline};
    confirm_best(study.runs, baseline, runner());
    conclude_sweep(study);
    return study;
  }

  Study merged(std::size_t baseline, std::size_t count) const {
    std::vector<SavedShard> shards(count);
    for (std::size_t k = 0; k < count; ++k) {
      Study& part = shards[k].study = {.shard = Shard{k + 1, count, runs.size(), baseline}};
      std::optional<std::size_t> own_baseline;
      for (std::size_t v = k; v < runs.size(); v += count) {
        if (v == baseline) own_baseline = part.runs.size();
        part.runs.push_back(runs[v]);
      }
      confirm_contenders(part.runs, own_baseline, runner());
    }
    return merge_shards(shards);
  }
};

std::string json_text_of(const Study& study) {
  std::ostringstream out;
  report_of(study).json(out);
  return out.str();
}

TEST_CASE("a winner that misses its target on fresh seeds gives way to the next") {
  Field field;
  field.add({9, 9, 9}, {11, 11, 11}, 100, 10);
  field.add({8, 8, 8}, {8, 8, 8}, 200, 10);
  field.add({1, 1, 1}, {1, 1, 1}, 300, 10);
  const Study study = field.whole(0);
  CHECK(study.best == 1);
  CHECK(study.runs[2].fresh.empty());
  CHECK_THAT(join(study.verdict, " "), Catch::Contains("fresh seeds did not confirm the targets: 0."));
}

TEST_CASE("a cheaper variant that only its interval rules out is named") {
  Field field;
  field.add({8, 9, 9.9}, {9, 9, 9}, 100, 10);  // 8.97 + 4.303 x 0.95 / sqrt(3) is 11.3
  field.add({8, 8, 8}, {8, 8, 8}, 200, 10);
  CHECK_THAT(join(field.whole(0).verdict, " "),
             Catch::Contains("too close to call without more --replications: 0."));
}

TEST_CASE("a lead that fresh seeds do not repeat is called luck") {
  const auto [again, words] = GENERATE(table<double, std::string>({{10, "may be luck"}, {5, "confirms"}}));
  Field field;
  field.add({10, 10}, {10, 10}, 100, {});
  field.add({5, 5}, {again, again}, 100, {});
  CHECK_THAT(join(field.whole(0).verdict, " "), Catch::Contains(words));
}

TEST_CASE("shards confirm all that the whole sweep would") {
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    Field field;
    for (std::uint64_t v = 0; v < 7; ++v) {
      const Key key = Key(seed).with(v);
      std::vector<double> times(6);
      for (std::uint64_t r = 0; r < times.size(); ++r)
        times[r] = 8.5 + 1.2 * key.uniform() + 0.5 * key.with(r).uniform();
      const bool has_target = seed % 3 == 0 || (seed % 3 == 1 && key.with("target").uniform() < 0.7);
      field.add({times.begin(), times.begin() + 3}, {times.begin() + 3, times.end()},
                key.with("cost").uniform() < 0.5 ? 100 : 200,
                has_target ? std::optional(10.0) : std::nullopt);
    }
    CAPTURE(seed);
    REQUIRE(json_text_of(field.merged(seed % 7, 2 + seed % 4)) == json_text_of(field.whole(seed % 7)));
  }
}

}  // namespace
}  // namespace poolsim::trials
