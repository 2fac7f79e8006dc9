#include "models/storage/stored_table.hpp"

#include <algorithm>

#include "models/storage/cell_loading.hpp"

namespace poolsim {

void StoredTable::tally(const Cell& cell, CellTally& sum) const {
  for (const GroupRun& run : cell.runs) {
    if (!run.is_closed()) sum.compressed.add(static_cast<double>(run.count), static_cast<double>(run.rows));
  }
  tally_pages(cell, sum);
}

void StoredTable::tally_pages(const Cell& cell, CellTally& sum) const {
  for (const GroupRun& run : cell.runs) {
    if (!run.is_closed()) continue;
    const auto count = static_cast<double>(run.count);
    sum.page_rows += static_cast<double>(run.rows);
    sum.pages += count * pages.leaf_pages(static_cast<double>(run.rows) / count);
  }
  if (cell.page_rows + cell.vacant_rows == 0) return;
  sum.page_rows += static_cast<double>(cell.page_rows);
  sum.pages += pages.leaf_pages(static_cast<double>(cell.page_rows + cell.vacant_rows));
}

CellSize StoredTable::size_of(const Cell& cell, bool in_replica) const {
  CellTally sum;
  tally(cell, sum);
  CellSize size{(in_replica ? all_replica_segments : all_segments).of(sum.compressed) + sum.pages * page_size,
                pages.inner_pages(sum.page_rows) * page_size};
  for (const PageLayout& index : secondary_indexes)
    size.indexes += index.size(static_cast<double>(cell.live_rows()));
  return size;
}

Bytes StoredTable::size() const {
  Bytes sum;
  CellReader reader(*this);
  for (std::size_t p = 0; p < partitions.size(); ++p) {
    const Partition& partition = partitions[p];
    if (partition.holds_nothing()) continue;
    for (std::size_t d = 0; d < distribution_count; ++d) {
      const CellSize cell = size_of(reader.cell(partition, d));
      sum += cell.data + cell.indexes;
    }
  }
  return sum;
}

std::optional<std::size_t> arrival_dates(const TableDesign& design, const TableContents& contents) {
  const auto holds_dates = [&](std::size_t c) {
    return contents.columns[c].values->axis.holds_dates() && design.columns[c].type.kind != TypeKind::time;
  };
  if (design.partitioning && holds_dates(design.partitioning->column)) return design.partitioning->column;
  if (contents.sorted_by && holds_dates(*contents.sorted_by)) return contents.sorted_by;
  for (std::size_t c = 0; c < contents.columns.size(); ++c) {
    if (holds_dates(c)) return c;
  }
  return std::nullopt;
}

std::optional<std::size_t> range_column(const TableDesign& design, const TableContents& contents) {
  const auto order = stored_order(design, contents);
  return order ? order : arrival_dates(design, contents);
}

ValueOrder order_of(const TableContents& contents, std::optional<std::size_t> column) {
  return ValueOrder(column ? contents.columns[*column].values : std::make_shared<Values>());
}

PartitionRanges::PartitionRanges(const TableDesign& design, const TableContents& contents,
                                 std::optional<std::size_t> column)
    : order_(order_of(contents, column)) {
  if (column && design.partitioning && contents.rise_together(*column, design.partitioning->column))
    edges_ = edges_of(design, contents);
}

TickSpan PartitionRanges::of(std::size_t partition) const {
  return order_.ticks_in(edges_ ? edges_->stretch_of(partition) : Stretch{0, 1});
}

CellReader::CellReader(const StoredTable& table)
    : table_(table), order_(order_of(table.contents, range_column(table.design, table.contents))) {}

const Cell& CellReader::cell(const Partition& partition, std::size_t distribution) {
  if (!partition.cells.empty()) return partition.cells[distribution];
  return loaded(partition.rows[distribution], partition.range, partition.bare_sorted, partition.bare_limit);
}

const Cell& CellReader::in_replica(const Partition& partition) {
  return loaded(partition.all_rows, partition.range, stored_order(table_.design, table_.contents).has_value(),
                table_.group_limit);
}

const Cell& CellReader::loaded(std::int64_t rows, TickSpan range, bool sorted, GroupLimit limit) {
  scratch_.runs.clear();
  const bool compresses = rows >= least_compressed && table_.design.is_columnstore();
  scratch_.page_rows = compresses ? 0 : rows;
  scratch_.page_range = scratch_.page_rows > 0 ? range : TickSpan{};
  if (compresses) {
    CellWork work;
    bulk_load(scratch_, {rows, 1, range, sorted ? static_cast<double>(rows) : 1}, limit, order_, {}, work);
  }
  return scratch_;
}

void measure(StoredTable& table, std::size_t filling) {
  const TableDesign& design = table.design;
  const TableContents& contents = table.contents;
  table.rows_since_measured = 0;
  table.pages = (design.is_columnstore() ? uncompressed_layout : rowstore_layout)(design, contents);
  table.secondary_indexes.clear();
  for (const ColumnList& key : design.secondary_indexes)
    table.secondary_indexes.push_back(index_layout(design, contents, key));
  table.segments = table.replica_segments = {};
  table.all_segments = table.all_replica_segments = {};
  table.group_limit = {};
  if (!design.is_columnstore()) return;
  for (std::size_t p = 0; p < table.partitions.size(); ++p) filling += table.rows_in_partition(p) > 0 ? 1 : 0;
  const CellCount cells{distribution_count, static_cast<double>(std::max<std::size_t>(1, filling))};
  table.segments = compress_columns(design, contents, cells);
  if (table.is_replicated())
    table.replica_segments = compress_columns(design, contents, {1, cells.partitions});
  for (const SizeCurve& curve : table.segments) table.all_segments += curve;
  for (const SizeCurve& curve : table.replica_segments) table.all_replica_segments += curve;
  table.group_limit =
      GroupLimit{}.at_most(rows_to_fill_dictionary(design, contents, cells), Trim::dictionary);
}

StoredTable store(TableDesign design, TableContents contents, std::uint64_t placement_seed,
                  const std::optional<PerDistribution>& lie_in) {
  StoredTable table{.design = std::move(design), .contents = std::move(contents)};
  const std::vector<PlacedRows> placed =
      place_rows(table.design, table.contents, {.placement_seed = placement_seed, .lie_in = lie_in});
  measure(table, placed.size());
  const PartitionRanges ranges(table.design, table.contents, range_column(table.design, table.contents));
  std::vector<PartitionPtr> partitions(table.design.partition_count(), empty_partition());
  for (const auto& [p, rows] : placed) {
    partitions[p] = std::make_shared<Partition>(
        Partition{.rows = rows,
                  .all_rows = sum_of(rows),
                  .range = ranges.of(p),
                  .bare_limit = table.group_limit,
                  .bare_sorted = stored_order(table.design, table.contents).has_value()});
    for (std::size_t d = 0; d < distribution_count; ++d) table.rows[d] += rows[d];
  }
  table.partitions = PartitionList(partitions);
  return table;
}

}  // namespace poolsim
