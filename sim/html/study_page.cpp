#include <algorithm>

#include <fmt/core.h>

#include "sim/html/sections.hpp"
#include "sim/html/study_sections.hpp"
#include "sim/report/terminal.hpp"

namespace poolsim::html {
namespace {

Tone tone_of_study(const Datum& study) {
  const Datum best = study["runs"].item(study["best"]);
  const auto has_regressions = [](const Datum& difference) { return difference["regressions"].size() > 0; };
  const auto misses = [](const Datum& run) { return run["meets_targets"].flag() == false; };
  if (std::ranges::any_of(study["differences"].items(), has_regressions) ||
      std::ranges::all_of(study["runs"].items(), misses))
    return Tone::bad;
  return best["summary"]["targets"].size() > 0 && best["meets_targets"].flag() == true ? Tone::good
                                                                                       : Tone::note;
}

// The best; or, in a comparison, the first that is set against the baseline.
Datum featured_run(const Datum& study) {
  const std::vector<Datum> differences = study["differences"].items();
  return study["runs"].item(study["best"].exists() || differences.empty() ? study["best"]
                                                                          : differences.front()["run"]);
}

std::string against_baseline(const Datum& figure) {
  const Datum change = figure["change"];
  if (!change["pct"].exists()) return "";
  return change["standing"].text() == "tie"
             ? "ties with the baseline"
             : fmt::format("{:+.0f} % from the baseline", change["pct"]["mean"].number());
}

std::vector<Tile> study_tiles(const Datum& study) {
  const std::vector<Datum> runs = study["runs"].items();
  const Datum featured = featured_run(study), summary = featured["summary"];
  std::vector<Tile> tiles;
  if (study["changes"].exists()) {
    tiles = advice_tiles(study);
  } else if (featured.exists()) {
    tiles = {{study["best"].exists() ? "Chosen" : "Compared", featured["label"].text(), ""},
             {"Its cost a month", money_text(summary["cost_usd_per_month"]["mean"]),
              against_baseline(summary["cost_usd_per_month"])}};
    if (summary["time_s"].exists())
      tiles.push_back(
          {"Its typical latency", time_text(summary["time_s"]["mean"]), against_baseline(summary["time_s"])});
  }
  const auto undone =
      std::ranges::count_if(runs, [](const Datum& run) { return run["state"].text() != "done"; });
  tiles.push_back({"Variants", std::to_string(runs.size()),
                   undone > 0 ? fmt::format("{} crashed or refused", undone) : ""});
  if (detailed_run(study)["summary"]["targets"].size() > 0) {
    const auto meeting =
        std::ranges::count_if(runs, [](const Datum& run) { return run["meets_targets"].flag() == true; });
    tiles.push_back({"Meet every target", fmt::format("{} of {}", meeting, runs.size()), ""});
  }
  return tiles;
}

}  // namespace

Datum detailed_run(const Datum& study) {
  std::vector<Datum> runs = study["runs"].items();
  runs.insert(runs.begin(), {featured_run(study), study["runs"].item(study["baseline"])});
  const auto found = std::ranges::find_if(runs, [](const Datum& run) { return run["result"].exists(); });
  return found == runs.end() ? Datum() : *found;
}

Page study_page(const Datum& study) {
  const Datum run = detailed_run(study), result = run["result"];
  Page page{.command = study["command"].text(),
            .title = study["name"].text().empty() ? name_of_result(result) : study["name"].text(),
            .subtitle = fmt::format("Azure Synapse dedicated SQL pool, {} side by side",
                                    counted(study["runs"].size(), "variant")),
            .tone = tone_of_study(study),
            .verdict = study["verdict"].texts(),
            .tiles = study_tiles(study),
            .sections = {sizing_section(study), changes_section(study), differences_section(study),
                         tradeoffs_section(study), runs_section(study)}};
  if (!result.exists()) return page;
  page.sections.push_back(
      {.id = "detail",
       .title = "In detail: " + clipped(run["label"].text(), 80),
       .intro = fmt::format("The rest of this page is one simulation of that variant, with seed {}.",
                            result["seed"].text()),
       .panels = {{.notes = result["verdict"].texts()}}});
  add_result_sections(page, result);
  return page;
}

}  // namespace poolsim::html
