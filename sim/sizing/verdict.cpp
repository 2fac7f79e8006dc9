#include "sim/sizing/verdict.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/report/terminal.hpp"
#include "sim/result/wording.hpp"
#include "sim/sizing/sizing.hpp"

namespace poolsim::sizing {
namespace {

constexpr std::size_t most_told_answers = 12;

std::string targets_words(const Scenario& scenario) {
  const std::size_t count = scenario.targets.size();
  return count == 1 ? "the target" : count == 2 ? "both targets" : fmt::format("all {} targets", count);
}

bool is_plain(const Attempt& attempt, const Question& question) {
  return attempt.label() == question.ladder[attempt.candidate.rung].candidate.variant.label;
}

const char* of_those_named(const Answer& answer) {
  return answer.question.is_narrowed ? " of those named" : "";
}

bool has_cheaper_unjudged(const Answer& answer) {
  return answer.best && std::ranges::any_of(answer.attempts, [&](const Attempt& each) {
           return is_unjudged(each) && each.cost_usd() < answer.attempts[*answer.best].cost_usd();
         });
}

std::string best_sentence(const Answer& answer) {
  const Attempt& best = answer.attempts[*answer.best];
  const std::string targets = targets_words(answer.question.scenario), cost = dollars_text(best.cost_usd());
  if (is_plain(best, answer.question)) {
    return fmt::format("{} is the cheapest level{} that {} {}, at {} a month.", best.label(),
                       of_those_named(answer),
                       has_cheaper_unjudged(answer) ? "can be shown to meet" : "meets", targets, cost);
  }
  return fmt::format("The cheapest way found to meet {} is {}, at {} a month.", targets, best.label(), cost);
}

std::string no_level_sentence(const Answer& answer) {
  const auto& ladder = answer.question.ladder;
  const std::string& cause = answer.limit.cause;
  if (cause == "cost") return "No level that does the work fits the limit on the bill.";
  if (cause == "crashed") return "No level could be run to the end.";
  if (cause == "not_judged") return "No level can be shown to meet the targets.";
  const std::string levels =
      answer.question.is_narrowed
          ? "of those named"
          : fmt::format("from {} to {}", ladder.front().level.name(), ladder.back().level.name());
  // A level that was not named might cure it.
  const std::string cure = answer.question.is_narrowed ? "" : ", which no level cures";
  const std::string why = cause == "skew"         ? ": the cause is skew" + cure
                          : cause == "fixed_time" ? ": the cause is fixed time" + cure
                                                  : "";
  return fmt::format("No level {} meets {}{}.", levels,
                     answer.limit.target.empty() ? "the targets" : answer.limit.target, why);
}

void add_own_level(const Answer& answer, std::vector<std::string>& sentences) {
  if (!answer.own || answer.own == answer.best || !answer.attempts[*answer.own].trial.is_done()) return;
  const Attempt& own = answer.attempts[*answer.own];
  const double saving = own.cost_usd() - answer.attempts[*answer.best].cost_usd();
  const char* fault = is_unjudged(own)                                        ? ", which cannot be judged"
                      : does_the_work_reliably(own, answer.question.scenario) ? ""
                                                                              : ", which falls short";
  sentences.push_back(fmt::format("That is {} a month {} than the scenario's {}{}.",
                                  dollars_text(std::abs(saving)), saving >= 0 ? "less" : "more", own.label(),
                                  fault));
}

// What the best gives up for its price.
void add_caveats(const Answer& answer, std::vector<std::string>& sentences) {
  const Attempt& best = answer.attempts[*answer.best];
  std::vector<std::string> failing;
  for (const auto& workload : best.facts.workloads) {
    if (const auto& work = workload.whole; work.lost > 0)
      failing.push_back(
          fmt::format("{:.0f} of {:.0f} arrivals of {}", work.lost, work.arrivals(), work.name));
  }
  if (!failing.empty())
    sentences.push_back(fmt::format("There, {} fail, which no target forbids.", join(failing, ", and ")));
  const auto& settings = best.candidate.variant.settings;
  if (!is_plain(best, answer.question) && settings.back().path == "pool.schedule")
    sentences.emplace_back("Its schedule fits the work that this run holds: allow for any that it does not.");
}

std::string range_sentence(const Answer& answer) {
  if (!answer.best)
    return fmt::format(
        "If the real pool is as much faster as the model's error allows, {} might do the work.",
        answer.lowest->name());
  if (answer.highest && answer.highest->dwu == answer.lowest->dwu)
    return fmt::format("The model's error does not change the level{}: it is {} either way.",
                       of_those_named(answer), answer.lowest->name());
  return fmt::format("The model's error allows {}; 'poolsim calibrate' with a few real timings narrows that.",
                     answer.highest ? "anything from " + range_words(answer)
                                    : fmt::format("a level as low as {}, and leaves none{} certain",
                                                  answer.lowest->name(), of_those_named(answer)));
}

}  // namespace

std::string range_words(const Answer& answer) {
  if (!answer.lowest) return "-";
  return answer.lowest->name() + (answer.highest ? " to " + answer.highest->name() : " or more");
}

std::vector<std::string> sentences_of(const Answer& answer) {
  std::vector<std::string> sentences{answer.best ? best_sentence(answer) : no_level_sentence(answer)};
  if (answer.best) {
    add_own_level(answer, sentences);
    add_caveats(answer, sentences);
  }
  if (answer.limiting) {
    const bool is_closest =
        !answer.best && answer.limit.cause != "not_judged" && answer.limit.cause != "crashed";
    sentences.push_back((is_closest ? "Even at best, " : "") + answer.limit.message);
    // A higher level is the answer already, unless the cause is one that it does not cure.
    const std::string& cause = answer.limit.cause;
    const bool needs_fix = !answer.best || cause == "skew" || cause == "fixed_time" || cause == "not_judged";
    if (needs_fix && !answer.limit.fix.empty()) sentences.push_back("To mend: " + answer.limit.fix);
  }
  // A level that was not judged has no range, and may be the true low end.
  if (answer.lowest && !has_cheaper_unjudged(answer)) sentences.push_back(range_sentence(answer));
  if (std::ranges::count(answer.attempts, Grade::crashed, &Attempt::grade) > 0)
    sentences.emplace_back("Some runs crashed, so a cheaper answer may have been missed.");
  return sentences;
}

std::vector<std::string> verdict_of(const Sizing& sizing) {
  if (sizing.answers.size() == 1) return sentences_of(sizing.answers.front());
  std::vector<std::string> sentences;
  for (std::size_t i = 0; i < std::min(sizing.answers.size(), most_told_answers); ++i) {
    const Answer& answer = sizing.answers[i];
    sentences.push_back(
        fmt::format("With {}: {}", answer.question.variant.label, sentences_of(answer).front()));
  }
  if (sizing.answers.size() > most_told_answers)
    sentences.push_back(fmt::format("That leaves out {}.",
                                    counted(sizing.answers.size() - most_told_answers, "more answer")));
  return sentences;
}

}  // namespace poolsim::sizing
