#include "sim/compare/operands.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "sim/compare/facts.hpp"
#include "sim/compare/input_changes.hpp"
#include "sim/report/json_values.hpp"
#include "sim/trials/saved_study.hpp"

namespace poolsim::comparing {
namespace {

namespace fs = std::filesystem;

// Reads all that a comparison will, so that damage is found here, where its file can be named.
void require_whole(const trials::Study& study, const fs::path& path) {
  const auto refuse = [&](const std::string& fault) {
    throw InputError(in_file(path.string()), "this result is damaged: " + fault, "write it again with --out");
  };
  if (std::ranges::none_of(study.runs, &trials::Trial::is_done)) refuse("it holds no run that ended");
  try {
    for (const trials::Trial& run : study.runs) {
      if (!run.is_done()) continue;
      const trials::Json result = run.result_json();
      parse_service_level(facts_of(result).pool.level, in_file(path.string()));
      input_changes(result, result);
    }
  } catch (const trials::Json::exception& error) {
    refuse(cause_of(error));
  }
}

// Without the folders that all share, and without the name that --out gives to all.
std::vector<std::string> labels_of(const std::vector<Operand>& operands) {
  std::vector<std::string> whole, last;
  for (const Operand& operand : operands) {
    fs::path path = operand.path.lexically_normal();
    if (path.has_parent_path() && (path.filename() == "result.json" || path.filename().empty()))
      path = path.parent_path();
    whole.push_back(path.string());
    last.push_back(path.filename().string());
  }
  if (std::set(last.begin(), last.end()).size() == last.size()) return last;
  std::set<std::string> seen;
  for (std::size_t i = 0; i < whole.size(); ++i) {
    if (!seen.insert(whole[i]).second) whole[i] += fmt::format(" ({})", i + 1);
  }
  return whole;
}

// Of a search, the other runs only show how it came to its answer.
trials::Study labelled(trials::Study study, const std::string& label, bool is_alone) {
  if (is_alone) return study;
  if (study.best && (study.command == "size" || study.command == "advise")) {
    study.runs = {study.runs.at(*study.best)};
    study.baseline = 0;
  }
  const bool is_plain = study.command == "run";
  for (trials::Trial& run : study.runs)
    run.variant.label = is_plain ? label : label + ": " + run.variant.label;
  return study;
}

std::uint64_t seed_of(const Operand& operand, const trials::Plan& plan) {
  if (operand.saved)
    return std::ranges::find_if(operand.saved->runs, &trials::Trial::is_done)->samples.at(0).seed;
  Notes notes;
  return read_scenario(trials::input_of(plan.input, {.file = operand.path}).scenario, notes).seed;
}

std::vector<Assumption> share_seed(const std::vector<Operand>& operands, trials::Plan& plan) {
  if (plan.input.scenario.seed) return {};
  const std::uint64_t seed = seed_of(operands.front(), plan);
  std::vector<Assumption> assumptions;
  for (const Operand& operand : operands) {
    if (operand.saved || seed_of(operand, plan) == seed) continue;
    assumptions.push_back({operand.path.string(), "seed", std::to_string(seed),
                           "that of the first side, so that both meet the same arrivals"});
  }
  if (!assumptions.empty()) plan.input.scenario.seed = seed;
  return assumptions;
}

}  // namespace

std::vector<Operand> load_operands(const std::vector<fs::path>& paths) {
  std::vector<Operand> operands;
  for (const fs::path& path : paths) {
    Operand& operand = operands.emplace_back(Operand{path, trials::load_study(path)});
    if (operand.saved && !operand.saved->shard) require_whole(*operand.saved, path);
  }
  return operands;
}

std::vector<trials::Study> run_operands(std::vector<Operand> operands, trials::Plan plan) {
  const std::vector<std::string> labels = labels_of(operands);
  std::vector<trials::Variant> variants;
  for (std::size_t i = 0; i < operands.size(); ++i) {
    if (!operands[i].saved) variants.push_back({.label = labels[i], .file = operands[i].path});
  }
  std::vector<Assumption> assumptions;
  std::vector<trials::Trial> runs;
  if (!variants.empty()) {
    plan.input.scenario.file = *variants.front().file;
    trials::check_variants(plan, variants);
    assumptions = share_seed(operands, plan);
    runs = trials::run_trials(plan, variants);
  }
  std::vector<trials::Study> studies;
  auto run = runs.begin();
  for (std::size_t i = 0; i < operands.size(); ++i) {
    if (operands[i].saved) {
      studies.push_back(labelled(std::move(*operands[i].saved), labels[i], operands.size() == 1));
    } else {
      studies.push_back({.name = run->name, .runs = {*run}});
      ++run;
    }
    studies.back().assumptions.clear();
  }
  studies.front().assumptions = assumptions;
  return studies;
}

}  // namespace poolsim::comparing
