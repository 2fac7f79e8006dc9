#include "sim/advisor/advice.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "sim/advisor/cautions.hpp"
#include "sim/advisor/changes.hpp"
#include "sim/advisor/confirm.hpp"
#include "sim/advisor/kept_guesses.hpp"
#include "sim/advisor/layout.hpp"
#include "sim/advisor/search.hpp"
#include "sim/compare/difference.hpp"

namespace poolsim::advisor {
namespace {

// Ours. Together they take some tens of core-seconds.
constexpr std::size_t screened_statements = 6'000, screenings_of_a_call = 20;
constexpr double simulated_work = 12'000, long_work = 5'000;
constexpr std::size_t fewest_simulations = 4, most_searched_simulations = 120;

// Roughly the milliseconds that one simulation takes, from counts that are the same on every machine.
double work_of(const Survey& survey, double requests) {
  double work = 30 + requests / 20;
  for (const TableUse& use : survey.uses) work += use.writes;
  for (const Call& call : survey.calls) work += 4 * static_cast<double>(call.work());
  return work;
}

trials::Trial run_as_given(trials::Plan plan) {
  plan.replications = 1;
  trials::Trial trial = trials::run_trials(plan, {trials::Variant()}).front();
  if (trial.state == Finished::State::refused)
    throw InputError({}, trial.error, "`poolsim run` shows the same; mend it first");
  if (!trial.is_done()) throw Crash(trial.error);
  return trial;
}

// Scripts are for the tables as they are now, however far the scenario looks ahead.
StudyInput without_projection(StudyInput input, const Scenario& scenario) {
  if (scenario.project) input.scenario.settings.emplace_back("project=0");
  return input;
}

std::vector<std::string> slower_statements(const trials::Trial& given, const trials::Trial& best) {
  std::vector<std::string> sentences;
  if (!best.is_done()) return sentences;
  std::vector<comparing::Effect> effects =
      comparing::difference_between(given.result_json(), best.result_json()).effects;
  std::erase_if(effects, [](const comparing::Effect& effect) {
    return effect.statement.empty() || effect.mean_s.standing != trials::Standing::worse;
  });
  std::ranges::stable_sort(effects, std::greater<>(), [](const comparing::Effect& effect) {
    return effect.executions * (effect.mean_s.after.value_or(0) - effect.mean_s.before.value_or(0));
  });
  sentences.reserve(effects.size());
  for (const comparing::Effect& effect : effects) sentences.push_back(comparing::describe(effect));
  return sentences;
}

class Adviser {
 public:
  Adviser(const Question& question, Prepared& prepared, const Pinned& pinned, trials::Trial given)
      : question_(question),
        pool_(given.result_json().at("pool")),
        survey_(take_survey(prepared, given.samples.front(), {pool_.at("simulated_s").get<double>()})),
        work_(work_of(survey_, pool_.at("requests").get<double>())),
        space_(lay_out(survey_, pinned, question.multi_column)),
        rules_(apply_rules(survey_, space_, question.multi_column)),
        today_input_(without_projection(question.plan.input, prepared.scenario())),
        today_(today_input_),
        overlays_(survey_, space_, today_.start().warehouse),
        screen_(survey_, space_, question.plan.jobs),
        judge_(question.plan, survey_, overlays_, space_.as_given(), std::move(given)) {
    keep_guesses(space_, survey_, today_.start().warehouse, today_input_);
  }

  Advice advise() {
    Advice advice{.study = {.command = "advise", .name = survey_.prepared.scenario().name, .baseline = 0},
                  .rules_only = question_.rules_only,
                  .held = space_.held,
                  .level = survey_.prepared.scenario().level.name()};
    Found found{rules_.design};
    if (question_.rules_only) {
      advice.held.insert(advice.held.end(), rules_.passed_over.begin(), rules_.passed_over.end());
    } else {
      found = search(survey_, space_, rules_.design, screen_, judge_, budget());
    }
    advice.is_cut_short = found.is_cut_short;
    const Design design = conclude(advice, found.design);
    const ApplyTime applying = write_files(advice, design);
    advice.changes =
        list_changes(design, {survey_, space_, rules_, screen_, judge_, budget().simulations}, applying);
    advice.slower = slower_statements(advice.study.runs.front(), advice.study.runs[*advice.study.best]);
    advice.simulations = judge_.simulations();
    advice.statements_timed = screen_.timed();
    advice.study.verdict = verdict_of(advice);
    return advice;
  }

 private:
  Budget budget() const {
    const auto simulations = static_cast<std::size_t>(simulated_work / work_);
    return {question_.effort * std::max(screened_statements, screenings_of_a_call * survey_.calls.size()),
            question_.effort * std::clamp(simulations, fewest_simulations, most_searched_simulations)};
  }

