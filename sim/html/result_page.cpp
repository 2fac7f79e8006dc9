#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "sim/html/sections.hpp"
#include "sim/report/foremost.hpp"
#include "sim/report/terminal.hpp"

namespace poolsim::html {
namespace {

std::size_t count_with(const Datum& list, const char* key, std::string_view text) {
  return static_cast<std::size_t>(
      std::ranges::count_if(list.items(), [&](const Datum& each) { return each[key].text() == text; }));
}

bool has_losses(const Datum& workload) {
  return workload["failed"].number() + workload["rejected"].number() > 0;
}

Tone tone_of_result(const Datum& result) {
  const Datum targets = result["targets"];
  if (count_with(targets, "met", "false") > 0 || result["pool"]["saturated"].flag() == true) return Tone::bad;
  if (count_with(targets, "met", "true") < targets.size() ||
      count_with(result["findings"], "severity", "critical") > 0)
    return Tone::doubt;
  if (std::ranges::any_of(result["workloads"].items(), has_losses)) return Tone::doubt;
  return targets.size() > 0 ? Tone::good : Tone::note;
}

std::vector<Tile> result_tiles(const Datum& result) {
  const Datum pool = result["pool"], targets = result["targets"], findings = result["findings"];
  std::vector<Tile> tiles{
      {"Service level", pool["level"].text(), counted(pool["nodes"].count(), "compute node")},
      {"Cost a month", money_text(pool["cost_usd_per_month"]),
       money_text(pool["storage_cost_usd_per_month"]) + " of it is storage"}};
  if (targets.size() > 0) {
    const std::size_t close = count_with(targets, "within_doubt", "true");
    tiles.push_back({"Targets met",
                     fmt::format("{} of {}", count_with(targets, "met", "true"), targets.size()),
                     close > 0 ? fmt::format("{} within the doubt", close) : ""});
  }
  if (pool["cpu_pct"].exists()) {
    tiles.push_back({"CPU busy", percent_text(pool["cpu_pct"]),
                     pool["peak_queued"].number() > 0
                         ? fmt::format("up to {} queued", pool["peak_queued"].text())
                         : "no request queued"});
  } else {
    tiles.push_back({"SQL understood", percent_text(result["read"]["coverage_pct"]),
                     fmt::format("{} skipped", result["skipped"].size())});
  }
  tiles.push_back({"Findings", std::to_string(findings.size()),
                   fmt::format("{} critical", count_with(findings, "severity", "critical"))});
  return tiles;
}

}  // namespace

Datatable::Field met_field(const Datum& met) {
  if (!met.flag()) return {"unknown", Tone::doubt};
  return met.flag() == true ? Datatable::Field("met", Tone::good) : Datatable::Field("missed", Tone::bad);
}

std::string name_of_result(const Datum& result) {
  const std::string name = (result["name"].exists() ? result : result["scenario"])["name"].text();
  return name.empty() ? "Dedicated SQL pool" : name;
}

Section targets_section(const Datum& result) {
  constexpr std::size_t most_targets = 100;
  const Datum targets = result["targets"];
  if (targets.size() == 0) return {};
  Datatable table{"Targets", "llp", {"Target", "Verdict", "Outcome"}};
  for (const Datum& target :
       foremost(targets.items(), most_targets, [](const Datum& each) { return each["met"].flag() != true; }))
    table.rows.push_back({target["target"].text(), met_field(target["met"]), target["in_words"].text()});
  table.note = shown_of(table.rows.size(), "first", targets.size(), "target");
  return {.id = "targets", .title = "Targets", .panels = {{.tables = {table}}}};
}

void add_result_sections(Page& page, const Datum& result) {
  for (const auto section_of :
       {targets_section, findings_section, cost_section, workloads_section, timeline_section, jobs_section,
        tables_section, plans_section, logs_section, usage_section})
    page.sections.push_back(section_of(result));
}

Page result_page(const Datum& result) {
  const Datum simulated = result["pool"]["simulated_s"];
  Page page{.command = simulated.exists() ? "run" : "check",
            .title = name_of_result(result),
            .subtitle = fmt::format(
                "Azure Synapse dedicated SQL pool, {}, seed {}",
                simulated.exists() ? "simulated for " + time_text(simulated) : "planned and not simulated",
                result["seed"].text()),
            .tone = tone_of_result(result),
            .verdict = result["verdict"].texts(),
            .tiles = result_tiles(result)};
  add_result_sections(page, result);
  return page;
}

}  // namespace poolsim::html
