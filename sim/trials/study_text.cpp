#include <algorithm>
#include <limits>
#include <ostream>
#include <set>
#include <span>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/result/wording.hpp"
#include "sim/trials/study_parts.hpp"
#include "sim/trials/text_rows.hpp"
#include "sim/trials/wording.hpp"

namespace poolsim::trials {
namespace {

constexpr std::size_t most_listed_runs = 100, most_detailed_runs = 24, most_details = 6;

struct RunColumn {
  std::string heading;
  std::function<std::string(const Trial&, std::size_t)> cell;
  char alignment = 'r';
};

// A column that is empty in every row is left out.
void write_run_table(std::ostream& out, const Study& study, const std::vector<std::size_t>& shown,
                     const std::vector<RunColumn>& own) {
  const Naming naming = naming_of(study);
  std::vector<RunColumn> columns{
      {"#", [&](const Trial&, std::size_t i) { return std::to_string(number_of(study, i)); }}};
  for (std::size_t c = 0; c < naming.headings.size(); ++c)
    columns.push_back(
        {naming.headings[c], [&, c](const Trial&, std::size_t i) { return naming.runs[i][c]; }, 'l'});
  columns.insert(columns.end(), own.begin(), own.end());
  std::vector<Cells> rows(shown.size() + 1);
  std::string alignments;
  for (const RunColumn& column : columns) {
    Cells cells(shown.size());
    std::ranges::transform(shown, cells.begin(),
                           [&](std::size_t i) { return column.cell(study.runs[i], i); });
    if (std::ranges::all_of(cells, [](const std::string& cell) { return cell.empty(); })) continue;
    alignments += column.alignment;
    rows.front().push_back(column.heading);
    for (std::size_t r = 0; r < cells.size(); ++r) rows[r + 1].push_back(cells[r]);
  }
  for (const std::string& line : aligned(rows, alignments)) out << "  " << line << '\n';
}

std::string targets_cell(const Trial& run, std::size_t /*index*/) {
  const std::vector<TargetSummary> targets = summarise_targets(run);
  if (targets.empty()) return "";
  const auto missed = std::ranges::count(targets, std::optional(false), &TargetSummary::met);
  if (missed > 0) return targets.size() == 1 ? "missed" : fmt::format("{} missed", missed);
  return meets_targets(run) ? "met" : "not judged";
}

std::string note_on(const Study& study, std::size_t index) {
  const Trial& run = study.runs[index];
  std::vector<std::string> notes;
  if (study.best == index) notes.emplace_back("BEST");
  if (study.baseline == index) notes.emplace_back("baseline");
  if (!run.is_done()) notes.push_back(state_name(run.state));
  const double lost = mean_or(series_of(run, &Figures::lost_pct), 0);
  if (lost > 0) notes.push_back(pct_text(lost) + " lost");
  const double left = mean_or(series_of(run, &Figures::unfinished_pct), 0);
  if (left > tie_pct) notes.push_back(pct_text(left) + " unfinished");
  return join(notes, ", ");
}

// Those of any run, in the order of first sight.
std::vector<Subject> subjects_of(const Study& study, const std::vector<std::size_t>& shown,
                                 bool of_statements) {
  std::vector<Subject> subjects;
  std::set<std::pair<std::string, std::string>> seen;
  const auto add = [&](const std::string& workload, const std::string& statement) {
    if (seen.emplace(workload, statement).second) subjects.push_back({workload, statement});
  };
  for (const std::size_t i : shown) {
    if (study.runs[i].samples.empty()) continue;
    for (const Served& workload : study.runs[i].samples.front().workloads) {
      if (!of_statements) add(workload.name, "");
      if (!of_statements || workload.statements.size() < 2) continue;
      for (const Served& statement : workload.statements) add(workload.name, statement.name);
    }
  }
  return subjects;
}

void write_overview(std::ostream& out, const Study& study) {
  const std::vector<std::size_t> shown = runs_to_show(study, most_listed_runs);
  const std::vector<Subject> workloads = subjects_of(study, shown, false);
  const auto change = [&](std::size_t i) {
    const Trial* baseline = baseline_for(study, i);
    return baseline != nullptr ? time_change(study.runs[i], *baseline) : std::nullopt;
  };
  const auto p95 = [&](const Trial& run, std::size_t) {
    if (workloads.size() != 1 || !run.is_done()) return std::string();
    const Servings servings = servings_of(run, workloads.front());
    const bool has_many = servings.front() != nullptr && servings.front()->completed > 1;
    return has_many ? mean_time_text(series_of(servings, &Served::p95_s)) : "";
  };
  out << '\n';
  write_run_table(
      out, study, shown,
      {{"a month",
        [](const Trial& run, std::size_t) {
          const auto cost = estimate_of(cost_series(run));
          return cost ? dollars_text(cost->mean) : "-";
        }},
       {"time", [](const Trial& run, std::size_t) { return mean_time_text(time_series(run)); }},
       {"p95", p95},
       {"change", [&](const Trial&, std::size_t i) { return change(i) ? change_text(*change(i)) : ""; }},
       {"", [&](const Trial&, std::size_t i) { return change(i) ? to_string(change(i)->standing) : ""; },
        'l'},
       {"targets", targets_cell, 'l'},
       {"", [&](const Trial&, std::size_t i) { return note_on(study, i); }, 'l'}});
  if (shown.size() < study.runs.size())
    out << fmt::format("  and {} more variants\n", study.runs.size() - shown.size());
  if (workloads.empty()) return;
  write_wrapped(
      out, "  ",
      fmt::format(
          "Time is {}.{}",
          workloads.size() == 1 ? "the mean latency of " + workloads.front().workload
                                : "the geometric mean of the workloads' means",
          study.baseline && study.runs.size() > 1 ? " Change is from the baseline, ± a 95 % interval." : ""),
      2);
}

// The few whose mean time ranges most widely over the runs, in their own order.
std::vector<Subject> most_changed(const Study& study, const std::vector<std::size_t>& shown,
                                  const std::vector<Subject>& subjects, std::size_t most) {
  std::vector<std::pair<double, std::size_t>> ranked;
  for (std::size_t s = 0; s < subjects.size(); ++s) {
    double least = std::numeric_limits<double>::infinity(), greatest = 0;
    for (const std::size_t i : shown) {
      const auto time = estimate_of(series_of(study.runs[i], subjects[s], &Served::mean_s));
      least = time ? std::min(least, time->mean) : least;
      greatest = time ? std::max(greatest, time->mean) : greatest;
    }
    ranked.emplace_back(greatest > 0 ? least / greatest : 1, s);
  }
  std::ranges::sort(ranked);
  ranked.resize(std::min(ranked.size(), most));
  std::ranges::sort(ranked, {}, &std::pair<double, std::size_t>::second);
  std::vector<Subject> kept(ranked.size());
  std::ranges::transform(ranked, kept.begin(), [&](const auto& one) { return subjects[one.second]; });
  return kept;
}

void write_times(std::ostream& out, const Study& study, const std::vector<std::size_t>& shown,
                 bool of_statements) {
  constexpr std::size_t longest_heading = 18;
  const std::vector<Subject> all = subjects_of(study, shown, of_statements);
  if (all.size() < 2) return;
  std::vector<RunColumn> columns;
  for (const Subject& subject : most_changed(study, shown, all, most_details)) {
    columns.push_back({clipped(of_statements ? subject.statement : subject.workload, longest_heading),
                       [subject](const Trial& run, std::size_t) {
                         const double lost = mean_or(lost_series(run, subject), 0);
                         return mean_time_text(series_of(run, subject, &Served::mean_s)) +
                                (lost > 0 ? fmt::format(" ({} lost)", pct_text(lost)) : "");
                       }});
  }
  out << fmt::format("\nMean latency of {}\n",
                     columns.size() == all.size()
                         ? (of_statements ? "each statement" : "each workload")
                         : fmt::format("the {} of {} {} that change most", columns.size(), all.size(),
                                       of_statements ? "statements" : "workloads"));
  write_run_table(out, study, shown, columns);
}

void write_targets(std::ostream& out, const Study& study, const std::vector<std::size_t>& shown) {
  constexpr std::size_t side_by_side = 3;
  std::vector<RunColumn> columns;
  std::set<std::string> seen;
  for (const std::size_t i : shown) {
    for (const TargetSummary& target : summarise_targets(study.runs[i])) {
      if (seen.size() == most_details || !seen.insert(target.target).second) continue;
      columns.push_back({clipped(target.target, longest_cell),
                         [text = target.target](const Trial& run, std::size_t) {
                           const std::vector<TargetSummary> own = summarise_targets(run);
                           const auto found = std::ranges::find(own, text, &TargetSummary::target);
                           return found == own.end() ? "-" : outcome_text(*found, run.samples.size());
                         },
                         'l'});
    }
  }
  for (std::size_t first = 0; first < columns.size(); first += side_by_side) {
    out << (first == 0 ? "\nTargets\n" : "\n");
    const auto part = std::span(columns).subspan(first, std::min(side_by_side, columns.size() - first));
    write_run_table(out, study, shown, {part.begin(), part.end()});
  }
}

void write_runs(std::ostream& out, const Study& study) {
  write_overview(out, study);
  const std::vector<std::size_t> shown = runs_to_show(study, most_detailed_runs);
  if (shown.size() < study.runs.size()) {
    out << fmt::format("\nThe details below are of the variants nearest to number {}.\n",
                       number_of(study, study.best.value_or(study.baseline.value_or(0))));
  }
  write_targets(out, study, shown);
  write_times(out, study, shown, false);
  write_times(out, study, shown, true);
  write_differing_tables(out, study);
}

}  // namespace

void write_study_text(std::ostream& out, const Study& study, const Additions& additions) {
  std::size_t replications = 0;
  for (const Trial& run : study.runs) replications = std::max(replications, run.samples.size());
  write_wrapped(out, "",
                fmt::format("{}: {}, {}", study.name, counted(study.runs.size(), "variant"),
                            counted(replications, "replication")),
                2);
  out << '\n';
  for (const std::string& sentence : study.verdict) write_wrapped(out, "", sentence, 2);
  if (additions.shows_runs && !study.runs.empty()) write_runs(out, study);
  if (additions.sections) additions.sections(out);
  out << fmt::format(
      "\n{}, {} skipped; --format json or --out DIR has them, and every figure of every variant.\n"
      "Times are estimates. Intervals cover the luck of arrivals and of the hash, not the model's own "
      "error.\n",
      counted(assumptions_of(study).size(), "assumption"), skipped_of(study).size());
}

}  // namespace poolsim::trials
