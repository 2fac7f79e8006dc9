#include <algorithm>
#include <array>
#include <cctype>
#include <ostream>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "models/core/text.hpp"
#include "sim/report/json_parts.hpp"
#include "sim/report/json_values.hpp"
#include "sim/report/terminal.hpp"
#include "sim/result/wording.hpp"
#include "sim/sizing/sizing.hpp"
#include "sim/sizing/verdict.hpp"
#include "sim/trials/judging.hpp"
#include "sim/trials/study_parts.hpp"

namespace poolsim::sizing {
namespace {

using trials::Json;

constexpr std::size_t most_target_columns = 2, most_rows = 18, longest_label = 48, longest_heading = 24;

struct GradeName {
  const char *key, *words;
};

const GradeName& name_of(Grade grade) {
  static constexpr auto names = std::to_array<GradeName>({{"refused", "cannot run"},
                                                          {"crashed", "crashed"},
                                                          {"missed", "misses"},
                                                          {"met_once", "meets on 1 seed"},
                                                          {"loses_work", "cancels work"},
                                                          {"unsteady", "not reliable"},
                                                          {"unconfirmed", "not reliable on fresh seeds"},
                                                          {"confirmed", "meets"}});
  return names.at(static_cast<std::size_t>(grade));
}

std::vector<std::string> settings_to_apply(const Answer& answer) {
  std::vector<std::string> settings;
  if (!answer.best) return settings;
  const trials::Trial& best = answer.attempts[*answer.best].trial;
  for (const trials::Setting& setting : best.variant.settings)
    settings.push_back(setting.path + "=" + value_of(best, setting.path));
  return settings;
}

Json level_range_json(const Answer& answer) {
  if (!answer.lowest) return {};
  return {{"low", answer.lowest->name()}, {"high", answer.highest ? Json(answer.highest->name()) : Json()}};
}

Json level_json(const Answer& answer, std::size_t attempt) {
  return answer.question.ladder[answer.attempts[attempt].candidate.rung].level.name();
}

Json limit_json(const Sizing& sizing, const Answer& answer) {
  if (!answer.limiting) return {};
  return {{"run", or_null(sizing.run_of(answer, answer.limiting))},
          {"level", level_json(answer, *answer.limiting)},
          {"target", text_or_null(answer.limit.target)},
          {"cause", answer.limit.cause},
          {"message", answer.limit.message},
          {"fix", text_or_null(answer.limit.fix)}};
}

Json answer_json(const Sizing& sizing, const Answer& answer) {
  Json json{{"label", answer.question.variant.label}, {"settings", Json::object()}, {"runs", Json::array()}};
  for (const trials::Setting& setting : answer.question.variant.settings)
    json["settings"][setting.path] = trials::value_of({answer.question.variant}, setting.path);
  for (std::size_t i = 0; i < answer.attempts.size(); ++i) {
    if (const auto run = sizing.run_of(answer, i)) json["runs"].push_back(*run);
  }
  json["best"] = or_null(sizing.run_of(answer, answer.best));
  json["level"] = answer.best ? level_json(answer, *answer.best) : Json();
  json["cost_usd_per_month"] =
      answer.best ? json_parts::number(answer.attempts[*answer.best].cost_usd()) : Json();
  json["best_range"] = level_range_json(answer);
  json["limited_by"] = limit_json(sizing, answer);
  json["apply"] = settings_to_apply(answer);
  json["verdict"] = sentences_of(answer);
  return json;
}

// The limiting target first; the bill has a column anyway.
std::vector<std::size_t> shown_targets(const Answer& answer, const Attempt& done) {
  std::vector<std::size_t> shown;
  const auto& targets = answer.question.scenario.targets;
  for (std::size_t t = 0; t < targets.size(); ++t) {
    if (targets[t].measure != Measure::cost_per_month) shown.push_back(t);
  }
  std::stable_partition(shown.begin(), shown.end(),
                        [&](std::size_t t) { return done.facts.targets[t].name == answer.limit.target; });
  shown.resize(std::min(shown.size(), most_target_columns));
  return shown;
}

Cells attempt_cells(const Answer& answer, std::size_t index, const std::vector<std::size_t>& targets) {
  const Attempt& attempt = answer.attempts[index];
  const bool is_done = attempt.trial.is_done();
  Cells cells{(index == answer.best ? "* " : "  ") + clipped(attempt.label(), longest_label),
              is_done ? dollars_text(attempt.cost_usd()) : ""};
  const auto summaries = trials::summarise_targets(attempt.trial);
  for (const std::size_t t : targets) {
    const bool has_actual = is_done && summaries[t].actual;
    cells.push_back(has_actual ? actual_text(summaries[t].actual->mean, answer.question.scenario.targets[t])
                               : "-");
  }
  std::string outcome = name_of(attempt.grade).words;
  if (attempt.grade == Grade::missed) {
    if (does_the_work(attempt, answer.question.scenario)) outcome = "costs too much";
    if (is_unjudged(attempt)) outcome = "cannot be judged";
    if (!attempt.facts.pool.saturation.empty()) outcome = "overloaded";
  }
  if (attempt.grade == Grade::confirmed)
    outcome += fmt::format(" on {} seeds", attempt.trial.samples.size() + attempt.trial.fresh.size());
  cells.push_back(outcome);
  return cells;
}

// Levels well above the best only serve its range, and derived schedules may be many.
bool is_shown(const Answer& answer, std::size_t index) {
  const std::size_t rung = answer.attempts[index].candidate.rung;
  if (index == answer.best || index == answer.own) return true;
  if (answer.best && rung > answer.attempts[*answer.best].candidate.rung + levels_above_best) return false;
  return answer.attempts.size() <= most_rows || index == 0 ||
         answer.attempts[index - 1].candidate.rung != rung;
}

void write_attempts(std::ostream& out, const Answer& answer) {
  const auto done =
      std::ranges::find_if(answer.attempts, [](const Attempt& each) { return each.trial.is_done(); });
  if (done == answer.attempts.end()) return;
  const std::vector<std::size_t> targets = shown_targets(answer, *done);
  std::vector<Cells> rows{{"Level", "a month"}};
  for (const std::size_t t : targets)
    rows.front().push_back(clipped(done->facts.targets[t].name, longest_heading));
  for (std::size_t i = 0; i < answer.attempts.size(); ++i) {
    if (is_shown(answer, i)) rows.push_back(attempt_cells(answer, i, targets));
  }
  write_table(out, rows, "lr" + std::string(targets.size(), 'r') + "l");
  if (const std::size_t hidden = answer.attempts.size() + 1 - rows.size(); hidden > 0)
    out << fmt::format("  and {}\n", counted(hidden, "more run"));
}

std::string shell_word(const std::string& text) {
  if (std::ranges::all_of(
          text, [](unsigned char c) { return std::isalnum(c) != 0 || c == '.' || c == '=' || c == '_'; }))
    return text;
  std::string quoted = "'";
  for (const char c : text) quoted += c == '\'' ? std::string(R"('\'')") : std::string(1, c);
  return quoted + "'";
}

void write_settings(std::ostream& out, const Answer& answer) {
  if (!answer.best) return;
  std::vector<std::string> options;
  for (const std::string& setting : settings_to_apply(answer))
    options.push_back("--set " + shell_word(printable(setting)));
  out << "\nTo run it, add\n  " << join(options, " \\\n  ") << '\n';
}

void write_answers(std::ostream& out, const Sizing& sizing) {
  if (sizing.answers.size() == 1) {
    write_attempts(out, sizing.answers.front());
    return write_settings(out, sizing.answers.front());
  }
  std::vector<Cells> rows{{"With", "level", "a month", "within the error", "limited by"}};
  for (const Answer& answer : sizing.answers) {
    const Attempt* best = answer.best ? &answer.attempts[*answer.best] : nullptr;
    rows.push_back({"  " + clipped(answer.question.variant.label, longest_label),
                    best != nullptr ? clipped(best->label(), longest_label) : "none",
                    best != nullptr ? dollars_text(best->cost_usd()) : "-", range_words(answer),
                    answer.limiting ? answer.limit.cause : "-"});
  }
  write_table(out, rows, "llrll");
  for (const Answer& answer : sizing.answers) {
    const std::vector<std::string> sentences = sentences_of(answer);
    out << "\n== With " << printable(answer.question.variant.label) << '\n';
    for (const std::string& sentence : sentences) write_wrapped(out, "", sentence, 2);
    write_settings(out, answer);
  }
}

}  // namespace

trials::Additions additions_of(const Sizing& sizing) {
  std::vector<Grade> grades;  // by run
  for (const Answer& answer : sizing.answers) {
    for (const Attempt& attempt : answer.attempts) {
      if (attempt.grade != Grade::refused) grades.push_back(attempt.grade);
    }
  }
  return {
      .fields =
          [&sizing](Json& json) {
            json["best_range"] = level_range_json(sizing.leading());
            json["limited_by"] = limit_json(sizing, sizing.leading());
            json["answers"] = Json::array();
            for (const Answer& answer : sizing.answers)
              json["answers"].push_back(answer_json(sizing, answer));
          },
      .run_fields = [grades](std::size_t run, Json& json) { json["outcome"] = name_of(grades.at(run)).key; },
      .sections = [&sizing](std::ostream& out) { write_answers(out, sizing); },
      .shows_runs = false};
}

}  // namespace poolsim::sizing
