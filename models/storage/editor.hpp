#pragma once

#include <functional>

#include "models/storage/cell_loading.hpp"
#include "models/storage/census.hpp"
#include "models/storage/change.hpp"
#include "models/storage/thinning.hpp"

namespace poolsim {

// Changes a table's partitions, keeps its totals right, and books what that takes.
class Editor {
 public:
  Editor(StoredTable& subject, Instant at, std::uint64_t seed)
      : table(subject), now(at), placement_seed(seed) {}

  // Replaces a partition by one whose cells have each been through `change`.
  using CellChange = std::function<void(Cell& cell, std::size_t distribution)>;
  void edit(std::size_t partition, CellReader& reader, const CellChange& change);
  Partition edited(const Partition& partition, CellReader& reader, const CellChange& change) const;
  void put(std::size_t partition, PartitionPtr value);

  // Sizes are worked out anew only when enough rows have come or gone, so that a small change stays quick.
  void note_rows_changed(std::int64_t rows, std::size_t partitions_filling = 0);

  // Throws ServiceError if the memory is too little.
  GroupLimit limit_for(Bytes memory) const;

  void book(std::size_t distribution, const CellWork& work);
  void book_page_rows(std::size_t distribution, std::int64_t rows);  // written to a rowstore's pages
  void book_trimming(GroupLimit limit, std::int64_t waiting_rows);
  void book_index_upkeep(std::size_t distribution, std::int64_t rows);
  void log_rows(std::size_t distribution, std::int64_t rows, Bytes each);

  StoredTable& table;
  Instant now;
  std::uint64_t placement_seed;
  Written written;
};

// One for each kind of change.
void perform(const Append& change, Editor& editor);
void perform(const Remove& change, Editor& editor);
void perform(const Update& change, Editor& editor);
void perform(const Truncate& change, Editor& editor);
void perform(const Reorganize& change, Editor& editor);
void perform(const Rebuild& change, Editor& editor);
void perform(const SplitRange& change, Editor& editor);
void perform(const MergeRange& change, Editor& editor);
void perform(const Redesign& change, Editor& editor);

// The halves that an update is made of. They leave the table's contents to the caller.

struct Insertion {
  std::vector<PlacedRows> placed;
  const TableContents& rows;
  Bytes memory;
  bool bulk = true;
  std::int64_t batches = 1;
  bool may_log_minimally = true;
  bool overlaps = true;  // with the keys that a clustered index holds
};
void insert_rows(const Insertion& insertion, Editor& editor);

bool comes_sorted_by(const TableContents& rows, std::optional<std::size_t> column);

// Into how many parts of its range an ordered columnstore can sort a batch.
double sorted_slices(const StoredTable& table, std::int64_t batch_rows, GroupLimit limit, Bytes memory);

struct RowsToTake {
  Selection selection;  // whose rows are the sum of `placed`
  std::vector<PlacedRows> placed;
};
// Goes by the chosen values alone if the partitions do not have the `likely` rows.
RowsToTake locate_rows(const Remove& change, Selection likely, const Editor& editor);
void take_rows(const RowsToTake& found, Editor& editor);

// The partition with all its groups covering this range, for when theirs no longer means anything.
PartitionPtr with_range(const Partition& partition, TickSpan range);

}  // namespace poolsim
