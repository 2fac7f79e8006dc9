#include "sim/trials/survey.hpp"

#include <algorithm>
#include <array>
#include <set>

#include <fmt/core.h>

#include "models/core/credentials.hpp"
#include "models/core/text.hpp"
#include "sim/history/memory.hpp"
#include "sim/report/json_values.hpp"
#include "sim/study/prepared.hpp"
#include "sim/trials/digest.hpp"

namespace poolsim::trials {
namespace {

// The seed also deals the rows that are written to a round-robin table. A false alarm costs only time.
bool may_write(const Entry& entry) {
  const std::string sql = lower(trim(entry.sql.text));
  if (entry.load || entry.slide || !(sql.empty() || sql.starts_with("select") || sql.starts_with("with")))
    return true;
  return std::ranges::any_of(
      std::array{"insert", "update", "delete", "merge", "create", "alter", "copy", "into", "exec"},
      [&](const char* word) { return sql.find(word) != std::string::npos; });
}

bool draws_lots(const Workload& workload) {
  return workload.timing.rate_per_s || workload.timing.think > Seconds{} || workload.is_mix ||
         std::ranges::any_of(workload.entries,
                             [](const Entry& entry) { return !entry.params.empty() || may_write(entry); });
}

bool depends_on_seed(const Scenario& scenario) {
  bool states_placement = false;
  for (const auto& member : scenario.resolved->items())
    states_placement = states_placement || same_name(member.key(), "placement_seed");
  return !states_placement || std::ranges::any_of(scenario.workloads, draws_lots);
}

void refuse_pipe(const std::filesystem::path& file) {
  if (std::error_code ignored; !std::filesystem::is_other(file, ignored)) return;
  throw InputError(in_file(file.string()), "a study reads this many times, which a pipe does not allow",
                   "save it in a file");
}

void refuse_pipes(const ScenarioInput& input) {
  refuse_pipe(input.file);
  for (const auto& overlay : input.overlays) refuse_pipe(overlay);
}

std::string read_variant(const StudyInput& input, bool builds) {
  refuse_pipes(input.scenario);
  Notes notes;
  const Scenario scenario = read_scenario(input.scenario, notes);
  // Building also finds the faults that reading has left for it to name.
  if (builds || !notes.errors().empty()) const Prepared built(input);
  Json targets = Json::array();
  for (const Target& target : scenario.targets) targets.push_back({target.measure, target.limit});
  const auto [digest, files] = fingerprint_of(input.scenario, scenario);
  return one_line(
      {scenario.name, digest, scenario.seed, depends_on_seed(scenario), files, stamp_of(files), targets});
}

Survey survey_of(Finished reading) {
  if (reading.state != Finished::State::done) return {.reading = std::move(reading)};
  const Json json = Json::parse(reading.text);
  Survey survey{{Finished::State::done}, json[0], json[1], json[2], json[3], json[4], json[5]};
  for (const Json& target : json[6]) survey.targets.push_back({.measure = target[0], .limit = target[1]});
  return survey;
}

// The reader reports a setting's faults as those of a --set. A fault elsewhere may be due to the variant too.
InputError refusal_of(std::vector<Diagnostic> diagnostics, const Variant& variant) {
  for (Diagnostic& diagnostic : diagnostics) {
    const auto blamed = std::ranges::find_if(variant.settings, [&](const Setting& setting) {
      return file_of(diagnostic.where) == "--set " + mask_credentials(setting.path);
    });
    if (blamed != variant.settings.end()) {
      diagnostic.where = in_file("--vary " + mask_credentials(blamed->path));
    } else if (!variant.settings.empty() && diagnostic.where.line > 0) {
      diagnostic.cause += fmt::format(" (with {})", variant.label);
    }
  }
  return InputError(std::move(diagnostics));
}

// The forked processes then inherit its query histories. They also meet any fault again, and report it.
void read_ahead(const StudyInput& input) {
  if (!history::remember_readings()) return;
  Notes unheard;
  unheard.attempt([&] {
    refuse_pipes(input.scenario);
    read_scenario(input.scenario, unheard);
  });
}

std::vector<Survey> survey_apart(const Plan& plan, const std::vector<Variant>& variants,
                                 const std::vector<bool>& builds, bool stops_at_refusal) {
  if (!variants.empty()) read_ahead(input_of(plan.input, variants.front()));
  std::vector<Survey> surveys(variants.size());
  std::vector<bool> has_ended(variants.size());
  std::size_t next = 0;
  run_apart(
      variants.size(),
      [&](std::size_t v) { return read_variant(input_of(plan.input, variants[v]), builds[v]); }, plan.jobs,
      [&](std::size_t v, Finished reading) {
        surveys[v] = survey_of(std::move(reading));
        has_ended[v] = true;
        // In the variants' order, so that the message does not depend on which process is quickest.
        for (; stops_at_refusal && next < variants.size() && has_ended[next]; ++next) {
          if (surveys[next].reading.state == Finished::State::refused)
            throw refusal_of(surveys[next].reading.diagnostics, variants[next]);
        }
      });
  return surveys;
}

// Reading alone checks these in full.
bool needs_building(const Setting& setting) {
  const std::string path = lower(setting.path);
  return path != "pool.level" && path != "seed" && path != "placement_seed" && !path.starts_with("targets");
}

// The first variant, and each that brings a setting or a file that none before it had.
std::vector<bool> variants_to_build(const std::vector<Variant>& variants) {
  std::set<std::pair<std::string, std::string>> seen;
  std::vector<bool> builds;
  for (const Variant& variant : variants) {
    const std::size_t before = seen.size();
    seen.emplace("", variant.file.value_or("").string());
    for (const auto& overlay : variant.overlays) seen.emplace("", overlay.string());
    for (const Setting& setting : variant.settings) {
      if (needs_building(setting)) seen.emplace(setting.path, setting.value);
    }
    builds.push_back(seen.size() > before);
  }
  return builds;
}

}  // namespace

std::vector<Survey> survey_variants(const Plan& plan, const std::vector<Variant>& variants) {
  return survey_apart(plan, variants, std::vector<bool>(variants.size()), false);
}

std::vector<Survey> survey_and_check(const Plan& plan, const std::vector<Variant>& variants) {
  if (const std::size_t count = variants.size() * plan.replications; count > most_simulations) {
    throw InputError(
        {},
        fmt::format("too many simulations: {} variants x {} replications make {}, and the limit is {}",
                    variants.size(), plan.replications, count, most_simulations),
        "give fewer values or --replications");
  }
  return survey_apart(plan, variants, variants_to_build(variants), true);
}

void check_unchanged(const Plan& plan, const Variant& variant, Survey& survey) {
  if (stamp_of(survey.files) == survey.stamp) return;
  Survey now = survey_variants(plan, {variant}).front();
  if (now.digest != survey.digest) {
    throw InputError({}, "the scenario, or a file that it reads, was changed while the study ran",
                     "run it again; work on a copy meanwhile");
  }
  survey = std::move(now);
}

void check_variants(const Plan& plan, const std::vector<Variant>& variants) {
  survey_and_check(plan, variants);
}

}  // namespace poolsim::trials