  // Fills in the runs, and gives the design that stands after the fresh seeds.
  Design conclude(Advice& advice, const Design& found) {
    std::vector<Design> designs{space_.as_given()};
    const auto place_of = [&](const Design& design) {
      if (std::ranges::count(designs, design) == 0) designs.push_back(design);
      return static_cast<std::size_t>(std::ranges::find(designs, design) - designs.begin());
    };
    // With --rules a refusal is the answer; otherwise it only takes a rival away.
    const std::size_t ruled =
        question_.rules_only || judge_.score(rules_.design).is_valid ? place_of(rules_.design) : 0;
    const std::size_t searched = place_of(found);
    std::vector<trials::Trial>& runs = advice.study.runs = judge_.replicate(
        designs, question_.replications.value_or(trials::default_replications - (work_ > long_work ? 1 : 0)));
    std::size_t best = question_.rules_only ? ruled : 0;
    for (const std::size_t rival : {searched, ruled}) {
      if (!question_.rules_only && rival != best && !harms(judge_.score(designs[rival]), judge_.given()) &&
          is_confirmed(runs[rival], runs[0], judge_) && is_confirmed(runs[rival], runs[best], judge_))
        best = rival;
    }
    for (std::size_t r = 0; r < runs.size(); ++r) {
      runs[r].variant.label = r == 0       ? "as given"
                              : r == ruled ? "rules"
                              : r == best  ? "advised"
                                           : "not confirmed";
      advice.total_times.push_back(total_times(runs[r], judge_));
    }
    advice.study.best = best;
    advice.change = trials::paired_change(total_times(on_fresh_seeds(runs[best]), judge_),
                                          total_times(on_fresh_seeds(runs[0]), judge_));
    return designs[best];
  }

  ApplyTime write_files(Advice& advice, const Design& design) {
    std::set<TableId> changed;
    std::string classes, classes_undone;
    const std::vector<Workload>& workloads = survey_.prepared.scenario().workloads;
    for (std::size_t k = 0; k < design.size(); ++k) {
      const Knob& knob = space_.knobs[k];
      if (design[k] == 0) continue;
      if (knob.field != Field::resource_class) {
        changed.insert(knob.tables.begin(), knob.tables.end());
        continue;
      }
      const ResourceClass from = knob.choices.front().resource_class,
                          to = knob.choices[design[k]].resource_class;
      classes += "\n" + class_script(workloads, knob.workload, from, to);
      classes_undone += "\n" + class_script(workloads, knob.workload, to, from);
    }
    const std::vector tables(changed.begin(), changed.end());
    const Prepared advised(trials::input_of(today_input_, overlays_.variant(design)));
    const Migration forth = migration_to(advised.start().warehouse, tables, today_, survey_);
    const Migration back = migration_to(today_.start().warehouse, tables, today_, survey_);
    const auto script = [&](const std::string& purpose, const Migration& migration, const std::string& rest) {
      const std::string title = sql_comment(fmt::format("{}: {}.", advice.study.name, purpose));
      if (tables.empty()) return title + (rest.empty() ? "PRINT 'Nothing changes.';\n" : rest);
      return fmt::format("{}{}\n{}{}", title, script_warnings, migration.text(), rest);
    };
    advice.overlay = overlays_.yaml(design);
    advice.apply_sql = script("applies the advised design; undo.sql takes it back", forth, classes);
    advice.undo_sql = script("restores the design from before apply.sql", back, classes_undone);

    ApplyTime applying = time_migration(forth, today_input_);
    advice.apply = applying.all;
    advice.cautions = cautions_for(design, rules_, space_, survey_);
    if (!applying.error.empty())
      advice.cautions.push_back(
          fmt::format("apply.sql could not be simulated to its end: {}", applying.error));
    if (overlays_.restates_settings())
      advice.cautions.emplace_back(
          "--set overrides --with, so use overlay.yaml without the --set of any table's design.");
    return applying;
  }

  const Question& question_;
  trials::Json pool_;  // of the run as given
  Survey survey_;
  double work_;
  Space space_;
  RulesAnswer rules_;
  StudyInput today_input_;
  Prepared today_;
  Overlays overlays_;
  Screen screen_;
  Judge judge_;
};

}  // namespace

Advice advise(const Question& question) {
  Prepared prepared(question.plan.input);
  const Pinned pinned = find_pinned(prepared, question.pinned);
  if (prepared.scenario().workloads.empty() && !question.rules_only) {
    throw InputError(in_file(question.plan.input.scenario.file.string()),
                     "the scenario has no workloads to judge designs by",
                     "add `workloads`, or use --rules, which goes by the tables' sizes");
  }
  return Adviser(question, prepared, pinned, run_as_given(question.plan)).advise();
}

}  // namespace poolsim::advisor
