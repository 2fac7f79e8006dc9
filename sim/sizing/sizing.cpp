#include "sim/sizing/sizing.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "models/core/text.hpp"

namespace poolsim::sizing {
namespace {

void add_runs(const Answer& answer, bool is_one_of_many, trials::Study& study) {
  const std::string prefix = is_one_of_many ? answer.question.variant.label + ", " : "";
  for (const Attempt& attempt : answer.attempts) {
    if (attempt.grade == Grade::refused) {
      study.assumptions.push_back({"size", prefix + attempt.label(), "left out", attempt.trial.error});
      continue;
    }
    trials::Trial& run = study.runs.emplace_back(attempt.trial);
    run.variant = attempt.candidate.variant;
    run.variant.label = prefix + attempt.label();
  }
}

void require_a_run(const Answer& answer) {
  if (std::ranges::all_of(answer.attempts,
                          [](const Attempt& each) { return each.grade == Grade::refused; })) {
    throw InputError({}, "no level can run this scenario: " + answer.attempts.back().trial.error,
                     "mend that, and try again");
  }
}

void list_unused_level(const trials::Plan& plan, trials::Study& study) {
  const auto sets_level = [](const std::string& setting) {
    return lower(trim(setting)).starts_with("pool.level");
  };
  if (std::ranges::any_of(plan.input.scenario.settings, sets_level)) {
    study.assumptions.push_back(
        {"size", "--set pool.level", "only the baseline",
         "the level is what is searched; --vary pool.level=A,B,C narrows the search"});
  }
}

}  // namespace

std::optional<std::size_t> Sizing::run_of(const Answer& answer, std::optional<std::size_t> attempt) const {
  if (!attempt || answer.attempts[*attempt].grade == Grade::refused) return std::nullopt;
  std::size_t run = 0;
  for (const Answer& each : answers) {
    for (const Attempt& earlier : each.attempts) {
      if (&earlier == &answer.attempts[*attempt]) return run;
      run += earlier.grade == Grade::refused ? 0 : 1;
    }
  }
  return std::nullopt;
}

const Answer& Sizing::leading() const {
  return *std::ranges::min_element(answers, {}, [](const Answer& answer) {
    return std::pair(!answer.best, answer.best ? answer.attempts[*answer.best].cost_usd() : 0);
  });
}

Sizing size_pool(const trials::Plan& plan, const std::vector<trials::Variant>& variants,
                 const Options& options) {
  trials::check_variants(plan, variants);
  std::vector<Question> questions;
  questions.reserve(variants.size());
  for (const trials::Variant& variant : variants) questions.push_back(question_of(plan, variant, options));

  Sizing sizing{.study = {.command = "size",
                          .name = questions.front().scenario.name,
                          .assumptions = questions.front().assumptions}};
  list_unused_level(plan, sizing.study);
  sizing.answers.reserve(questions.size());
  for (Question& question : questions) {
    const Answer& answer = sizing.answers.emplace_back(search(plan, std::move(question), options));
    require_a_run(answer);
    add_runs(answer, variants.size() > 1, sizing.study);
  }
  sizing.study.best = sizing.run_of(sizing.leading(), sizing.leading().best);
  sizing.study.baseline = sizing.run_of(sizing.answers.front(), sizing.answers.front().own);
  sizing.study.verdict = verdict_of(sizing);
  return sizing;
}

}  // namespace poolsim::sizing
