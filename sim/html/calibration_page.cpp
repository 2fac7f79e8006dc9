#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "sim/html/sections.hpp"
#include "sim/report/foremost.hpp"

namespace poolsim::html {
namespace {

constexpr std::size_t most_timings = 200;

double misfit_of(const Datum& timing) {
  return std::abs(std::log(timing["after_s"].number() / timing["observed_s"].number()));
}

Chart fit_chart(const std::vector<Datum>& timings) {
  Chart chart{
      .title = "Predicted against observed",
      .description = "A perfect prediction lies on the line. The table below has the figures.",
      .height = 320,
      .legend = {{"after the fit", paint::dark, shape::circle}, {"before", paint::white, shape::cross}}};
  std::vector<double> times;
  for (const bool is_after : {true, false}) {
    for (const Datum& timing : timings) {
      const Datum observed = timing["observed_s"], predicted = timing[is_after ? "after_s" : "before_s"];
      if (observed.number() <= 0 || predicted.number() <= 0) continue;
      const Chart::Key& key = chart.legend[is_after ? 0 : 1];
      const std::string name = timing["name"].text();
      chart.points.push_back(
          {observed.number(), predicted.number(), key.paint, key.shape, is_after ? name : "",
           fmt::format("{}: observed {}, predicted {}", name, time_text(observed), time_text(predicted))});
      times.insert(times.end(), {observed.number(), predicted.number()});
    }
  }
  if (times.empty()) return {};
  const auto [shortest, longest] = std::ranges::minmax(times);
  chart.x = log_time_axis("Observed (log scale)", {shortest}, {longest});
  chart.y = log_time_axis("Predicted (log scale)", {shortest}, {longest});
  chart.lines.push_back({chart.x.from, chart.x.to, chart.y.from, chart.y.to});
  return chart;
}

Section timings_section(const Datum& all) {
  const std::vector<Datum> timings = foremost(all.items(), most_timings, misfit_of);
  Datatable table{
      "Timings", "lrrrrr", {"Statement", "Timings", "Observed", "Before", "After", "Leave-one-out"}};
  for (const Datum& timing : timings) {
    table.rows.push_back({timing["name"].text(), timing["repeats"].text(), time_text(timing["observed_s"]),
                          time_text(timing["before_s"]), time_text(timing["after_s"]),
                          time_text(timing["leave_one_out_s"])});
  }
  table.note = shown_of(timings.size(), "worst fitted", all.size(), "statement");
  return {.id = "timings",
          .title = "Timings",
          .intro =
              "An error is the larger of predicted / observed and its inverse. Leave-one-out predicts each "
              "statement from the others alone. The worst fitted come first.",
          .panels = {{.charts = {fit_chart(timings)}, .tables = {table}}}};
}

Section moved_section(const Datum& moved) {
  Datatable table{"What the fit moved", "lr", {"Work", "Change"}};
  for (const Datum& move : moved.items()) {
    const double slower = move.number();
    table.rows.push_back({move.key(), fmt::format("{:.2f} times {}", std::max(slower, 1 / slower),
                                                  slower > 1 ? "slower" : "faster")});
  }
  return {.id = "moved",
          .title = "The profile",
          .intro = moved.size() == 0 ? "Nothing moved: no change explains the timings clearly better."
                                     : "Factors multiply.",
          .panels = {{.code = "poolsim run SCENARIO --set pool.profile=profile.yaml", .tables = {table}}}};
}

}  // namespace

Page calibration_page(const Datum& calibration) {
  const Datum errors = calibration["errors"];
  const auto tile = [&](const char* label, const char* stage) -> Tile {
    return {label, "×" + ratio_text(errors[stage]["median"]),
            "90th percentile ×" + ratio_text(errors[stage]["p90"])};
  };
  Page page{.command = "calibrate",
            .title = "A profile fitted to your timings",
            .subtitle = fmt::format("From {} statements", calibration["timings"].size()),
            .verdict = calibration["remarks"].texts(),
            .tiles = {tile("Median error before", "before"), tile("After the fit", "after"),
                      tile("Leave-one-out", "leave_one_out")},
            .sections = {timings_section(calibration["timings"]), moved_section(calibration["moved"])},
            .has_estimates = false};
  page.verdict.insert(page.verdict.begin(), fmt::format("Expect a statement that was not timed to be off by "
                                                        "a factor of about {}; without the fit it was {}.",
                                                        ratio_text(errors["leave_one_out"]["median"]),
                                                        ratio_text(errors["before"]["median"])));
  return page;
}

}  // namespace poolsim::html
