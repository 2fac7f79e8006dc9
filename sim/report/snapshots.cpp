#include "sim/report/snapshots.hpp"

#include <algorithm>
#include <ostream>
#include <span>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/report/fields.hpp"
#include "sim/report/terminal.hpp"

namespace poolsim {
namespace {

constexpr std::size_t most_snapshots = 6;

std::size_t place_of(const std::vector<std::string>& columns, const std::string& column) {
  return static_cast<std::size_t>(std::ranges::find(columns, column) - columns.begin());
}

// A single line of a few columns is its own gist: "total_rows 23200, overhead_ratio 4.64". Empty for others.
std::string only_line_of(const Grid& grid) {
  constexpr std::size_t most_columns = 3;
  if (grid.columns.size() > most_columns) return "";
  std::size_t lines = 0;
  std::vector<std::string> fields;
  grid.for_each_row([&](const Grid::Row& row) {
    if (++lines > 1) return;
    for (std::size_t i = 0; i < row.size(); ++i) fields.push_back(grid.columns.at(i) + " " + to_text(row[i]));
  });
  return lines == 1 ? join(fields, ", ") : "";
}

// "60 lines, 600M rows in all, 9M to 11M in each"
std::string gist_of(const Grid& grid) {
  if (std::string line = only_line_of(grid); !line.empty()) return line;
  const auto counts_rows = [](const std::string& name) {
    return same_name(name, "rows") || same_name(name, "row_count");
  };
  const auto column =
      static_cast<std::size_t>(std::ranges::find_if(grid.columns, counts_rows) - grid.columns.begin());
  std::size_t lines = 0;
  double sum = 0, least = 0, most = 0;
  grid.for_each_row([&](const Grid::Row& row) {
    const auto* count = column < row.size() ? std::get_if<std::int64_t>(&row[column]) : nullptr;
    const double rows = count != nullptr ? static_cast<double>(*count) : 0;
    sum += rows;
    least = ++lines == 1 ? rows : std::min(least, rows);
    most = std::max(most, rows);
  });
  if (column == grid.columns.size() || lines == 0) return counted(lines, "line");
  return fmt::format("{}, {} rows in all, {} to {} in each", counted(lines, "line"), format_count(sum),
                     format_count(least), format_count(most));
}

}  // namespace

Grid snapshots_grid(const std::vector<Snapshot>& snapshots) {
  std::vector<std::string> columns{"snapshot", "workload", "statement", "command", "table", "at"};
  for (const Snapshot& snapshot : snapshots) {
    for (const std::string& column : snapshot.grid.columns) {
      if (place_of(columns, column) == columns.size()) columns.push_back(column);
    }
  }
  return {columns, [&snapshots, columns](const Grid::RowSink& sink) {
            std::int64_t number = 0;
            for (const Snapshot& each : snapshots) {
              Grid::Row wide{++number,     each.workload, each.statement,
                             each.command, each.table,    format_timestamp(each.at)};
              wide.resize(columns.size());
              std::vector<std::size_t> places;
              for (const std::string& column : each.grid.columns) places.push_back(place_of(columns, column));
              each.grid.for_each_row([&](const Grid::Row& row) {
                for (std::size_t i = 0; i < row.size(); ++i) wide[places[i]] = row[i];
                sink(wide);
              });
            }
          }};
}

void write_snapshots(std::ostream& out, const std::vector<Snapshot>& snapshots) {
  if (snapshots.empty()) return;
  const auto shown = std::span(snapshots).last(std::min(snapshots.size(), most_snapshots));
  out << fmt::format("\nSnapshots ({}--format json or --out DIR has every line)\n",
                     shown.size() < snapshots.size()
                         ? fmt::format("the last {} of {}; ", shown.size(), snapshots.size())
                         : "");
  for (const Snapshot& each : shown) {
    write_wrapped(out, "  ",
                  fmt::format("{}.{} at {}, {}: {}", each.workload, each.statement,
                              format_timestamp(each.at).substr(0, 19), clipped(each.command, page_width),
                              gist_of(each.grid)),
                  4);
  }
}

}  // namespace poolsim
