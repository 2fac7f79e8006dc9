#include <algorithm>
#include <array>
#include <functional>
#include <numeric>
#include <utility>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/html/sections.hpp"
#include "sim/report/terminal.hpp"

namespace poolsim::html {
namespace {

struct Quality {
  std::string_view grades;  // of a rowgroup map
  const char *words, *paint;
};
constexpr std::array qualities{
    Quality{"9", "90 % full or more", paint::dark},         Quality{"5678", "50 to 90 % full", paint::medium},
    Quality{"1234", "10 to 50 % full", paint::dotted},      Quality{"0", "under 10 % full", paint::crossed},
    Quality{"d", "mostly in delta stores", paint::hatched}, Quality{".", "empty", paint::white}};

std::size_t quality_of(char grade) {
  std::size_t quality = 0;
  while (quality + 1 < qualities.size() && qualities.at(quality).grades.find(grade) == std::string_view::npos)
    ++quality;
  return quality;
}

using QualityCounts = std::array<std::size_t, qualities.size()>;

// Neighbours of one quality make one box.
QualityCounts add_band(Chart& chart, const std::string& grades, double first, double last) {
  QualityCounts counts{};
  for (std::size_t from = 0, to = 0; from < grades.size(); from = to) {
    const std::size_t quality = quality_of(grades[from]);
    while (to < grades.size() && quality_of(grades[to]) == quality) ++to;
    counts.at(quality) += to - from;
    const double gap = 0.04 * (last - first + 1);
    chart.boxes.push_back({static_cast<double>(from) + 0.5, static_cast<double>(to) + 0.5, first - 0.5 + gap,
                           last + 0.5 - gap, qualities.at(quality).paint, qualities.at(quality).words});
  }
  return counts;
}

Axis partition_axis(double partitions) {
  Axis axis = count_axis("Partition", partitions, format_count);
  axis.ticks.front() = 1;
  axis.texts.front() = "1";
  while (axis.ticks.size() > 1 && (axis.ticks.back() > partitions || axis.ticks.back() == 1)) {
    axis.ticks.pop_back();
    axis.texts.pop_back();
  }
  axis.from = partitions + 0.5;
  axis.to = 0.5;
  return axis;
}

// The boundaries take the numbers' place, unless a saved result lacks them.
void mark_boundaries(Axis& axis, const Datum& map) {
  constexpr std::size_t most_boundaries = 6, longest_value = 10;  // a date without its time
  const std::vector<std::string> boundaries = map["boundaries"].texts();
  if (boundaries.empty()) return;
  axis = {.title = clipped(map["column"].text(), 16), .from = axis.from, .to = axis.to};
  const std::size_t step = (boundaries.size() + most_boundaries - 1) / most_boundaries;
  for (std::size_t b = step / 2; b < boundaries.size(); b += step) {
    const std::string& value = boundaries[b];
    axis.ticks.push_back(static_cast<double>(b + 1) * map["partitions_per_band"].number() + 0.5);
    axis.texts.push_back(parse_instant(value) ? value.substr(0, longest_value)
                                              : clipped(value, longest_value));
  }
}

}  // namespace

Chart distributions_chart(const std::vector<double>& rows) {
  constexpr std::size_t in_a_line = 10;
  const double all = std::accumulate(rows.begin(), rows.end(), 0.0),
               mean = all / static_cast<double>(rows.size());
  if (all <= 0) return {};
  const auto fullest = std::ranges::max_element(rows);
  Chart chart{.title = "Rows per distribution",
              .description =
                  fmt::format("The fullest holds {}, {:.2f} times the mean (dashed); the emptiest {}.",
                              format_count(*fullest), *fullest / mean, format_count(std::ranges::min(rows))),
              .x = distribution_axis(),
              .y = count_axis("Rows", *fullest, format_count),
              .height = 140,
              .data = {"Rows per distribution", "l" + std::string(in_a_line, 'r'), {"From"}}};
  for (std::size_t d = 0; d < in_a_line; ++d) chart.data.columns.push_back(fmt::format("+{}", d));
  for (std::size_t d = 0; d < rows.size(); ++d) {
    const auto middle = static_cast<double>(d + 1);
    chart.boxes.push_back({middle - 0.4, middle + 0.4, 0, rows[d], paint::medium,
                           fmt::format("{}: {} rows", d + 1, format_count(rows[d]))});
    if (d % in_a_line == 0) chart.data.rows.push_back({std::to_string(d + 1)});
    chart.data.rows.back().emplace_back(format_count(rows[d]));
  }
  chart.lines.push_back({chart.x.from, chart.x.to, mean, mean, true});
  return chart;
}

Chart rowgroups_chart(const Datum& table) {
  const std::vector<std::string> bands = table["rowgroup_map"]["bands"].texts();
  const double per_band = table["rowgroup_map"]["partitions_per_band"].number(),
               partitions = table["partitions"].number();
  if (bands.empty() || table["rows"].number() <= 0) return {};
  Chart chart{
      .title = "Rowgroup quality",
      .x = distribution_axis(),
      .y = partition_axis(partitions),
      .height = std::clamp(28 * static_cast<int>(bands.size()), 48, bands.size() > 24 ? 240 : 140),
      .data = {"Distributions of each quality", "l" + std::string(qualities.size(), 'r'), {"Partitions"}}};
  mark_boundaries(chart.y, table["rowgroup_map"]);
  const std::vector<std::string> boundaries = table["rowgroup_map"]["boundaries"].texts();
  for (const Quality& quality : qualities) {
    chart.legend.push_back({quality.words, quality.paint});
    chart.data.columns.emplace_back(quality.words);
  }
  QualityCounts all{}, before{};
  double alike_from = 1;
  std::string since;
  for (std::size_t band = 0; band < bands.size(); ++band) {
    const double first = static_cast<double>(band) * per_band + 1,
                 last = std::min(partitions, first + per_band - 1);
    const QualityCounts counts = add_band(chart, bands[band], first, last);
    std::ranges::transform(all, counts, all.begin(), std::plus{});
    if (std::exchange(before, counts) != counts || band == 0) {
      alike_from = first;
      since = band > 0 && band <= boundaries.size() ? ", from " + boundaries[band - 1] : "";
      Datatable::Row& row = chart.data.rows.emplace_back(Datatable::Row{""});
      for (const std::size_t count : counts) row.emplace_back(std::to_string(count));
    }
    chart.data.rows.back().front() =
        (alike_from == last ? fmt::format("{}", last) : fmt::format("{} to {}", alike_from, last)) + since;
  }
  const auto* commonest = std::max_element(all.begin(), all.end() - 1);
  const auto filled = static_cast<double>(std::accumulate(all.begin(), all.end() - 1, std::size_t{}));
  chart.description = fmt::format("{:.0f} % of the cells with rows are {}.",
                                  100 * static_cast<double>(*commonest) / std::max(1.0, filled),
                                  qualities.at(static_cast<std::size_t>(commonest - all.begin())).words);
  if (per_band > 1) chart.description += fmt::format(" Each line sums up {} partitions.", per_band);
  return chart;
}

}  // namespace poolsim::html
