#include <algorithm>
#include <cmath>

#include "models/storage/contents_change.hpp"
#include "models/storage/editor.hpp"

namespace poolsim {
namespace {

class Inserter {
 public:
  Inserter(const Insertion& insertion, Editor& editor)
      : insertion_(insertion),
        editor_(editor),
        table_(editor.table),
        reader_(table_),
        column_(range_column(table_.design, table_.contents)) {}

  void run() {
    if (table_.design.is_columnstore() && insertion_.bulk) share_memory();
    const PartitionRanges ranges(table_.design, insertion_.rows, column_);
    for (const PlacedRows& placed : insertion_.placed) {
      const TickSpan range = ranges.of(placed.partition);
      editor_.edit(placed.partition, reader_, [&](Cell& cell, std::size_t d) {
        const std::int64_t rows = placed.rows[d];
        if (rows == 0) return;
        const Inflow inflow{rows, insertion_.batches, range,
                            comes_sorted_by(insertion_.rows, column_) ? static_cast<double>(rows) : 1};
        table_.design.is_columnstore() ? into_rowgroups(cell, d, inflow) : into_pages(cell, d, inflow);
        editor_.book_index_upkeep(d, rows);
      });
    }
  }

 private:
  std::int64_t largest_batch(std::int64_t rows) const {
    return (rows + insertion_.batches - 1) / insertion_.batches;
  }

  // Memory matters only where a batch is large enough to be compressed.
  void share_memory() {
    const auto& partitioning = table_.design.partitioning;
    const bool one_at_a_time = !partitioning || comes_sorted_by(insertion_.rows, partitioning->column);
    const std::int64_t room = CompressionMemory(table_.design).rows_in(insertion_.memory);
    std::optional<GroupLimit> alone;
    for (std::size_t d = 0; d < distribution_count; ++d) {
      std::vector<std::int64_t> batches;
      for (const PlacedRows& placed : insertion_.placed) {
        const std::int64_t rows = largest_batch(placed.rows[d]);
        if (rows >= least_compressed) batches.push_back(std::min(rows, table_.group_limit.rows));
      }
      if (batches.empty()) continue;
      if (!alone) alone = editor_.limit_for(insertion_.memory);
      waiting_[d] = one_at_a_time ? 0 : sum_of(batches);
      limits_[d] =
          one_at_a_time ? *alone : alone->at_most(shared_room(room, std::move(batches)), Trim::memory);
    }
  }

  void into_rowgroups(Cell& cell, std::size_t d, Inflow inflow) {
    CellWork work;
    if (!insertion_.bulk) {
      add_to_delta(cell, inflow, reader_.order(), editor_.now, work);
    } else {
      if (table_.design.index == IndexKind::ordered) {
        inflow.slices = std::max(
            inflow.slices, sorted_slices(table_, largest_batch(inflow.rows), limits_[d], insertion_.memory));
        editor_.written.sorted_rows[d] += static_cast<double>(inflow.rows);
      }
      bulk_load(cell, inflow, limits_[d], reader_.order(), editor_.now, work);
    }
    editor_.book(d, work);
    if (work.trimmed_by_memory) editor_.book_trimming(limits_[d], waiting_[d]);
    if (!insertion_.may_log_minimally)
      editor_.written.logged_bytes[d] += table_.all_segments.of(work.made).value;
  }

