#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/cost/files.hpp"
#include "models/cost/nodes.hpp"
#include "models/cost/work.hpp"
#include "models/cost/write_cost.hpp"

namespace poolsim {
namespace {

PerDistribution stored_bytes(const StoredTable& table) {
  PerDistribution bytes{};
  const auto rows = static_cast<double>(table.contents.rows);
  if (rows <= 0) return bytes;
  const double each = table.design.is_columnstore()
                          ? table.all_segments.of_rowgroup(full_rowgroup).value / full_rowgroup
                          : table.pages.leaf_row.value;
  return scaled(as_amounts(table.rows), each);
}

}  // namespace

Step statistics_step(const StoredTable& table, const ColumnList& columns, double sample,
                     const Setting& setting) {
  const Profile& p = setting.profile;
  const PerDistribution rows = scaled(as_amounts(table.rows), sample);
  PerDistribution bytes = scaled(stored_bytes(table), sample);
  if (table.design.is_columnstore()) {
    Bytes rowgroup;
    for (const std::size_t column : columns) rowgroup += table.segments[column].of_rowgroup(full_rowgroup);
    bytes = scaled(rows, rowgroup.value / full_rowgroup);
  }
  Step step{.kind = StepKind::on,
            .reason = fmt::format("sample {} of {} for statistics on {}", format_share(sample),
                                  table.design.name, join(table.design.names_of(columns), ", ")),
            // The control node merges the distributions' histograms.
            .work = {.fixed = {p.dispatch_s + p.control_step_s}},
            .rows = total(rows),
            .max_over_mean = max_over_mean(rows),
            .scanned = {total(bytes)}};
  step.marks.wholly = Unmeasured::maintenance;
  add_reading_back(step.work, rows, bytes, table.design, columns.size(), p);
  add_comparisons(step.work, rows, p);
  return step;
}

std::vector<Step> replica_steps(const StoredTable& table, const Setting& setting) {
  const Profile& p = setting.profile;
  const TableDesign& design = table.design;
  const auto rows = static_cast<double>(table.contents.rows);
  const Bytes width = row_bytes(table.contents);
  const double move_ns = p.move_row_ns + width.value * p.move_byte_ns;
  const PerDistribution master = stored_bytes(table);
  const PerDistribution holders = first_of_each_node(setting.hardware.nodes);
  const PerDistribution copies = scaled(holders, rows);

  Step copy{.kind = StepKind::broadcast,
            .reason = fmt::format("copy {} to every node", design.name),
            .work = {.fixed = {p.dispatch_s}},
            .rows = rows,
            .believed_rows = rows,
            .bytes = rows * width,
            .source_rows = as_amounts(table.rows),
            .scanned = {total(master)},
            .tempdb_bytes = scaled(copies, width.value)};
  add_reading_back(copy.work, copy.source_rows, master, design, design.columns.size(), p);
  add_ns(copy.work, copy.source_rows, move_ns);
  add_ns(copy.work, copies, move_ns);
  add_disk(copy.work, copies, width.value);
  route(copy, scaled(copies, width.value), setting.hardware.nodes);

  Step build{.kind = StepKind::on,
             .reason = fmt::format("build each node's copy of {}, with its indexes", design.name),
             .work = {.fixed = {p.temp_table_s}},
             .rows = rows};
  const PerDistribution bytes = scaled(holders, total(master));
  const bool compressed = design.is_columnstore() && table.contents.rows >= least_compressed;
  add_ns(
      build.work, copies,
      p.write_row_ns + (compressed ? static_cast<double>(design.columns.size()) * p.compress_value_ns : 0));
  add_ns(build.work, bytes, compressed ? p.compress_byte_ns : p.write_byte_ns);
  add_disk(build.work, bytes, 1);
  if (!design.index_columns.empty()) add_comparisons(build.work, copies, p);
  for (const PageLayout& index : table.secondary_indexes) {
    add_comparisons(build.work, copies, p);
    add_ns(build.work, copies, p.write_row_ns + index.leaf_row.value * p.write_byte_ns);
  }
  return {std::move(copy), std::move(build)};
}

}  // namespace poolsim
