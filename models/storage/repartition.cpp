#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "models/core/service_error.hpp"
#include "models/storage/editor.hpp"

namespace poolsim {
namespace {

// Numbers and messages are those of Microsoft Learn's "Database engine events and errors".
constexpr const char* disable_the_index =
    "Consider disabling the columnstore index before issuing the ALTER PARTITION statement, then rebuilding "
    "the columnstore index after ALTER PARTITION is complete.";

struct BoundaryPlace {
  Value value;
  std::size_t index = 0;  // of the first boundary that is not below it
  bool exists = false;
};

BoundaryPlace find_boundary(const TableDesign& design, const Value& boundary) {
  if (!design.partitioning) throw ServiceError(0, fmt::format("Table '{}' is not partitioned.", design.name));
  if (is_null(boundary)) throw ServiceError(0, "A partition boundary cannot be NULL.");
  const auto value = convert(boundary, design.columns[design.partitioning->column].type);
  if (!value) {
    throw ServiceError(7705,
                       "Could not implicitly convert range values type specified at ordinal 1 to partition "
                       "function parameter type.");
  }
  const std::vector<Value>& boundaries = design.partitioning->boundaries;
  const auto at = std::ranges::partition_point(
      boundaries, [&](const Value& other) { return std::is_lt(compare(other, *value)); });
  return {*value, static_cast<std::size_t>(at - boundaries.begin()),
          at != boundaries.end() && std::is_eq(compare(*at, *value))};
}

// Unverified: in a rowstore, each row that changes partition is deleted and inserted, fully logged.
void book_moved_rows(const RowsPerDistribution& rows, Editor& editor) {
  for (std::size_t d = 0; d < distribution_count; ++d) {
    editor.book(d, {.page_rows_read = rows[d]});
    editor.written.removed_rows[d] += static_cast<double>(rows[d]);
    editor.book_page_rows(d, rows[d]);
    editor.log_rows(d, 2 * rows[d], editor.table.pages.leaf_row);
    editor.book_index_upkeep(d, 2 * rows[d]);
  }
}

}  // namespace

void perform(const SplitRange& change, Editor& editor) {
  StoredTable& table = editor.table;
  const BoundaryPlace place = find_boundary(table.design, change.boundary);
  const std::size_t p = place.index;
  if (place.exists) {
    throw ServiceError(
        7721,
        fmt::format(
            "Duplicate range boundary values are not allowed in partition function boundary values list. The "
            "boundary value being added is already present at ordinal {} of the boundary value list.",
            p + 1));
  }
  if (table.partitions.size() >= most_partitions) {
    throw ServiceError(
        7719, fmt::format(
                  "CREATE/ALTER partition function failed as only a maximum of {} partitions can be created.",
                  most_partitions));
  }
  const PartitionPtr whole = table.partitions.shared(p);
  if (table.design.is_columnstore() && whole->all_rows > 0) {
    throw ServiceError(
        35346,
        fmt::format(
            "SPLIT clause of ALTER PARTITION statement failed because the partition is not empty. Only empty "
            "partitions can be split in when a columnstore index exists on the table. {}",
            disable_the_index));
  }
  Partitioning& partitioning = *table.design.partitioning;
  partitioning.boundaries.insert(partitioning.boundaries.begin() + static_cast<std::ptrdiff_t>(p),
                                 place.value);
  editor.put(p, empty_partition());
  table.partitions.insert(p, empty_partition());
  editor.written.partitions = 2;
  if (whole->all_rows == 0) return;

  // The side that holds the boundary value is the new partition.
  const std::size_t fresh = partitioning.range == RangeSide::right ? p + 1 : p;
  const std::size_t kept = 2 * p + 1 - fresh;
  const PartitionEdges edges = table.edges();
  const double both = edges[p + 2] - edges[p];
  const double share = both > 0 ? std::clamp((edges[fresh + 1] - edges[fresh]) / both, 0.0, 1.0) : 0;
  RowsPerDistribution moved;
  const std::int64_t rows = std::llround(share * static_cast<double>(whole->all_rows));
  std::ranges::copy(deal(rows, as_amounts(whole->rows), whole->rows, Key(editor.placement_seed)),
                    moved.begin());
  const PartitionRanges ranges(table.design, table.contents, range_column(table.design, table.contents));
  CellReader reader(table);
  editor.put(kept, whole);
  editor.edit(kept, reader, [&](Cell& cell, std::size_t d) {
    cell.page_rows -= moved[d];
    cell.page_range = ranges.of(kept);
    if (table.design.index == IndexKind::heap) cell.vacant_rows += moved[d];
  });
  editor.put(fresh, std::make_shared<Partition>(Partition{moved, sum_of(moved), ranges.of(fresh)}));
  book_moved_rows(moved, editor);
}

void perform(const MergeRange& change, Editor& editor) {
  StoredTable& table = editor.table;
  const BoundaryPlace place = find_boundary(table.design, change.boundary);
  if (!place.exists) throw ServiceError(7715, "The specified partition range value could not be found.");
  Partitioning& partitioning = *table.design.partitioning;
  // The side that holds the boundary value is the one that goes.
  std::size_t going = partitioning.range == RangeSide::right ? place.index + 1 : place.index;
  std::size_t staying = 2 * place.index + 1 - going;
  if (table.design.is_columnstore()) {
    if (table.rows_in_partition(going) > 0) std::swap(going, staying);
    if (table.rows_in_partition(going) > 0) {
      throw ServiceError(
          35344,
          fmt::format(
              "MERGE clause of ALTER PARTITION statement failed because two nonempty partitions containing a "
              "columnstore index cannot be merged. {}",
              disable_the_index));
    }
  } else if (const PartitionPtr moved = table.partitions.shared(going); moved->all_rows > 0) {
    CellReader reader(table);
    editor.edit(staying, reader, [&](Cell& cell, std::size_t d) {
      cell.page_rows += moved->rows[d];
      cell.page_range = cell.page_range.with(moved->range);
    });
    book_moved_rows(moved->rows, editor);
  }
  editor.put(going, empty_partition());
  table.partitions.erase(going);
  partitioning.boundaries.erase(partitioning.boundaries.begin() + static_cast<std::ptrdiff_t>(place.index));
  editor.written.partitions = 2;
}

}  // namespace poolsim
