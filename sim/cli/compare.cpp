#include <algorithm>
#include <iterator>
#include <limits>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/cli/study_options.hpp"
#include "sim/compare/comparison.hpp"
#include "sim/compare/operands.hpp"
#include "sim/trials/shards.hpp"

namespace poolsim {
namespace {

using comparing::Operand;

// As shares are in a scenario: 10% or 0.1. A bare 10 could be meant either way.
std::optional<double> threshold_of(const Arguments& arguments) {
  const auto text = arguments.value("threshold");
  if (!text) return std::nullopt;
  std::string_view digits = trim(*text);
  const bool is_pct = digits.ends_with('%');
  if (is_pct) digits = trim(digits.substr(0, digits.size() - 1));
  const double number = parse_number(digits).value_or(-1);
  if (number < 0 || (!is_pct && number >= 1))
    throw InputError({}, fmt::format("--threshold cannot be '{}'", *text),
                     "give a share, such as 10% or 0.1");
  return is_pct ? number / 100 : number;
}

void refuse_scenario_options(const Arguments& arguments) {
  const ScenarioInput& input = arguments.input.scenario;
  for (const auto& [option, is_given] :
       {std::pair("--set", !input.settings.empty()), std::pair("--with", !input.overlays.empty()),
        std::pair("--seed", input.seed.has_value()),
        std::pair("--replications", arguments.has("replications"))}) {
    if (!is_given) continue;
    throw InputError({}, fmt::format("{} acts on scenarios, but these are all saved results", option),
                     "leave it out, or name a scenario in place of a result");
  }
}

void refuse_saved_skips(const std::vector<Operand>& operands) {
  for (const Operand& operand : operands) {
    if (!operand.saved || trials::skipped_of(*operand.saved).empty()) continue;
    throw InputError(in_file(operand.path.string()), "statements were skipped when this result was made",
                     "leave out --strict, or run its scenario with --strict to list them");
  }
}

// The comparison would take the place of the result that it was made from.
void refuse_overwriting(const std::vector<Operand>& operands, const std::filesystem::path& out) {
  for (const Operand& operand : operands) {
    std::error_code ignored;
    if (equivalent(operand.path, out, ignored) || equivalent(operand.path, out / "result.json", ignored))
      throw InputError(in_file(operand.path.string()), "--out would overwrite this result",
                       "give it another folder");
  }
}

ExitStatus merge_sweep(std::vector<Operand> operands, const Arguments& arguments, const Console& console) {
  std::vector<trials::SavedShard> shards;
  shards.reserve(operands.size());
  for (Operand& operand : operands) {
    if (!operand.saved || !operand.saved->shard || arguments.has("threshold")) {
      throw InputError({}, "the shards of a sweep can only be merged, not compared or held to a threshold",
                       "merge them alone with --out DIR, and then compare DIR");
    }
    shards.push_back({operand.path, std::move(*operand.saved)});
  }
  const trials::Study study = trials::merge_shards(std::move(shards));
  return deliver_study(study, {}, study.best ? ExitStatus::done : ExitStatus::target_missed, arguments,
                       console);
}

// Replications beyond those of a saved baseline would have no partner.
std::size_t useful_replications(const Operand& first) {
  if (!first.saved) return trials::default_replications;
  return std::ranges::find_if(first.saved->runs, &trials::Trial::is_done)->samples.size();
}

void list_unchanged_results(const std::vector<Operand>& operands, const ScenarioInput& input,
                            std::vector<Assumption>& assumptions) {
  if (input.settings.empty() && input.overlays.empty() && !input.seed) return;
  for (const Operand& operand : operands) {
    if (operand.saved)
      assumptions.push_back(
          {operand.path.string(), "--set, --with and --seed", "not applied", "it is a saved result"});
  }
}

ExitStatus do_compare(const Arguments& arguments, const Console& console) {
  const std::optional<double> threshold = threshold_of(arguments);
  std::vector<std::filesystem::path> paths{arguments.input.scenario.file};
  paths.insert(paths.end(), arguments.operands.begin(), arguments.operands.end());
  std::vector<Operand> operands = comparing::load_operands(paths);
  if (std::ranges::all_of(operands, [](const Operand& each) { return each.saved.has_value(); }))
    refuse_scenario_options(arguments);
  if (arguments.out) refuse_overwriting(operands, *arguments.out);
  if (arguments.input.strict) refuse_saved_skips(operands);
  if (std::ranges::any_of(operands, [](const Operand& each) { return each.saved && each.saved->shard; }))
    return merge_sweep(std::move(operands), arguments, console);
  if (operands.size() == 1 && (!operands.front().saved || operands.front().saved->runs.size() < 2))
    refuse_usage(compare_command, "there is nothing to compare it with");

  std::vector<Assumption> unchanged;
  list_unchanged_results(operands, arguments.input.scenario, unchanged);
  const trials::Plan plan = plan_of(arguments, console, useful_replications(operands.front()));
  comparing::Comparison comparison =
      comparing::compare_operands(comparing::run_operands(std::move(operands), plan), threshold);
  remove_unused_runs(plan);
  std::ranges::move(unchanged, std::back_inserter(comparison.study.assumptions));
  return deliver_study(comparison.study, additions_of(comparison),
                       comparison.has_regression() ? ExitStatus::target_missed : ExitStatus::done, arguments,
                       console);
}

}  // namespace

const Command compare_command{
    .name = "compare",
    .usage = "compare A B ... [OPTIONS]",
    .summary = "Set scenarios or saved results side by side: what changed, its effect and its cause.",
    .details =
        R"(Each argument is a scenario, a result.json or the folder that holds one. The first is the baseline. Scenarios
run on the same seeds, and --set, --with and --seed apply to all of them. The shards of a sweep are merged.
With --threshold, the exit status is 1 if a latency, the failures or the bill rise by more than that.

Examples:
  poolsim compare today.yaml proposed.yaml
  poolsim compare saved/ mart.yaml --set pool.level=DW2000c
  poolsim compare main/result.json mart.yaml --threshold 10%
  poolsim compare shard-*/ --out whole/
)",
    .options = {{"threshold", "SHARE",
                 "end with status 1 if anything is worse by more than this, such as 10%"},
                replications_option,
                backend_option},
    .runs_many = true,
    .most_operands = std::numeric_limits<std::size_t>::max(),
    .action = do_compare};

}  // namespace poolsim
