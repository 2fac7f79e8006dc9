#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/html/sections.hpp"
#include "sim/html/study_sections.hpp"
#include "sim/report/foremost.hpp"
#include "sim/report/terminal.hpp"
#include "sim/result/wording.hpp"

namespace poolsim::html {
namespace {

constexpr std::size_t most_plotted = 1000, most_tradeoffs = 4, most_variant_bars = 24;

struct Plotted {
  Datum run, time;  // `time` has a mean and its interval
  double cost = 0;
  bool is_best = false;

  double seconds() const { return time["mean"].number(); }
};

// The chosen run first, which gives its label the first claim on room.
std::vector<Plotted> plotted_runs(const Datum& study, const std::function<Datum(const Datum&)>& time_in) {
  std::vector<Plotted> all;
  const std::vector<Datum> runs = study["runs"].items();
  for (std::size_t r = 0; r < runs.size(); ++r) {
    const Datum summary = runs[r]["summary"];
    const Plotted one{runs[r], time_in(runs[r]), summary["cost_usd_per_month"]["mean"].number(),
                      study["best"].figure() == static_cast<double>(r)};
    if (one.seconds() > 0 && one.cost > 0) all.push_back(one);
  }
  return foremost(all, most_plotted, &Plotted::is_best);
}

// Of a label such as level=DW200c, only the values.
std::string short_label(const Datum& run) {
  const std::string values = join(run["settings"].texts(), ", ");
  const std::string label = run["label"].text();
  return clipped(values.empty() || label.find('=') == std::string::npos ? label : values, 32);
}

// A line through the levels of each combination of the other settings.
void join_levels(Chart& chart, std::vector<Plotted> runs) {
  std::ranges::stable_sort(runs, {}, &Plotted::cost);
  std::map<std::vector<std::string>, const Plotted*> cheaper;
  for (const Plotted& each : runs) {
    if (!each.run["settings"]["pool.level"].exists()) continue;
    std::vector<std::string> others;
    for (const Datum& setting : each.run["settings"].items()) {
      if (setting.key() != "pool.level") others.push_back(setting.key() + "=" + setting.text());
    }
    if (const Plotted* last = std::exchange(cheaper[others], &each))
      chart.lines.push_back({last->cost, each.cost, last->seconds(), each.seconds()});
  }
}

Chart tradeoff_chart(const std::string& what, const std::vector<Plotted>& runs,
                     std::optional<double> target) {
  if (runs.empty()) return {};
  const auto [cheapest, dearest] = std::ranges::minmax(runs, {}, &Plotted::cost);
  const auto [fastest, slowest] = std::ranges::minmax(runs, {}, &Plotted::seconds);
  Chart chart{
      .title = "Cost against " + what,
      .description = fmt::format("From {} at {} a month to {} at {}. Lower and further left is better.",
                                 format_time({slowest.seconds()}), dollars_text(slowest.cost),
                                 format_time({fastest.seconds()}), dollars_text(fastest.cost)),
      .x = log_axis("Cost a month (log scale)", cheapest.cost, dearest.cost, dollars_text),
      .y =
          log_time_axis("Time (log scale)", {std::min(fastest.seconds(), target.value_or(fastest.seconds()))},
                        {std::max(slowest.seconds(), target.value_or(0))}),
      .height = 260,
      .legend = {{"chosen", paint::gold, shape::diamond},
                 {"meets the targets", paint::dark, shape::circle},
                 {"may miss one, or leaves work undone", paint::red, shape::cross},
                 {"variant", paint::pale, shape::circle}}};
  for (const Plotted& each : runs) {
    const bool has_targets = each.run["summary"]["targets"].size() > 0;
    const bool meets = has_targets && each.run["meets_targets"].flag() == true;
    const bool misses =
        each.run["meets_targets"].flag() == false || (!meets && !shortfall_text(each.run).empty());
    const Chart::Key& key = chart.legend[each.is_best ? 0 : meets ? 1 : misses ? 2 : 3];
    chart.points.push_back({each.cost, each.seconds(), key.paint, key.shape, short_label(each.run),
                            fmt::format("{}: {}, {} a month", each.run["label"].text(),
                                        format_time({each.seconds()}), dollars_text(each.cost))});
  }
  join_levels(chart, runs);
  if (target) {
    chart.lines.push_back({chart.x.from, chart.x.to, *target, *target, true});
    chart.labels.push_back({chart.x.to, *target, "target " + format_time({*target}), true});
  }
  return chart;
}

// For variants that cost the same.
Chart ranking_chart(const std::string& what, std::vector<Plotted> runs) {
  if (runs.empty()) return {};
  const std::size_t all = runs.size();
  runs = foremost(runs, most_variant_bars, [](const Plotted& each) { return -each.seconds(); });
  Chart chart{.title = "Variants by " + what,
              .description = shown_of(runs.size(), "fastest", all, "variant"),
              .x = time_axis("", {runs.back().seconds()})};
  for (const Plotted& each : runs) {
    const std::string shortfall = shortfall_text(each.run);
    chart.add_row(fmt::format("{}: {}{}{}", short_label(each.run), format_time({each.seconds()}),
                              each.is_best ? ", chosen" : "", shortfall.empty() ? "" : ", " + shortfall));
    chart.add_bar(0, each.seconds(), each.is_best ? paint::dark : paint::medium, each.run["label"].text());
  }
  return chart;
}

// Only if it is the same in every run.
std::optional<double> p95_target(const std::vector<Plotted>& runs, const std::string& workload) {
  const auto limit_in = [&](const Plotted& each) -> std::optional<double> {
    for (const Datum& target : each.run["summary"]["targets"].items()) {
      if (target["target"].text().starts_with(workload + " p95 ")) return target["limit"].figure();
    }
    return std::nullopt;
  };
  const std::optional<double> limit = runs.empty() ? std::nullopt : limit_in(runs.front());
  return limit > 0 && std::ranges::all_of(runs, [&](const Plotted& each) { return limit_in(each) == limit; })
             ? limit
             : std::nullopt;
}

}  // namespace

Section tradeoffs_section(const Datum& study) {
  const Yardstick yardstick = yardstick_of(study);
  const std::vector<Plotted> overall = plotted_runs(study, yardstick.of);
  if (overall.empty()) return {};
  const auto [cheapest, dearest] = std::ranges::minmax(overall, {}, &Plotted::cost);
  const bool costs_differ = dearest.cost > 1.02 * cheapest.cost;
  Panel panel{.is_tiled = true};
  for (const std::string& name : telling_workloads(study, most_tradeoffs - 1)) {
    const auto runs =
        plotted_runs(study, [&](const Datum& run) { return run["summary"]["workloads"][name]["p95_s"]; });
    const std::string what = "p95 of " + name;
    panel.charts.push_back(costs_differ ? tradeoff_chart(what, runs, p95_target(runs, name))
                                        : ranking_chart(what, runs));
  }
  panel.charts.push_back(tradeoff_chart(yardstick.name, overall, std::nullopt));
  return {.id = "tradeoffs",
          .title = "Cost against latency",
          .intro = fmt::format("{}Points are means over replications; to meet a target, a variant needs room "
                               "for their scatter too. The table of variants has the figures.",
                               costs_differ ? "" : "All variants cost about the same. "),
          .panels = {panel}};
}

}  // namespace poolsim::html
