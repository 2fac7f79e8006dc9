#include <algorithm>
#include <cmath>
#include <functional>
#include <ostream>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/report/doubt_fields.hpp"
#include "sim/report/foremost.hpp"
#include "sim/report/terminal.hpp"
#include "sim/report/text_sections.hpp"

namespace poolsim {
namespace {

constexpr std::size_t most_split_rows = 25, most_named = 3;

std::string part_cell(Seconds part, Seconds whole) {
  return part > whole * 0.005 ? fmt::format("{:.0f} %", 100 * (part / whole)) : "-";
}

Cells split_cells(const std::string& name, const Times& times, bool with_stated) {
  const TimeSplit& split = *times.split;
  Cells cells{name, format_time(split.sum()), range_text(*range_of(times.latency_range, &TimeSummary::mean))};
  for (const Seconds part : {split.shrinks, split.stays, split.waits})
    cells.push_back(part_cell(part, split.sum()));
  if (with_stated) cells.push_back(part_cell(split.stated, split.sum()));
  return cells;
}

}  // namespace

void write_splits(std::ostream& out, const Result& result) {
  struct Line {
    std::string name;
    const Times* times;
    bool is_workload;
  };
  std::vector<Line> lines;
  for (const WorkloadResult& workload : result.workloads) {
    if (workload.times.split)
      lines.push_back({"  " + clipped(workload.name, longest_shown_name), &workload.times, true});
    if (workload.times.split && workload.statements.size() == 1) continue;
    for (const StatementResult& statement : workload.statements) {
      if (!statement.times.split) continue;
      const std::string name = workload.times.split ? statement.name : workload.name + "." + statement.name;
      lines.push_back({(workload.times.split ? "    " : "  ") + clipped(name, longest_shown_name),
                       &statement.times, false});
    }
  }
  if (lines.empty()) return;
  // The workloads come first, and then the slowest statements.
  const auto rank = [](const Line& line) {
    return std::pair(line.is_workload, line.times->split->sum().value);
  };
  const std::vector<Line> ranked = foremost(lines, most_split_rows, rank);
  const bool with_stated =
      std::ranges::any_of(ranked, [](const Line& line) { return line.times->split->stated > Seconds{}; });
  std::vector<Cells> rows{{"With more DWU", "mean", "range", "shrinks", "stays", "waits"}};
  if (with_stated) rows.front().emplace_back("stated");
  for (const Line& line : lines) {
    if (std::ranges::count(ranked, line.times, &Line::times) > 0)
      rows.push_back(split_cells(line.name, *line.times, with_stated));
  }
  write_table(out, rows, with_stated ? "lrrrrrr" : "lrrrrr");
  if (lines.size() > ranked.size())
    out << "  and " << lines.size() - ranked.size() << " more that are faster\n";
  const auto is_open = [](const Line& line) {
    return std::isinf(line.times->latency_range->high.mean.value);
  };
  if (std::ranges::any_of(lines, is_open))
    out << "  \"over\": at the slow end of the range, the pool may not keep up with the arrivals.\n";
}

void write_unmeasured(std::ostream& out, const Result& result) {
  struct Item {
    std::string_view words;
    std::vector<std::pair<double, std::string>> users;  // their shares
  };
  std::vector<Item> items;
  for (const WorkloadResult& workload : result.workloads) {
    for (const StatementResult& statement : workload.statements) {
      if (statement.parts > 0) continue;
      const std::string name =
          workload.statements.size() == 1 ? workload.name : workload.name + "." + statement.name;
      for (const Reliance& each : material(statement.times.unmeasured)) {
        auto item = std::ranges::find(items, each.words, &Item::words);
        if (item == items.end()) item = items.insert(item, {each.words});
        item->users.emplace_back(each.share, clipped(name, longest_shown_name));
      }
    }
  }
  const Timeline& timeline = result.pool.timeline;
  const bool is_scheduled = std::ranges::count(timeline.events, "schedule", &PoolEvent::asked_by) > 0;
  if (items.empty() && !is_scheduled) return;
  out << "\nNever measured on a real pool, so the range may be too narrow\n";
  for (Item& item : items) {
    std::ranges::stable_sort(item.users, std::greater{}, [](const auto& user) { return user.first; });
    std::vector<std::string> names;
    for (const auto& [share, name] : item.users) {
      if (names.size() < most_named) names.push_back(fmt::format("{:.0f} % of {}", 100 * share, name));
    }
    if (item.users.size() > most_named)
      names.push_back(fmt::format("and {} more", item.users.size() - most_named));
    write_wrapped(out, "  ", fmt::format("{}: {}", item.words, join(names, ", ")), 4);
  }
  if (is_scheduled) out << "  the time that the schedule's pauses, resumes and changes of level take\n";
}

}  // namespace poolsim
