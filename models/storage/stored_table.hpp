#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "models/catalog/contents.hpp"
#include "models/core/distributions.hpp"
#include "models/storage/cell_placement.hpp"
#include "models/storage/pages.hpp"
#include "models/storage/partition_list.hpp"
#include "models/storage/view_state.hpp"

namespace poolsim {

class Notes;
struct LoadHistory;
struct Recent;

struct CellSize {
  Bytes data, indexes;
};

// A table as it is at one moment; change.hpp changes it. A copy is cheap, and shares the partitions.
struct StoredTable {
  TableDesign design;
  TableContents contents;
  PartitionList partitions;  // their live rows sum to `rows`, which sums to contents.rows
  RowsPerDistribution rows{};
  std::shared_ptr<const Recent>
      recent;  // what its last writes tell of values that occur together; may be null

  // Sizes follow from the contents; see `measure`.
  std::vector<SizeCurve> segments;          // of each column, in a columnstore
  std::vector<SizeCurve> replica_segments;  // the same in a node's copy of a replicated table
  SizeCurve all_segments, all_replica_segments;
  GroupLimit group_limit;  // with ample memory
  PageLayout pages;        // of a rowstore, or of a columnstore's delta stores
  std::vector<PageLayout> secondary_indexes;
  std::int64_t rows_since_measured = 0;  // that have come or gone

  // Of a replicated table: every node has its copy. Until then, queries read the round-robin master copy.
  bool replica_ready = true;

  std::optional<ViewState> view;  // if these are the rows of a materialized view

  bool reads_replica() const { return is_replicated() && replica_ready; }
  bool is_replicated() const { return design.distribution == DistributionKind::replicate; }
  std::int64_t rows_in_partition(std::size_t partition) const { return partitions[partition].all_rows; }
  PartitionEdges edges() const { return edges_of(design, contents); }
  void tally_pages(const Cell& cell, CellTally& sum) const;
  void tally(const Cell& cell, CellTally& sum) const;
  CellSize size_of(const Cell& cell, bool in_replica = false) const;
  Bytes size() const;  // of one copy, with its indexes
};

// The column whose least and greatest values each rowgroup records: that of the stored order, or else the
// dates by which rows most likely arrive.
std::optional<std::size_t> range_column(const TableDesign& design, const TableContents& contents);
std::optional<std::size_t> arrival_dates(const TableDesign& design, const TableContents& contents);
ValueOrder order_of(const TableContents& contents, std::optional<std::size_t> column);

// Which of a column's values the rows of each partition can hold.
class PartitionRanges {
 public:
  PartitionRanges(const TableDesign& design, const TableContents& contents,
                  std::optional<std::size_t> column);
  TickSpan of(std::size_t partition) const;

 private:
  ValueOrder order_;
  std::optional<PartitionEdges> edges_;  // if the column rises with the partitions
};

// Gives a table's cells, whether their partition is bare or not. A result lasts until the next call.
class CellReader {
 public:
  explicit CellReader(const StoredTable& table);

  const Cell& cell(const Partition& partition, std::size_t distribution);
  const Cell& in_replica(const Partition& partition);  // a node's copy, which is always freshly built
  const ValueOrder& order() const { return order_; }   // of the range column

 private:
  const Cell& loaded(std::int64_t rows, TickSpan range, bool sorted, GroupLimit limit);

  const StoredTable& table_;
  ValueOrder order_;
  Cell scratch_;
};

// Works out the sizes from the contents. `filling` partitions are about to get their first rows.
void measure(StoredTable& table, std::size_t filling = 0);

// As one bulk load with ample memory leaves it. `lie_in` takes the place of hashing or dealing.
StoredTable store(TableDesign design, TableContents contents, std::uint64_t placement_seed,
                  const std::optional<PerDistribution>& lie_in = {});

// As a rhythm of loads has left it by `now`. `memory` is their grant in each distribution. If they would have
// failed, that is an error in `notes`.
StoredTable store_with_history(TableDesign design, TableContents contents, const LoadHistory& history,
                               Bytes memory, Instant now, std::uint64_t placement_seed, Notes& notes,
                               const std::optional<PerDistribution>& lie_in = {});

}  // namespace poolsim