  void into_pages(Cell& cell, std::size_t d, const Inflow& inflow) {
    const bool in_tree = table_.design.index == IndexKind::clustered;
    // Rows that no key lies among go to fresh pages. Later batches find the first one's keys there.
    std::int64_t in_bulk = insertion_.bulk && insertion_.may_log_minimally ? inflow.rows : 0;
    if (in_tree && insertion_.overlaps && cell.page_rows > 0) in_bulk = 0;
    if (in_tree && !comes_sorted_by(insertion_.rows, column_))
      in_bulk = std::min(in_bulk, largest_batch(inflow.rows));
    const std::int64_t one_by_one = inflow.rows - in_bulk;
    cell.vacant_rows = std::max<std::int64_t>(0, cell.vacant_rows - one_by_one);
    cell.page_rows += inflow.rows;
    cell.page_range = cell.page_range.with(inflow.range);
    editor_.book_page_rows(d, inflow.rows);
    editor_.log_rows(d, one_by_one, table_.pages.leaf_row);
    if (!in_tree) return;
    editor_.written.tree_rows[d] += static_cast<double>(one_by_one);
    if (insertion_.bulk) editor_.written.sorted_rows[d] += static_cast<double>(inflow.rows);
  }

  const Insertion& insertion_;
  Editor& editor_;
  const StoredTable& table_;
  CellReader reader_;
  std::optional<std::size_t> column_;
  std::array<GroupLimit, distribution_count> limits_{};
  RowsPerDistribution waiting_{};  // rows that would be in memory at once if nothing were trimmed
};

bool overlaps_clustered_keys(const StoredTable& table, const TableContents& rows) {
  if (table.design.index != IndexKind::clustered || table.contents.rows == 0) return false;
  const std::size_t key = table.design.index_columns.front();
  const Stretch among = order_of(table.contents, key).stretch_of(order_of(rows, key).ticks_in({0, 1}));
  return among.to > among.from;
}

}  // namespace

bool comes_sorted_by(const TableContents& rows, std::optional<std::size_t> column) {
  return column && rows.sorted_by && rows.rise_together(*rows.sorted_by, *column);
}

double sorted_slices(const StoredTable& table, std::int64_t batch_rows, GroupLimit limit, Bytes memory) {
  // Documented: the sort works on what memory holds. Assumed: a row takes as much there as on a page.
  const double held = memory / table.pages.leaf_row;
  const auto rows = static_cast<double>(batch_rows);
  return held >= rows ? rows : std::max(1.0, std::floor(held / static_cast<double>(limit.rows)));
}

void insert_rows(const Insertion& insertion, Editor& editor) {
  Inserter(insertion, editor).run();
}

void perform(const Append& change, Editor& editor) {
  if (change.rows.rows <= 0) return;
  StoredTable& table = editor.table;
  TableContents rows = fitted(table.design, table.contents, change.rows);
  // New rows meet the same hash function as those that were measured.
  for (const std::size_t c : table.design.hash_columns) {
    if (const auto& landing = table.contents.columns[c].values->landing)
      rows.columns[c].values = with_landing(rows.columns[c].values, landing);
  }
  const std::int64_t batches = std::clamp<std::int64_t>(change.batches, 1, rows.rows);
  const bool stays =
      table.design.distribution != DistributionKind::hash && change.lie_in && total(*change.lie_in) > 0;
  const Dealing dealing{.placement_seed = editor.placement_seed,
                        .luck = change.luck.with(static_cast<std::uint64_t>(table.contents.rows)),
                        .rows_before = table.contents.rows,
                        .batches = batches,
                        .lie_in = stays ? change.lie_in : std::nullopt};
  const Insertion insertion{.placed = place_rows(table.design, rows, dealing),
                            .rows = rows,
                            .memory = change.memory,
                            .bulk = change.bulk,
                            .batches = batches,
                            .overlaps = overlaps_clustered_keys(table, rows)};
  editor.written.added = rows.rows;
  editor.written.partitions = insertion.placed.size();
  add_rows(table.design, table.contents, rows);
  remember_written(table, rows);
  const auto is_empty = [&](const PlacedRows& placed) {
    return table.rows_in_partition(placed.partition) == 0;
  };
  editor.note_rows_changed(rows.rows,
                           static_cast<std::size_t>(std::ranges::count_if(insertion.placed, is_empty)));
  insert_rows(insertion, editor);
}

}  // namespace poolsim
