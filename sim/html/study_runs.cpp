#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/html/sections.hpp"
#include "sim/html/study_sections.hpp"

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

Datatable::Row run_row(const std::string& title, const Datum& run,
                       const std::vector<std::string>& workloads) {
  const Datum summary = run["summary"], change = summary["time_s"]["change"];
  Datatable::Row row{title, state_field(run), money_text(summary["cost_usd_per_month"]["mean"]),
                     time_text(summary["time_s"]["mean"]),
                     change_field(change["pct"]["mean"], change["standing"])};
  for (const std::string& name : workloads)
    row.emplace_back(interval_text(summary["workloads"][name]["p95_s"]));
  if (loses_requests(run)) row.front().text += " (loses requests)";
  return row;
}

}  // namespace

bool loses_requests(const Datum& run) {
  return std::ranges::any_of(run["summary"]["workloads"].items(),
                             [](const Datum& workload) { return workload["lost_pct"]["mean"].number() > 0; });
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
  Datatable table{"Variants",
                  "llrrr" + std::string(workloads.size(), 'r'),
                  {"Variant", "Targets", "Cost a month", "Typical latency", "Against the baseline"}};
  for (const std::string& name : workloads) table.columns.push_back(name + " p95");
  Datatable undone{"Variants without a result", "lp", {"Without a result", "Why"}};
  std::vector<std::size_t> shown(runs.size());
  std::iota(shown.begin(), shown.end(), 0);
  shown = foremost(shown, most_runs_listed,
                   [&](std::size_t r) { return run_title(study, runs[r], r) != runs[r]["label"].text(); });
  std::ranges::sort(shown);
  for (const std::size_t r : shown) {
    table.rows.push_back(run_row(run_title(study, runs[r], r), runs[r], workloads));
    if (runs[r]["error"].exists()) undone.rows.push_back({runs[r]["label"].text(), runs[r]["error"].text()});
  }
  table.drop_empty_columns();
  table.note = shown_of(shown.size(), "first", runs.size(), "variant");
  return {.id = "variants",
          .title = "Variants",
          .intro =
              "Typical latency is the geometric mean of the workloads' mean latencies. Times cover only the "
              "requests that completed. ± is the 95 % interval over replications; the model's own error is "
              "wider.",
          .panels = {{.tables = {table, undone}}}};
}

}  // namespace poolsim::html
