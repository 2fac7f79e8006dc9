#include "models/cost/write_cost.hpp"

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/cost/files.hpp"
#include "models/cost/work.hpp"

namespace poolsim {

void add_writing(Step& step, const Written& written, const StoredTable& table, const Setting& setting,
                 Observations& observed) {
  const Profile& p = setting.profile;
  const TableDesign& design = table.design;
  const auto columns = static_cast<double>(design.columns.size());
  const bool is_local = is_temporary(design.name);
  const double weight = is_local ? 1 : remote_write_weight(p);
  Work& work = step.work;

  add_reading_back(work, written.read_rows, written.read_bytes, design, design.columns.size(), p);
  step.scanned += {total(written.read_bytes)};
  add_comparisons(work, written.sorted_rows, p);
  // An ordered columnstore sorts only what fits in memory, and its segments overlap for it.
  if (!design.is_columnstore())
    add_sort_runs(step, written.sorted_rows, row_bytes(table.contents), setting.grant, p);

  // Documented: a heap is the fastest target. So a row is taken in first, and compressing it comes on top.
  add_ns(work, written.compressed_rows, p.write_row_ns + columns * p.compress_value_ns);
  add_ns(work, written.compressed_bytes, p.compress_byte_ns);
  add_ns(work, written.rowgroups, columns * p.segment_open_us * 1e3);
  add_ns(work, written.page_rows, p.write_row_ns);
  add_ns(work, written.page_bytes, p.write_byte_ns);
  add_ns(work, written.tree_rows, p.tree_row_ns);
  add_ns(work, written.index_rows, p.write_row_ns + p.tree_row_ns);
  add_ns(work, written.removed_rows, p.remove_row_ns);
  add_ns(work, written.logged_bytes, p.log_byte_ns);
  add_ns(work, filled(static_cast<double>(written.partitions)), p.partition_open_us * 1e3);
  for (const auto* bytes : {&written.compressed_bytes, &written.page_bytes, &written.logged_bytes}) {
    add_disk(work, *bytes, weight);
    // Assumed: sending a byte to remote storage costs the node as much as sending it to another node.
    if (!is_local) add_ns(work, *bytes, p.move_byte_ns);
  }

  add_to(step.logged_bytes, written.logged_bytes);
  if (is_local) {
    add_to(step.tempdb_bytes, plus(written.compressed_bytes, written.page_bytes));
  } else {
    work.fixed += {p.commit_s};
  }
  observed.writes.push_back({design.name, written.added, written.removed, written.delta_rows,
                             written.rowgroup_limit, written.memory_wanted, setting.grant});
}

std::vector<Step> catalog_steps(const std::string& what, const Profile& profile) {
  return {{.kind = StepKind::on,
           .on_control = true,
           .reason = what + ", in the control node's catalog",
           .work = {.fixed = {profile.control_step_s}}},
          {.kind = StepKind::on, .reason = what, .work = {.fixed = {profile.temp_table_s}}}};
}

void add_export(Step& step, const PerDistribution& rows, const TableDesign& design,
                const TableContents& contents, const Setting& setting) {
  const Profile& p = setting.profile;
  const FileRow row = file_row(design, contents, format_of(design));
  step.work.fixed += {p.load_start_s + p.file_open_s};
  add_ns(step.work, rows, row.coding_ns(p));
  add_disk(step.work, rows, row.stored.value * remote_write_weight(p));
}

Step rollback_step(const PerDistribution& logged_bytes, const Setting& setting) {
  const Profile& p = setting.profile;
  Step step{.kind = StepKind::on,
            .reason = fmt::format("roll back {} of log", format_bytes({total(logged_bytes)})),
            .work = {.fixed = {p.dispatch_s}},
            .max_over_mean = max_over_mean(logged_bytes)};
  add_ns(step.work, logged_bytes, p.undo_byte_ns);
  // The log is read, and what undoes it is logged in turn.
  add_disk(step.work, logged_bytes, remote_read_weight(p) + remote_write_weight(p));
  return step;
}

}  // namespace poolsim
