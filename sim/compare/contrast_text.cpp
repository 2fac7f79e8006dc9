#include <algorithm>
#include <cmath>
#include <iterator>
#include <ostream>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/compare/verdict.hpp"
#include "sim/report/foremost.hpp"
#include "sim/report/terminal.hpp"
#include "sim/result/wording.hpp"
#include "sim/trials/statistics.hpp"

namespace poolsim::comparing {
namespace {

constexpr std::size_t most_lines = 12, most_statements = 5, most_causes_shown = 3,
                      most_written_contrasts = 12;
constexpr std::size_t longest_value = 70, longest_name = 40;

template <class T, class Line>
void write_list(std::ostream& out, const char* title, const std::vector<T>& items, Line line_of) {
  if (items.empty()) return;
  out << '\n' << title << '\n';
  for (std::size_t i = 0; i < std::min(items.size(), most_lines); ++i)
    write_wrapped(out, "  ", line_of(items[i]), 4);
  if (items.size() > most_lines) out << fmt::format("  and {} more\n", items.size() - most_lines);
}

// A long text, such as SQL, is shown from a little before its first difference.
std::string input_line(const InputChange& change) {
  std::size_t start = 0;
  if (change.from && change.to) {
    const auto same =
        static_cast<std::size_t>(std::ranges::mismatch(*change.from, *change.to).in1 - change.from->begin());
    if (same > longest_value / 2) start = change.from->find_last_of(" \n", same - longest_value / 4) + 1;
  }
  const auto shown = [&](const std::optional<std::string>& value) {
    return value ? (start > 0 ? "…" : "") + clipped(value->substr(start), longest_value) : "(not given)";
  };
  return fmt::format("{}: {} → {}{}", change.path, shown(change.from), shown(change.to),
                     change.is_from_files ? " (in the SQL)" : "");
}

std::string cause_texts(const std::vector<Cause>& causes, std::size_t most) {
  std::vector<std::string> texts;
  for (std::size_t i = 0; i < std::min(most, causes.size()); ++i) texts.push_back(causes[i].text);
  return join(texts, "; ");
}

Cells shift_cells(const Shift& shift) {
  const auto time = [](const std::optional<double>& seconds) {
    return seconds ? format_time({*seconds}) : "-";
  };
  const bool is_tie = shift.standing == Standing::tie && shift.change();
  const bool is_unclear = is_tie && std::abs(*shift.change()) > trials::tie_pct / 100;
  return {time(shift.before), time(shift.after),
          is_unclear ? change_text(shift) + " (tie)"
          : is_tie   ? "tie"
                     : change_text(shift)};
}

Cells effect_cells(const Effect& effect) {
  Cells cells{effect.statement.empty() ? "  " + clipped(effect.workload, longest_name)
                                       : "    " + clipped(effect.statement, longest_name)};
  for (const Shift& shift : {effect.mean_s, effect.p95_s})
    std::ranges::move(shift_cells(shift), std::back_inserter(cells));
  const double from = effect.failed.before.value_or(0), to = effect.failed.after.value_or(0);
  cells.push_back(from + to > 0 ? format_share(from) + " → " + format_share(to) : "");
  return cells;
}

bool has_moved(const Effect& effect) {
  return effect.mean_s.standing != Standing::tie || effect.p95_s.standing != Standing::tie ||
         effect.failed.standing != Standing::tie;
}

// Each workload, and under it the statements whose time changed most.
std::vector<const Effect*> shown_effects(const std::vector<Effect>& effects, std::size_t& left_out) {
  const auto is_workload = [](const Effect& effect) { return effect.statement.empty(); };
  const auto weight = [](const Effect* effect) {
    return effect->executions *
           std::abs(effect->mean_s.after.value_or(0) - effect->mean_s.before.value_or(0));
  };
  std::vector<const Effect*> shown;
  for (auto first = effects.begin(); first != effects.end();) {
    const auto end = std::find_if(first + 1, effects.end(), is_workload);
    std::vector<const Effect*> moved;
    for (auto each = first + 1; each != end && end - first > 2; ++each) {
      if (has_moved(*each)) moved.push_back(&*each);
    }
    left_out += moved.size() - std::min(moved.size(), most_statements);
    moved = foremost(moved, most_statements, weight);
    shown.push_back(&*first);
    shown.insert(shown.end(), moved.begin(), moved.end());
    first = end;
  }
  return shown;
}

void write_effects(std::ostream& out, const Difference& difference) {
  if (difference.effects.empty()) return;
  std::size_t left_out = 0;
  const std::vector<const Effect*> shown = shown_effects(difference.effects, left_out);
  std::vector<Cells> rows{{"Workloads", "mean was", "is", "change", "p95 was", "is", "change", "failed"}};
  for (const Effect* effect : shown) rows.push_back(effect_cells(*effect));
  const std::vector<std::string> lines = aligned(rows, "lrrrrrrl");
  out << '\n' << lines.front() << '\n';
  for (std::size_t i = 0; i < shown.size(); ++i) {
    out << lines[i + 1] << '\n';
    const bool has_details =
        shown[i]->statement.empty() && i + 1 < shown.size() && !shown[i + 1]->statement.empty();
    if (has_moved(*shown[i]) && !has_details && !shown[i]->causes.empty())
      write_wrapped(out, "      ", cause_texts(shown[i]->causes, most_causes_shown), 6);
  }
  if (left_out > 0) out << fmt::format("  and {} that changed\n", counted(left_out, "more statement"));
}

void write_plans(std::ostream& out, const Difference& difference) {
  std::vector<Effect> changed;
  std::ranges::copy_if(difference.effects, std::back_inserter(changed), [](const Effect& effect) {
    return !effect.statement.empty() && !effect.causes.empty();
  });
  write_list(out, "Plans", changed, [](const Effect& effect) {
    return effect.name() + ": " + cause_texts(effect.causes, most_causes_shown);
  });
}

void write_bill(std::ostream& out, const Difference& difference) {
  const Shift& bill = difference.cost_usd_per_month;
  out << "\nBill\n";
  write_wrapped(
      out, "  ",
      bill.standing == Standing::tie
          ? dollars_text(*bill.after) + " a month on both sides"
          : fmt::format("{} → {} a month ({}){}", dollars_text(*bill.before), dollars_text(*bill.after),
                        change_text(bill), because(difference.cost_causes, bill.standing, most_causes_shown)),
      4);
}

void write_contrast(std::ostream& out, const Contrast& contrast, const trials::Study& study) {
  const Difference& difference = contrast.difference;
  out << '\n';
  write_wrapped(out, "== ",
                fmt::format("From {} to {}", study.runs[contrast.baseline].variant.label,
                            study.runs[contrast.run].variant.label),
                3);
  write_list(out, "Regressions", contrast.regressions, [](const std::string& each) { return each; });
  write_list(out, "Input", difference.input, input_line);
  if (difference.input.empty())
    out << "\nInput\n  The keys and the designs are the same. Results do not hold the text of SQL files.\n";
  contrast.is_timed ? write_effects(out, difference) : write_plans(out, difference);
  write_list(out, "Tables", difference.tables, [](const TableEffect& table) {
    return table.table + ": " + cause_texts(table.causes, most_lines);
  });
  write_bill(out, difference);
  const auto finding_line = [](const FindingChange& each) { return each.code + " in " + each.object; };
  write_list(out, "Findings that went", difference.findings_gone, finding_line);
  write_list(out, "Findings that came", difference.findings_new,
             [&](const FindingChange& each) { return finding_line(each) + ": " + each.message; });
  const auto unmatched_line = [](const Unmatched& each) { return each.kind + " " + each.name; };
  write_list(out, "Only before", difference.only_before, unmatched_line);
  write_list(out, "Only after", difference.only_after, unmatched_line);
}

}  // namespace

void write_contrasts(std::ostream& out, const Comparison& comparison) {
  std::vector<const Contrast*> contrasts;
  contrasts.reserve(comparison.contrasts.size());
  for (const Contrast& contrast : comparison.contrasts) contrasts.push_back(&contrast);
  std::stable_partition(contrasts.begin(), contrasts.end(),
                        [](const Contrast* each) { return !each->regressions.empty(); });
  for (std::size_t i = 0; i < std::min(contrasts.size(), most_written_contrasts); ++i)
    write_contrast(out, *contrasts[i], comparison.study);
  if (contrasts.size() > most_written_contrasts) {
    out << fmt::format("\n--format json has {}.\n",
                       counted(contrasts.size() - most_written_contrasts, "more comparison"));
  }
}

}  // namespace poolsim::comparing
