#include <algorithm>
#include <array>
#include <span>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/html/sections.hpp"
#include "sim/report/terminal.hpp"
#include "sim/result/wording.hpp"

namespace poolsim::html {
namespace {

struct Strip {
  const char *title, *mean, *peak;  // the last two are keys; `peak` may be null
  const char* unit;
};
constexpr std::array strips{
    Strip{"Service level", "dwu", nullptr, " DWU"}, Strip{"Requests running", "running", "peak_running", ""},
    Strip{"Requests queued", "queued", "peak_queued", ""}, Strip{"CPU busy", "cpu_pct", nullptr, " %"},
    Strip{"Memory granted", "memory_granted_pct", nullptr, " %"}};

Instant instant_of(const Datum& point) {
  return parse_instant(point["at"].text()).value_or(Instant{});
}

Datum highest_in(std::span<const Datum> points, const Strip& strip) {
  const char* key = strip.peak != nullptr ? strip.peak : strip.mean;
  return *std::ranges::max_element(points, {}, [&](const Datum& point) { return point[key].number(); });
}

double height_of(const Datum& point, const Strip& strip) {
  return point[strip.peak != nullptr ? strip.peak : strip.mean].number();
}

Chart strip_chart(const std::vector<Datum>& points, const Strip& strip) {
  const Datum top = highest_in(points, strip);
  const double highest = height_of(top, strip),
               end = points.back()["start_s"].number() + points.back()["length_s"].number();
  const bool is_level = &strip == &strips.front();
  const auto is_top = [&](const Datum& point) { return height_of(point, strip) == highest; };
  if (highest <= 0 || (is_level && std::ranges::all_of(points, is_top))) return {};
  const Instant start = instant_of(points.front());
  Chart chart{
      .title = strip.title,
      .description = fmt::format("At most {:.0f}{}, first from {}.{}", highest, strip.unit,
                                 moment_text(instant_of(top)), is_level ? " It is 0 while paused." : ""),
      .x = clock_axis(start, start + Seconds{end}),
      .y = count_axis("", std::string_view(strip.unit) == " %" ? 100 : highest,
                      [&](double value) { return format_count(value) + (is_level ? "" : strip.unit); }),
      .height = 64};
  const auto add_area = [&](const char* key, const char* fill) {
    for (const Datum& point : points) {
      const bool is_level_run = !chart.steps.empty() && chart.steps.back().paint == fill &&
                                chart.steps.back().y == point[key].number();
      if (!is_level_run) chart.steps.push_back({point["start_s"].number(), point[key].number(), fill});
    }
    chart.steps.push_back({end, 0, fill});
  };
  if (strip.peak != nullptr) {
    add_area(strip.peak, paint::pale);
    chart.legend = {{"mean", paint::dark}, {"peak", paint::pale}};
  }
  add_area(strip.mean, is_level ? paint::medium : paint::dark);
  return chart;
}

Datatable peaks_table(const std::vector<Datum>& points) {
  constexpr std::size_t most_periods = 28;
  Datatable table{"The highest figures of each period", "l" + std::string(strips.size(), 'r'), {"From"}};
  for (const Strip& strip : strips) table.columns.emplace_back(strip.title);
  const std::size_t stride = (points.size() + most_periods - 1) / most_periods;
  for (std::size_t first = 0; first < points.size(); first += stride) {
    const auto period = std::span(points).subspan(first, std::min(stride, points.size() - first));
    Datatable::Row& row = table.rows.emplace_back(Datatable::Row{moment_text(instant_of(period.front()))});
    for (const Strip& strip : strips)
      row.emplace_back(fmt::format("{:.0f}{}", height_of(highest_in(period, strip), strip), strip.unit));
  }
  return table;
}

Panel events_panel(const Datum& result) {
  constexpr std::size_t most_events = 60;
  Datatable table{"Pauses, resumes and changes of level",
                  "lllrr",
                  {"At", "Action", "Asked by", "Took", "Requests cancelled"}};
  for (const Datum& event : result["pool_events"].items()) {
    if (table.rows.size() == most_events) break;
    table.rows.push_back({moment_text(instant_of(event)),
                          event["action"].text() + " " + event["level"].text(), event["asked_by"].text(),
                          time_text(event["seconds"]), event["cancelled"].text()});
  }
  const std::size_t all = result["pool_events"].size() + result["pool"]["events_left_out"].count();
  if (all > most_events) table.note = fmt::format("Shown: the first {}.", most_events);
  return {
      .title = table.caption, .aside = counted(all, "event"), .fold = Panel::Fold::closed, .tables = {table}};
}

}  // namespace

Section timeline_section(const Datum& result) {
  const std::vector<Datum> points = result["timeline"].items();
  if (points.empty()) return {};
  Panel charts;
  for (const Strip& strip : strips) charts.charts.push_back(strip_chart(points, strip));
  const Datatable peaks = peaks_table(points);
  Section section{
      .id = "timeline",
      .title = "Timeline",
      .intro = fmt::format("From {} UTC, in steps of {}; CPU and memory are means over a step.{}",
                           moment_text(instant_of(points.front())), time_text(points.front()["length_s"]),
                           result["pool"]["peak_queued"].number() == 0 ? " No request had to queue." : ""),
      .panels = {charts, {.title = peaks.caption, .fold = Panel::Fold::closed, .tables = {peaks}}}};
  if (result["pool_events"].size() > 0) section.panels.push_back(events_panel(result));
  return section;
}

}  // namespace poolsim::html
