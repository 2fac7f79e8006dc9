#include "sim/report/doubt_fields.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/report/fields.hpp"

namespace poolsim {
namespace {

constexpr double material_share = 0.1;

// By Unmeasured.
constexpr auto mechanisms = std::to_array<Reliance>({
    {"spills", "spills to tempdb"},
    {"delta_stores", "scans of delta stores"},
    {"partitions", "opening many partitions"},
    {"trimmed_rowgroups", "trimmed rowgroups"},
    {"seeks", "index seeks"},
    {"windows", "window functions"},
    {"many_to_many", "many-to-many joins"},
    {"skew", "skew"},
    {"updates", "changing or removing rows"},
    {"rollback", "rollback"},
    {"maintenance", "maintenance"},
    {"materialized_views", "materialized views"},
    {"lock_waits", "waits for locks"},
    {"pool_changes", "pausing and scaling"},
    {"resource_class", "a class or group other than smallrc"},
    {"high_level", "a level above DW3000c"},
});
static_assert(mechanisms.size() == UnmeasuredAmounts{}.each.size());

struct RangedTime {
  const char* name;
  std::optional<SummaryRange> Times::*range;
};
constexpr auto ranged_times = std::to_array<RangedTime>({{"latency", &Times::latency_range},
                                                         {"queue_wait", &Times::queue_wait_range},
                                                         {"lock_wait", &Times::lock_wait_range}});

// For one of the executions that `times` sums up: in proportion to the range of their mean.
std::optional<TimeRange> range_like(const Times& times, Seconds time) {
  const auto& summary = times.latency ? times.latency : times.failed_after;
  const auto& range = times.latency ? times.latency_range : times.failed_after_range;
  if (!summary || !range) return std::nullopt;
  if (time <= Seconds{} || summary->mean <= Seconds{}) return TimeRange{time, time};
  const double by = time / summary->mean;
  return TimeRange{range->low.mean * by, range->high.mean * by};
}

std::vector<std::string> split_columns() {
  std::vector<std::string> columns;
  columns.reserve(split_parts.size());
  for (const SplitPart& part : split_parts) columns.push_back(fmt::format("{}_s", part.key));
  return columns;
}

}  // namespace

std::vector<Reliance> material(const UnmeasuredAmounts& shares) {
  std::vector<Reliance> found;
  for (std::size_t i = 0; i < mechanisms.size(); ++i) {
    if (shares.each[i] >= material_share)
      found.push_back({mechanisms[i].key, mechanisms[i].words, shares.each[i]});
  }
  std::ranges::stable_sort(found, std::greater{}, &Reliance::share);
  return found;
}

std::optional<TimeRange> range_of_job(const Occurrence& job, const Result& result) {
  const auto workload = std::ranges::find(result.workloads, job.workload, &WorkloadResult::name);
  if (workload == result.workloads.end() || job.state != Occurrence::State::completed) return std::nullopt;
  return range_like(workload->times, job.end - job.start);
}

Grid::Row range_fields(const std::optional<TimeRange>& range) {
  return range ? Grid::Row{figure(range->low.value), figure(range->high.value)} : Grid::Row(2);
}

Grid::Row split_fields(const std::optional<TimeSplit>& split) {
  Grid::Row row;
  for (const SplitPart& part : split_parts)
    row.push_back(split ? figure(((*split).*part.time).value) : Grid::Field());
  return row;
}

std::vector<std::string> doubt_columns() {
  std::vector<std::string> columns = split_columns();
  columns.emplace_back("unmeasured");
  for (const RangedTime& time : ranged_times) {
    for (const SummaryFigure& each : summary_figures) {
      for (const char* end : {"low", "high"})
        columns.push_back(fmt::format("{}_{}_{}_s", time.name, each.key, end));
    }
  }
  return columns;
}

Grid::Row doubt_fields(const Times& times) {
  Grid::Row row = split_fields(times.split);
  std::vector<std::string> keys;
  for (const Reliance& each : material(times.unmeasured)) keys.emplace_back(each.key);
  row.push_back(text_or_nothing(join(keys, " ")));
  for (const RangedTime& time : ranged_times) {
    for (const SummaryFigure& each : summary_figures) {
      const Grid::Row ends = range_fields(range_of(times.*time.range, each.time));
      row.insert(row.end(), ends.begin(), ends.end());
    }
  }
  return row;
}

std::optional<TimeRange> range_of(const std::optional<SummaryRange>& range, Seconds TimeSummary::*figure) {
  if (!range) return std::nullopt;
  return TimeRange{range->low.*figure, range->high.*figure};
}

std::optional<TimeRange> range_of_path(const std::vector<Occurrence>& path, const Result& result) {
  const Seconds whole = path.back().end - path.front().due;
  TimeRange sum{whole, whole};
  for (const Occurrence& job : path) {
    const auto range = range_of_job(job, result);
    if (!range) return std::nullopt;
    sum += {range->low - (job.end - job.start), range->high - (job.end - job.start)};
  }
  return sum;
}

std::string range_text(const TimeRange& range) {
  // Two digits are more than is known.
  const auto rough = [](Seconds time) {
    const std::string text = format_time(time);
    const double number = std::stod(text);
    const double step = number > 0 ? std::pow(10, std::floor(std::log10(number)) - 1) : 1;
    return std::pair(fmt::format("{:g}", std::round(number / step) * step), text.substr(text.find(' ')));
  };
  const auto [low, low_unit] = rough(range.low);
  if (std::isinf(range.high.value)) return "over " + low + low_unit;
  const auto [high, high_unit] = rough(range.high);
  if (low_unit != high_unit) return low + low_unit + "-" + high + high_unit;
  return (low == high ? "" : low + "-") + high + high_unit;
}

}  // namespace poolsim
