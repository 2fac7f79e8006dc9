#include <algorithm>
#include <array>
#include <cmath>
#include <ostream>
#include <set>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/report/fields.hpp"
#include "sim/report/foremost.hpp"
#include "sim/report/terminal.hpp"
#include "sim/report/text_sections.hpp"

namespace poolsim {
namespace {

constexpr std::size_t most_tables = 12;
constexpr std::size_t longest_design = 28;

// Those with findings and then the largest, in the scenario's order.
std::vector<const TableSummary*> tables_to_show(const Result& result) {
  std::set<std::string> flagged;
  for (const Finding& finding : result.findings) flagged.insert(finding.object);
  std::vector<const TableSummary*> tables;
  tables.reserve(result.tables.size());
  for (const TableSummary& table : result.tables) tables.push_back(&table);
  tables = foremost(tables, most_tables, [&](const TableSummary* table) {
    return std::pair(flagged.contains(table->name), table->size.value);
  });
  std::ranges::sort(tables);
  return tables;
}

std::string describe_rowgroups(const TableSummary& table) {
  if (!table.is_columnstore || table.rows == 0) return "-";
  const RowgroupTotals& groups = table.rowgroups;
  // No design would compress so few rows, and queries read a replicated table from its cached copies.
  const bool delta_is_harmless = table.is_replicated || table.rows < fewest_rows_that_matter;
  if (groups.compressed == 0) return delta_is_harmless ? "-" : "all in delta";
  std::string compressed =
      fmt::format("{} × {}", groups.compressed, format_count(mean_compressed_rows(groups)));
  if (groups.delta_rows == 0 || delta_is_harmless) return compressed;
  const double delta_pct = 100 * static_cast<double>(groups.delta_rows) / static_cast<double>(table.rows);
  return delta_pct < 1 ? compressed + ", <1 % delta"
                       : fmt::format("{}, {:.0f} % delta", compressed, delta_pct);
}

Cells table_cells(const TableSummary& table) {
  if (table.is_external)
    return {clipped(table.name, longest_shown_name), "-", "-", "external", "-", "-", "-"};
  return {clipped(table.name, longest_shown_name),
          format_count(static_cast<double>(table.rows)),
          format_bytes(table.size),
          clipped(table.distribution, longest_design),
          clipped(table.index, longest_design),
          std::to_string(table.partitions),
          describe_rowgroups(table)};
}

std::string describe_skew(const TableSummary& table) {
  const PerDistribution rows = as_amounts(table.rows_per_distribution);
  std::string text = fmt::format("skew {:.1f} %, max/mean {:.2f}", skew_pct(rows), max_over_mean(rows));
  if (table.placement.is_measured) return text + " (measured)";
  if (table.hash_key) text += fmt::format(" (luck {:.2f}-{:.2f})", table.placement.p5, table.placement.p95);
  return text;
}

// What writes have left behind, if anything.
std::string describe_upkeep(const RowgroupTotals& groups) {
  std::vector<std::string> parts;
  if (groups.deleted_rows > 0)
    parts.push_back(format_count(static_cast<double>(groups.deleted_rows)) + " deleted rows still stored");
  if (groups.closed > 0)
    parts.push_back(counted(static_cast<std::size_t>(groups.closed), "closed rowgroup") +
                    " yet to be compressed");
  return join(parts, "; ");
}

std::string describe_view(const TableSummary& table) {
  if (!table.view->is_enabled()) return "materialized view, disabled";
  return fmt::format("materialized view, overhead {:.1f}", table.view->overhead_ratio(table.rows));
}

bool is_unevenly_dealt(const TableSummary& table) {
  constexpr double noticeable_skew_pct = 10;  // documented: the service's guidance flags this much
  return !table.hash_key && skew_pct(rows_as_read(table)) >= noticeable_skew_pct;
}

}  // namespace

std::string bar_picture(std::span<const double> values) {
  constexpr std::array blocks{"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  const double highest = std::ranges::max(values);
  std::string picture;
  for (const double value : values) {
    if (value <= 0) {
      picture += "·";
    } else {
      const double height = std::round(value / highest * blocks.size());
      picture += blocks.at(static_cast<std::size_t>(std::max(1.0, height)) - 1);
    }
  }
  return picture;
}

std::string bar_picture(const RowsPerDistribution& rows) {
  return bar_picture(as_amounts(rows));
}

void write_tables(std::ostream& out, const Result& result) {
  if (result.tables.empty()) return;
  const std::vector<const TableSummary*> shown = tables_to_show(result);
  std::vector<Cells> rows{{"Tables", "rows", "size", "distribution", "index", "partitions", "rowgroups"}};
  for (const TableSummary* table : shown) rows.emplace_back(table_cells(*table)).front().insert(0, "  ");
  const std::vector<std::string> lines = aligned(rows, "lrrllrl");
  out << '\n' << lines.front() << '\n';
  for (std::size_t i = 0; i < shown.size(); ++i) {
    const TableSummary& table = *shown[i];
    out << lines[i + 1] << '\n';
    if (table.view) out << "    " << describe_view(table) << '\n';
    if (const std::string upkeep = describe_upkeep(table.rowgroups); !upkeep.empty())
      out << "    " << upkeep << '\n';
    if (table.is_replicated || table.is_external || table.rows == 0) continue;
    out << "   " << bar_picture(table.rows_per_distribution) << ' ' << describe_skew(table) << '\n';
    if (is_unevenly_dealt(table))
      out << "   Round-robin deals out whole buffers of rows, so a small table lies unevenly; that is "
             "harmless.\n";
  }
  if (shown.size() < result.tables.size()) {
    out << "  and " << counted(result.tables.size() - shown.size(), "more table")
        << "; --format json or --out DIR has them all\n";
  }
}

}  // namespace poolsim
