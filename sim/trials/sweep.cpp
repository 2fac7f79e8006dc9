#include "sim/trials/sweep.hpp"

#include <cmath>
#include <map>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/trials/confirming.hpp"
#include "sim/trials/digest.hpp"
#include "sim/trials/survey.hpp"

namespace poolsim::trials {
namespace {

// As when one --vary replaces a map that holds the key of another.
void refuse_twins(const std::vector<Variant>& variants, const std::vector<Survey>& surveys) {
  std::map<std::string, std::size_t> by_digest;
  for (std::size_t v = 0; v < variants.size(); ++v) {
    const auto [first, is_new] = by_digest.try_emplace(surveys[v].digest, v);
    if (is_new || surveys[v].digest.empty()) continue;
    throw InputError(
        in_file("--vary"),
        fmt::format("'{}' and '{}' are the same scenario", variants[first->second].label, variants[v].label),
        "drop a value, or a --vary that a later one overrides");
  }
}

std::string digest_of_sweep(const Plan& plan, const std::vector<Variant>& variants,
                            const std::vector<Survey>& surveys, std::size_t baseline) {
  Digest digest;
  digest.add(fmt::format("{} {} {} {}", program_version(), plan.replications, plan.input.strict, baseline));
  for (std::size_t v = 0; v < variants.size(); ++v) digest.add(variants[v].label).add(surveys[v].digest);
  return digest.hex();
}

template <class Item>
std::vector<Item> part_of(const std::vector<Item>& all, const Shard& shard) {
  std::vector<Item> part;
  for (std::size_t i = shard.number - 1; i < all.size(); i += shard.count) part.push_back(all[i]);
  return part;
}

}  // namespace

Shard parse_shard(const std::string& text) {
  const std::size_t slash = text.find('/');
  const double number = parse_number(trim(text.substr(0, slash))).value_or(0);
  const double count =
      slash == std::string::npos ? 0 : parse_number(trim(text.substr(slash + 1))).value_or(0);
  if (number < 1 || number > count || count > most_variants || number != std::floor(number) ||
      count != std::floor(count)) {
    throw InputError(
        {}, fmt::format("--shard cannot be '{}'", text),
        fmt::format("give K/N, such as 2/8, with K from 1 to N and N at most {}", most_variants));
  }
  return {.number = static_cast<std::size_t>(number), .count = static_cast<std::size_t>(count)};
}

Study sweep(const Plan& plan, const std::vector<Variant>& variants, std::size_t baseline,
            std::optional<Shard> shard) {
  const std::vector<Survey> surveys = survey_and_check(plan, variants);
  refuse_twins(variants, surveys);
  Study study{.command = "sweep", .name = surveys.at(baseline).name};
  const auto run_fresh = [&](const std::vector<Trial*>& due) { run_on_fresh_seeds(plan, due); };
  if (shard) {
    study.shard = {shard->number, shard->count, variants.size(), baseline,
                   digest_of_sweep(plan, variants, surveys, baseline)};
    study.runs = run_surveyed(plan, part_of(variants, *shard), part_of(surveys, *shard));
    const bool has_baseline = baseline % shard->count + 1 == shard->number;
    confirm_contenders(study.runs, has_baseline ? std::optional(baseline / shard->count) : std::nullopt,
                       run_fresh);
  } else {
    study.baseline = baseline;
    study.runs = run_surveyed(plan, variants, surveys);
    confirm_best(study.runs, baseline, run_fresh);
  }
  conclude_sweep(study);
  return study;
}

}  // namespace poolsim::trials
