#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/html/sections.hpp"
#include "sim/html/study_sections.hpp"
#include "sim/report/foremost.hpp"

namespace poolsim::html {
namespace {

constexpr std::size_t most_runs_listed = 300, most_workload_columns = 3;

std::string run_title(const Datum& study, const Datum& run, std::size_t index) {
  std::string title = run["label"].text();
  if (study["best"].figure() == static_cast<double>(index)) title += " (chosen)";
  if (study["baseline"].figure() == static_cast<double>(index)) title += " (baseline)";
  return title;
}

Datatable::Field state_field(const Datum& run) {
  if (run["state"].text() != "done") return {run["state"].text(), Tone::bad};
  const std::vector<Datum> targets = run["summary"]["targets"].items();
  if (targets.empty()) return dash;
  const auto always_met = [&](const Datum& target) {
    return target["met_in"].number() >= run["replications"].number();
  };
  if (run["meets_targets"].flag() == false && std::ranges::all_of(targets, always_met))
    return {"too close to call", Tone::doubt};
  return met_field(run["meets_targets"]);
}

std::string interval_text(const Datum& figure) {
  const double half = figure["high"].number() - figure["mean"].number();
  return time_text(figure["mean"]) + (half >= 0.0005 ? " ± " + format_time({half}) : "");
}

Datatable::Row run_row(const std::string& title, const Datum& run, const Datum& time,
                       const std::vector<std::string>& workloads) {
  const Datum summary = run["summary"], change = time["change"];
  Datatable::Row row{title, state_field(run), money_text(summary["cost_usd_per_month"]["mean"]),
                     time["mean"].number() > 0 ? time_text(time["mean"]) : dash,
                     change_field(change["pct"]["mean"], change["standing"])};
  for (const std::string& name : workloads)
    row.emplace_back(interval_text(summary["workloads"][name]["p95_s"]));
  if (const std::string shortfall = shortfall_text(run); !shortfall.empty())
    row.front().text += ", " + shortfall;
  return row;
}

}  // namespace

std::string shortfall_text(const Datum& run) {
  std::vector<std::string> parts;
  const auto add = [&](const std::string& word, double negligible_pct) {
    double most = 0;
    for (const Datum& workload : run["summary"]["workloads"].items())
      most = std::max(most, workload[word + "_pct"]["mean"].number());
    if (most > negligible_pct) parts.push_back(fmt::format("{} {}", format_share(most / 100), word));
  };
  add("lost", 0);
  add("unfinished", 2);  // a few are under way whenever a run ends
  return join(parts, ", ");
}

Yardstick yardstick_of(const Datum& study) {
  if (study["total_time"].exists()) {
    return {"total time", "Total time",
            "the sum of every statement's mean latency times its executions as given",
            [](const Datum& run) { return run["total_time_s"]; }};
  }
  return {"typical latency", "Typical latency", "the geometric mean of the workloads' mean latencies",
          [](const Datum& run) { return run["summary"]["time_s"]; }};
}

Datatable::Field change_field(const Datum& pct, const Datum& standing) {
  const std::string word = standing.text();
  std::string text = word;
  if (std::abs(pct.number()) >= 0.05)
    text = fmt::format("{:+.{}f} %, {}", pct.number(), std::abs(pct.number()) < 10 ? 1 : 0, word);
  return {text, word == "better" ? Tone::good : word == "worse" ? Tone::bad : Tone::none};
}

std::vector<std::string> telling_workloads(const Datum& study, std::size_t most) {
  const Datum summary = detailed_run(study)["summary"];
  const std::vector<Datum> targets = summary["targets"].items();
  std::vector<std::string> names;
  for (const Datum& workload : foremost(summary["workloads"].items(), most, [&](const Datum& each) {
         const auto is_its = [&](const Datum& target) {
           return target["target"].text().starts_with(each.key() + " ");
         };
         return std::pair(std::ranges::any_of(targets, is_its), each["completed"]["mean"].number());
       })) {
    if (workload["p95_s"].exists() || workload["lost_pct"].exists()) names.push_back(workload.key());
  }
  return names;
}

Section runs_section(const Datum& study) {
  const std::vector<Datum> runs = study["runs"].items();
  const std::vector<std::string> workloads = telling_workloads(study, most_workload_columns);
  const Yardstick yardstick = yardstick_of(study);
  Datatable table{"Variants",
                  "llrrr" + std::string(workloads.size(), 'r'),
                  {"Variant", "Targets", "Cost a month", yardstick.title, "Against the baseline"}};
  for (const std::string& name : workloads) table.columns.push_back(name + " p95");
  Datatable undone{"Variants without a result", "lp", {"Without a result", "Why"}};
  std::vector<std::size_t> shown(runs.size());
  std::iota(shown.begin(), shown.end(), 0);
  shown = foremost(shown, most_runs_listed,
                   [&](std::size_t r) { return run_title(study, runs[r], r) != runs[r]["label"].text(); });
  std::ranges::sort(shown);
  for (const std::size_t r : shown) {
    table.rows.push_back(run_row(run_title(study, runs[r], r), runs[r], yardstick.of(runs[r]), workloads));
    if (runs[r]["error"].exists()) undone.rows.push_back({runs[r]["label"].text(), runs[r]["error"].text()});
  }
  table.drop_empty_columns();
  table.note = shown_of(shown.size(), "first", runs.size(), "variant");
  return {.id = "variants",
          .title = "Variants",
          .intro = fmt::format("{} is {}. Latencies cover only the requests that completed. ± is the 95 % "
                               "interval over replications; the model's own error is wider.",
                               yardstick.title, yardstick.meaning),
          .panels = {{.tables = {table, undone}}}};
}

}  // namespace poolsim::html
