#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "models/storage/cell_upkeep.hpp"
#include "models/storage/contents_change.hpp"
#include "models/storage/editor.hpp"
#include "models/storage/placement.hpp"
#include "models/storage/recall.hpp"
#include "models/storage/slices.hpp"

namespace poolsim {
namespace {

// The weight of rows that should not be among those removed. They go only if the right ones are too few.
constexpr double last_resort = 1e-9;
constexpr Bytes deletion_mark{16};  // assumed: a rowgroup's number and a row's

Key luck_of(const Editor& editor) {
  return Key(editor.placement_seed)
      .with("remove")
      .with(static_cast<std::uint64_t>(editor.table.contents.rows));
}

// How the removal falls along the range column.
class RangeWeights {
 public:
  RangeWeights(const StoredTable& table, const Selection& selection, const ValueOrder& order)
      : thinning_(selection.of(table.contents, range_column(table.design, table.contents))), order_(order) {}

  const Thinning* thinning() const { return thinning_; }

  double share_gone(TickSpan range) const {
    if (thinning_ == nullptr) return 1;
    const double nulls = order_.values().nulls;
    return last_resort + thinning_->gone_in({0, nulls}) +
           (1 - nulls) * thinning_->share_gone(order_.stretch_of(range));
  }

  // For each run, and then the pages.
  std::vector<double> of_parts(const Cell& cell) const {
    std::vector<double> weights;
    weights.reserve(cell.runs.size() + 1);
    for (const GroupRun& run : cell.runs)
      weights.push_back(static_cast<double>(run.live()) * share_gone(run.range));
    weights.push_back(static_cast<double>(cell.page_rows) * share_gone(cell.page_range));
    return weights;
  }

  // Parts the groups that lose rows from those that do not, and the two at the ends from those between.
  void split_runs(Cell& cell) const {
    if (thinning_ == nullptr) return;
    const Stretch hit = thinning_->hull();
    for (const GroupRun& run : std::exchange(cell.runs, {})) {
      const Stretch whole = order_.stretch_of(run.range);
      if (run.slices == 1 || hit.to <= whole.from || whole.to <= hit.from || whole.to <= whole.from ||
          (hit.from <= whole.from && whole.to <= hit.to)) {
        cell.runs.push_back(run);
        continue;
      }
      const auto slices = static_cast<double>(run.slices);
      const double first = std::floor((hit.from - whole.from) / (whole.to - whole.from) * slices);
      const double end = std::ceil((hit.to - whole.from) / (whole.to - whole.from) * slices);
      std::int64_t done = 0;
      for (const double slice : {first, first + 1, end - 1, end, slices}) {
        const std::int64_t group =
            groups_in_slices(run, static_cast<std::int64_t>(std::clamp(slice, 0.0, slices)));
        if (group > done) cell.runs.push_back(run.part(std::exchange(done, group), group, order_));
      }
    }
  }

