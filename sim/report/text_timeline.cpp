#include <algorithm>
#include <cmath>
#include <map>
#include <ostream>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/report/terminal.hpp"
#include "sim/report/text_sections.hpp"
#include "sim/result/wording.hpp"

namespace poolsim {
namespace {

constexpr std::size_t strip_width = 72;
constexpr Seconds shortest_charted_run = 6 * one_hour;  // unless it queued or changed

// The points again, in equal columns. Means stay means and peaks stay peaks.
std::vector<TimelinePoint> as_columns(const std::vector<TimelinePoint>& points, Seconds length) {
  constexpr double rounding = 1e-6;  // of a column: a point that only touches it is not in it
  std::vector<TimelinePoint> columns(strip_width);
  for (const TimelinePoint& point : points) {
    const double from = point.start / length * strip_width, to = from + point.length / length * strip_width;
    for (auto i = static_cast<std::size_t>(from); i < strip_width && static_cast<double>(i) < to; ++i) {
      const double share = std::min(to, static_cast<double>(i + 1)) - std::max(from, static_cast<double>(i));
      if (share < rounding) continue;
      TimelinePoint& column = columns[i];
      column.cpu_pct += share * point.cpu_pct;
      column.memory_granted_pct += share * point.memory_granted_pct;
      column.peak_running = std::max(column.peak_running, point.peak_running);
      column.peak_queued = std::max(column.peak_queued, point.peak_queued);
      column.peak_tempdb = std::max(column.peak_tempdb, point.peak_tempdb);
      column.dwu = std::max(column.dwu, point.dwu);
    }
  }
  return columns;
}

// Scaled to its own highest column, which `describe` puts in words. Nothing if all are 0.
template <class Measure, class Describe>
void write_strip(std::ostream& out, const char* name, const std::vector<TimelinePoint>& columns,
                 Measure measure, Describe describe) {
  std::vector<double> values(columns.size());
  std::ranges::transform(columns, values.begin(), measure);
  const double highest = std::ranges::max(values);
  if (highest > 0) out << fmt::format("  {:<9}{}  {}\n", name, bar_picture(values), describe(highest));
}

void write_strips(std::ostream& out, const std::vector<TimelinePoint>& columns) {
  const auto count = [](double most) { return fmt::format("peak {:.0f}", most); };
  const auto share = [](double most) { return "mean up to " + format_share(most / 100); };
  write_strip(out, "running", columns, &TimelinePoint::peak_running, count);
  write_strip(out, "queued", columns, &TimelinePoint::peak_queued, count);
  write_strip(out, "memory", columns, &TimelinePoint::memory_granted_pct, share);
  write_strip(out, "CPU", columns, &TimelinePoint::cpu_pct, share);
  write_strip(
      out, "tempdb", columns, [](const TimelinePoint& column) { return column.peak_tempdb.value; },
      [](double most) { return "peak " + format_bytes({most}); });
  if (std::ranges::all_of(columns,
                          [&](const TimelinePoint& each) { return each.dwu == columns.front().dwu; }))
    return;
  write_strip(out, "level", columns, &TimelinePoint::dwu,
              [](double most) { return "up to " + ServiceLevel{.dwu = static_cast<int>(most)}.name(); });
}

void write_changes(std::ostream& out, const Timeline& timeline) {
  if (timeline.events.empty()) return;
  std::map<std::string, std::size_t> counts;
  Seconds offline;
  std::int64_t cancelled = 0;
  for (const PoolEvent& event : timeline.events) {
    ++counts[action_name(event.action)];
    offline += event.ended - event.began;
    cancelled += event.cancelled;
  }
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [action, count] : counts)
    parts.push_back(counted(count, action == "scale" ? "scaling" : action));
  std::string text = fmt::format("{} took {} and cancelled {}.", join(parts, ", "), format_time(offline),
                                 counted(static_cast<std::size_t>(cancelled), "request"));
  if (timeline.events_left_out > 0)
    text += fmt::format(" {} later changes are not listed.", timeline.events_left_out);
  write_wrapped(out, "  ", text, 2);
}

}  // namespace

void write_timeline(std::ostream& out, const Result& result) {
  const PoolResult& pool = result.pool;
  const Timeline& timeline = pool.timeline;
  const bool has_story = !timeline.events.empty() || pool.peak_queued > 0 ||
                         (pool.simulated >= shortest_charted_run && pool.peak_running > 0);
  if (!has_story || timeline.points.empty() || pool.simulated <= Seconds{}) return;
  const std::string first = moment_text(result.start), last = moment_text(result.start + pool.simulated);
  out << fmt::format("\n{:<11}{}{:>{}}  {} a column\n", "Timeline", first, last, strip_width - first.size(),
                     format_time({pool.simulated.value / strip_width}));
  write_strips(out, as_columns(timeline.points, pool.simulated));
  write_changes(out, timeline);
}

}  // namespace poolsim
