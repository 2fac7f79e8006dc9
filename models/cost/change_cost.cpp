#include <algorithm>

#include "models/cost/files.hpp"
#include "models/cost/work.hpp"
#include "models/cost/write_cost.hpp"

namespace poolsim {
namespace {

// Microsoft Learn, "Resource classes for workload management": building and reorganizing an index are
// governed; TRUNCATE, SPLIT, MERGE, DROP INDEX and other changes to the catalog are not.
bool is_governed(const Change& change, const TableDesign& before) {
  if (const auto* redesign = std::get_if<Redesign>(&change)) {
    const TableDesign& after = redesign->design;
    const bool new_index =
        after.index != before.index || after.index_columns.size() != before.index_columns.size() ||
        (after.columns.size() == before.columns.size() && after.index_columns != before.index_columns);
    return (new_index && after.index != IndexKind::heap) ||
           after.secondary_indexes.size() > before.secondary_indexes.size();
  }
  return !std::holds_alternative<Truncate>(change) && !std::holds_alternative<SplitRange>(change) &&
         !std::holds_alternative<MergeRange>(change);
}

}  // namespace

Evaluation evaluate_change(TableId table, const Change& change, const std::string& what,
                           const Setting& setting) {
  const Profile& p = setting.profile;
  const StoredTable& before = setting.tables[table];
  Effect effect{table, {change}, before};
  Written written = apply(change, effect.after, setting.now, setting.placement_seed);
  Request request{.governed = is_governed(change, before.design),
                  .compile = {p.compile_s + p.compile_table_s},
                  .steps = catalog_steps(what, p)};
  Step& step = request.steps.back();
  step.rows = total(written.read_rows);
  if (step.rows > 0) step.marks.wholly = Unmeasured::maintenance;
  step.max_over_mean = max_over_mean(written.read_rows);
  step.scanned = {total(written.read_bytes)};
  // The rows are read as they were stored before.
  add_reading_back(step.work, written.read_rows, written.read_bytes, before.design,
                   before.design.columns.size(), p);
  written.read_rows = written.read_bytes = {};
  add_writing(step, written, effect.after, setting, request.observed);
  // Microsoft Learn, "Performance tuning with ordered clustered columnstore index".
  if (effect.after.design.index == IndexKind::ordered) {
    const Bytes width = row_bytes(effect.after.contents);
    add_sort_runs(step, written.sorted_rows, width, {}, p);
    // One partition is sorted at a time, so only its rows are held.
    const double turns = std::max(1.0, static_cast<double>(written.partitions));
    step.spilled_bytes = scaled(step.spilled_bytes, 1 / turns);
  }
  return {.request = std::move(request), .effect = std::move(effect)};
}

}  // namespace poolsim