 private:
  const Thinning* thinning_;
  const ValueOrder& order_;
};

// In proportion to the share of each distribution's rows that goes.
PerDistribution distribution_weights(const Remove& change, const Selection& selection, const Editor& editor) {
  const StoredTable& table = editor.table;
  const ColumnList& key = table.design.hash_columns;
  if (selection.rows == 0 || table.design.distribution != DistributionKind::hash) return filled(1);
  const auto is_chosen = [&](std::size_t c) { return std::ranges::count(change.chosen_by, c) > 0; };
  const bool by_key = std::ranges::any_of(key, is_chosen);
  if (!by_key &&
      std::ranges::none_of(key, [&](std::size_t c) { return selection.of(table.contents, c) != nullptr; }))
    return filled(1);
  TableContents rows = selected_rows(table.contents, selection);
  for (const std::size_t c : key) {
    if (is_chosen(c)) rows.columns[c].values = change.rows.columns[c].values;
  }
  const Values values = hash_key_of(table.design, rows);
  if (!by_key && values.distinct() > small_domain) return filled(1);
  PerDistribution weights = place_hashed(values, static_cast<double>(table.contents.rows),
                                         hash_function(editor.placement_seed, hash_types_of(table.design)));
  for (std::size_t d = 0; d < distribution_count; ++d) {
    weights[d] = weights[d] / static_cast<double>(std::max<std::int64_t>(1, table.rows[d])) + last_resort;
  }
  return weights;
}

void take_from_cell(Cell& cell, std::size_t d, std::int64_t rows, const RangeWeights& ranges,
                    Editor& editor) {
  ranges.split_runs(cell);
  std::vector<std::int64_t> live;
  for (const GroupRun& run : cell.runs) live.push_back(run.live());
  live.push_back(cell.page_rows);
  const std::vector<std::int64_t> taken = deal(rows, ranges.of_parts(cell), live, luck_of(editor).with(d));
  std::int64_t marked = 0;
  for (std::size_t i = 0; i < cell.runs.size(); ++i) {
    GroupRun& run = cell.runs[i];
    if (run.is_closed()) {
      run.rows -= taken[i];
      run.count = std::min(run.count, run.rows);
      run.slices = std::min(run.slices, run.count);
      continue;
    }
    run.deleted += taken[i];
    marked += taken[i];
    if (is_mostly_deleted(run)) cell.merge_due = std::min(cell.merge_due, editor.now + idle_before_merge);
  }
  std::erase_if(cell.runs, [](const GroupRun& run) { return run.rows == 0; });
  cell.page_rows -= taken.back();
  if (cell.page_rows == 0) cell.page_range = {};
  if (taken.back() > 0) cell.written = editor.now;
  if (editor.table.design.index == IndexKind::heap) cell.vacant_rows += taken.back();
  editor.written.removed_rows[d] += static_cast<double>(rows);
  editor.log_rows(d, marked, deletion_mark);
  editor.log_rows(d, rows - marked, editor.table.pages.leaf_row);
  editor.book_index_upkeep(d, rows);
}

RowsToTake place_selection(const Remove& change, Selection wanted, const Editor& editor) {
  const StoredTable& table = editor.table;
  RowsToTake found{std::move(wanted)};
  Selection& selection = found.selection;
  const bool everything = selection.rows == table.contents.rows;
  const auto& partitioning = table.design.partitioning;
  const Thinning* by_partition =
      partitioning && !everything ? selection.of(table.contents, partitioning->column) : nullptr;
  const PartitionEdges edges = table.edges();
  const PartitionEdges::Span span = by_partition != nullptr
                                        ? edges.holding(by_partition->hull())
                                        : PartitionEdges::Span{0, table.partitions.size()};
  CellReader reader(table);
  const RangeWeights ranges(table, selection, reader.order());
  const PerDistribution by_distribution = distribution_weights(change, selection, editor);

  // Where the values say that all of a partition goes, all of it goes, whatever the count that was estimated.
  double emptied_estimate = 0;
  std::int64_t emptied = 0;
  std::vector<std::size_t> partly;  // places in found.placed
  std::vector<double> weights;
  std::vector<std::int64_t> live;
  for (std::size_t p = span.first; p < span.end; ++p) {
    const Partition& partition = table.partitions[p];
    const Stretch stretch = by_partition != nullptr ? edges.stretch_of(p) : Stretch{};
    const double gone = by_partition != nullptr ? by_partition->share_gone(stretch) : 1;
    if (everything || (by_partition != nullptr && gone == 1)) {
      emptied_estimate += (stretch.to - stretch.from) * static_cast<double>(table.contents.rows);
      emptied += partition.all_rows;
      found.placed.push_back({p, partition.rows});
      continue;
    }
    if (gone == 0 || partition.all_rows == 0) continue;
    partly.push_back(found.placed.size());
    found.placed.push_back({p});
    const bool by_range = ranges.thinning() != nullptr;
    for (std::size_t d = 0; d < distribution_count; ++d) {
      const std::vector<double> parts =
          by_range ? ranges.of_parts(reader.cell(partition, d)) : std::vector<double>{};
      const double rows = by_range ? std::accumulate(parts.begin(), parts.end(), 0.0)
                                   : static_cast<double>(partition.rows[d]);
      weights.push_back(rows * by_distribution[d] * (ranges.thinning() == by_partition ? 1 : gone));
      live.push_back(partition.rows[d]);
    }
  }
  const bool only_rounding =
      std::abs(emptied_estimate - static_cast<double>(emptied)) <= static_cast<double>(found.placed.size());
  const std::vector<std::int64_t> taken =
      deal(selection.rows - (only_rounding ? emptied : std::llround(emptied_estimate)), weights, live,
           luck_of(editor));
  for (std::size_t i = 0; i < taken.size(); ++i)
    found.placed[partly[i / distribution_count]].rows[i % distribution_count] = taken[i];
  std::erase_if(found.placed, [](const PlacedRows& placed) { return sum_of(placed.rows) == 0; });
  selection.rows = emptied + sum_of(taken);
  return found;
}

}  // namespace

RowsToTake locate_rows(const Remove& change, Selection likely, const Editor& editor) {
  const auto wanted = static_cast<double>(likely.rows);
  RowsToTake found = place_selection(change, std::move(likely), editor);
  if (is_within(wanted, static_cast<double>(found.selection.rows))) return found;
  return place_selection(change, find_rows(editor.table.contents, change.rows, change.chosen_by), editor);
}

void take_rows(const RowsToTake& found, Editor& editor) {
  CellReader reader(editor.table);
  const RangeWeights ranges(editor.table, found.selection, reader.order());
  for (const PlacedRows& placed : found.placed) {
    editor.edit(placed.partition, reader, [&](Cell& cell, std::size_t d) {
      if (placed.rows[d] > 0) take_from_cell(cell, d, placed.rows[d], ranges, editor);
    });
  }
}

void perform(const Remove& change, Editor& editor) {
  const Census census = take_census(editor.table, change);
  const RowsToTake found = locate_rows(change, recall_rows(editor.table, change, census).selection, editor);
  take_rows(found, editor);
  remove_rows(editor.table.design, editor.table.contents, found.selection);
  remember_taken(editor.table, change, census, found.selection.rows);
  editor.written.removed = found.selection.rows;
  editor.written.partitions = found.placed.size();
  editor.note_rows_changed(found.selection.rows);
}

void perform(const Truncate& /*change*/, Editor& editor) {
  StoredTable& table = editor.table;
  editor.written.removed = std::exchange(table.contents.rows, 0);
  editor.written.partitions = table.partitions.size();
  table.partitions = PartitionList(std::vector(table.partitions.size(), empty_partition()));
  table.rows = {};
  table.recent = nullptr;
}

}  // namespace poolsim
