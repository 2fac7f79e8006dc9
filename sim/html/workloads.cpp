#include <algorithm>
#include <array>
#include <functional>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/html/sections.hpp"
#include "sim/report/foremost.hpp"
#include "sim/report/terminal.hpp"

namespace poolsim::html {
namespace {

constexpr std::size_t most_workloads = 100, most_histograms = 8, most_splits = 12;

struct SplitKey {
  const char *key, *words, *paint;
};
constexpr std::array split_keys{SplitKey{"shrinks", "shrinks with more DWU", paint::dark},
                                SplitKey{"stays", "stays at any level", paint::pale},
                                SplitKey{"waits", "waits in the queue or for locks", paint::hatched},
                                SplitKey{"stated", "stated by the scenario", paint::dotted}};

double completed_by(const Datum& workload) {
  return workload["completed"].number();
}

// A job that ran a few times, or always takes as long, has no distribution to speak of.
bool has_shape(const Datum& workload) {
  return completed_by(workload) >= 20 && workload["latency_histogram"]["counts"].size() >= 4;
}

Datatable::Field lost_field(const Datum& workload) {
  std::vector<std::string> losses;
  for (const char* key : {"failed", "rejected", "unfinished"}) {
    if (workload[key].number() > 0) losses.push_back(count_text(workload[key]) + " " + key);
  }
  if (losses.empty()) return "0";
  return {join(losses, ", "),
          workload["failed"].number() + workload["rejected"].number() > 0 ? Tone::bad : Tone::note};
}

Datatable workloads_table(const Datum& workloads) {
  Datatable table{
      "Workloads",
      "llrrrrrrr",
      {"Workload", "Class or group", "Done", "Not done", "p50", "p95", "p95 range", "Max", "p95 queued"}};
  for (const Datum& each : foremost(workloads.items(), most_workloads, completed_by)) {
    const Datum latency = each["latency_s"];
    table.rows.push_back({each.key(), each["group"].text(), count_text(each["completed"]), lost_field(each),
                          time_text(latency["p50"]), time_text(latency["p95"]),
                          time_range_text(each["latency_range_s"]["p95"]), time_text(latency["max"]),
                          time_text(each["queue_wait_s"]["p95"])});
  }
  table.note = shown_of(table.rows.size(), "busiest", workloads.size(), "workload");
  return table;
}

Chart latency_chart(const Datum& workload) {
  const std::vector<Datum> edges = workload["latency_histogram"]["edges_s"].items(),
                           counts = workload["latency_histogram"]["counts"].items();
  if (counts.empty() || edges.size() != counts.size() + 1) return {};
  const Datum latency = workload["latency_s"];
  Chart chart{.title = "Latency of " + workload.key(),
              .description = fmt::format("{} completed: half within {}, 95 % within {}, the slowest in {}.",
                                         count_text(workload["completed"]), time_text(latency["p50"]),
                                         time_text(latency["p95"]), time_text(latency["max"])),
              .x = log_time_axis("Latency (log scale)", {edges.front().number()}, {edges.back().number()}),
              .y = count_axis("Completed", 1.15 * std::ranges::max(counts, {}, &Datum::number).number(),
                              format_count),
              .data = {"Latencies of " + workload.key(), "rrr", {"Over", "Up to", "Completed"}}};
  for (std::size_t i = 0; i < counts.size(); ++i) {
    if (counts[i].number() == 0) continue;
    const std::string from = time_text(edges[i]), to = time_text(edges[i + 1]);
    chart.boxes.push_back({edges[i].number(), edges[i + 1].number(), 0, counts[i].number(), paint::medium,
                           fmt::format("{} to {}: {}", from, to, counts[i].text())});
    chart.data.rows.push_back({from, to, counts[i].text()});
  }
  const double p95 = std::max(latency["p95"].number(), chart.x.from);
  chart.lines.push_back({p95, p95, 0, chart.y.to, true});
  chart.labels.push_back({p95, 0.88 * chart.y.to, "p95", p95 * p95 > chart.x.from * chart.x.to});
  return chart;
}

Chart splits_chart(const std::vector<Datum>& workloads) {
  Chart chart{
      .title = "What a higher level would change",
      .description = "Each workload's mean time, by what it goes on.",
      .x = count_axis("", 100, [](double pct) { return format_share(pct / 100); }),
      .data = {"Split of the mean time", "lrrrr", {"Workload", "Shrinks", "Stays", "Waits", "Stated"}}};
  for (const Datum& workload : workloads) {
    const Datum mean = workload["latency_s"]["mean"], split = workload["split_s"];
    if (mean.number() <= 0) continue;
    add_split_row(chart, clipped(workload.key(), 30) + ": " + time_text(mean), split, 100 / mean.number());
    Datatable::Row& row = chart.data.rows.emplace_back(Datatable::Row{workload.key()});
    for (const SplitKey& part : split_keys) row.emplace_back(time_text(split[part.key]));
  }
  return chart;
}

}  // namespace

void add_split_row(Chart& chart, const std::string& label, const Datum& split, double scale) {
  chart.add_row(label);
  chart.legend.clear();
  double at = 0;
  for (const SplitKey& part : split_keys) {
    const double length = scale * split[part.key].number();
    if (length > 0) chart.add_bar(at, at + length, part.paint, time_text(split[part.key]) + " " + part.words);
    chart.legend.push_back({part.words, part.paint});
    at += length;
  }
}

Section workloads_section(const Datum& result) {
  const Datum workloads = result["workloads"];
  if (workloads.size() == 0 || !result["pool"]["simulated_s"].exists()) return {};
  std::vector<Datum> drawn = foremost(workloads.items(), workloads.size(), completed_by);
  if (std::ranges::any_of(drawn, has_shape)) std::erase_if(drawn, std::not_fn(has_shape));
  drawn.resize(std::min(drawn.size(), most_histograms));
  Panel histograms{.is_tiled = true};
  for (const Datum& workload : drawn) histograms.charts.push_back(latency_chart(workload));
  const Panel splits{.notes = {shown_of(most_splits, "busiest", workloads.size(), "workload")},
                     .charts = {splits_chart(foremost(workloads.items(), most_splits, completed_by))}};
  return {.id = "workloads",
          .title = "Workloads",
          .intro =
              "Latency runs from arrival to the last step, waits included, over what completed. p95 is the "
              "time within which 95 % did, and its range is where a real pool's is likely to lie.",
          .panels = {{.tables = {workloads_table(workloads)}}, histograms, splits}};
}

}  // namespace poolsim::html
