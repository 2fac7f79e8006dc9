#include "models/storage/access.hpp"

#include <algorithm>
#include <cmath>

#include "models/storage/segment_filter.hpp"

namespace poolsim {
namespace {

// Documented: segments keep their least and greatest value only for these types.
bool has_segment_bounds(const DataType& type) {
  return !is_string(type) && type.kind != TypeKind::uniqueidentifier &&
         (type.kind != TypeKind::datetimeoffset || type.scale <= 2);
}

// What a scan reads of a partition.
enum class Reach : std::uint8_t { nothing, pages, all };

class Reader {
 public:
  Reader(const StoredTable& table, const ScanRequest& request)
      : table_(table), request_(request), cells_(table), reach_(table.partitions.size(), Reach::all) {
    for (const ColumnBounds& bounds : request.bounds) {
      if (!bounds.from_join && table.design.partitioning &&
          bounds.column == table.design.partitioning->column) {
        limit_outside(bounds.wanted, Reach::nothing);
      } else if (has_segment_bounds(table.design.columns[bounds.column].type) &&
                 (bounds.wanted.empty() || rises_with_partitions(bounds.column))) {
        limit_outside(bounds.wanted, Reach::pages);
      }
    }
    partitions_ = reach_.size() - static_cast<std::size_t>(std::ranges::count(reach_, Reach::nothing));
  }

  Access scan() {
    Access access = opened("scan");
    access.batch_mode = table_.design.is_columnstore();
    const SegmentFilter filter(cells_.order(), wanted_segments());
    std::vector<CellTally> read(access.distributions.size());
    const Reach* reach = reach_.data();
    for (const auto& block : table_.partitions.blocks()) {
      read_block(*block, {reach, block->partitions.size()}, filter, read);
      reach += block->partitions.size();
    }
    access.span =
        span_column(table_) == range_column(table_.design, table_.contents) ? span_ : span_reached();
    // Even COUNT(*) opens each rowgroup.
    const auto columns = static_cast<double>(std::max<std::size_t>(1, request_.columns.size()));
    SizeCurve curve;
    for (const std::size_t c : access.batch_mode ? request_.columns : ColumnList{}) {
      curve += (table_.reads_replica() ? table_.replica_segments : table_.segments)[c];
    }
    for (std::size_t d = 0; d < read.size(); ++d) {
      if (request_.takes_part[d] <= 0) continue;
      Touched& touched = access.distributions[d];
      touched.segments = read[d].compressed.groups * columns;
      touched.compressed_rows = read[d].compressed.rows;
      touched.compressed = curve.of(read[d].compressed);
      touched.page_rows = read[d].page_rows;
      touched.pages = read[d].pages * page_size;
    }
    return access;
  }

  // Each partition has a B-tree of its own, so each is searched. Without the other columns in the index, each
  // matching row is then fetched from the table.
  Access seek(const ColumnBounds& bounds, const PageLayout& index, bool covering) const {
    Access access = opened("seek on " + table_.design.columns[bounds.column].name);
    const bool with_partitions = rises_with_partitions(bounds.column);
    const double searches =
        with_partitions ? std::ceil(bounds.probes / static_cast<double>(partitions_)) : bounds.probes;
    double share_left = 0;
    for (std::size_t p = 0; p < reach_.size(); ++p) {
      if (reach_[p] == Reach::nothing) continue;
      const Partition& partition = table_.partitions[p];
      if (partition.all_rows == 0) continue;
      share_left += static_cast<double>(partition.all_rows) / static_cast<double>(table_.contents.rows);
      for (std::size_t d = 0; d < access.distributions.size(); ++d) {
        const auto rows =
            static_cast<double>(table_.reads_replica() ? partition.all_rows : partition.rows[d]);
        if (rows > 0 && request_.takes_part[d] > 0)
          access.distributions[d].seeks += searches * index.levels(rows);
      }
    }
    for (std::size_t d = 0; d < access.distributions.size(); ++d) {
      Touched& touched = access.distributions[d];
      if (touched.partitions == 0) continue;
      const double rows = bounds.rows[d] * (with_partitions ? 1 : share_left);
      const double lookups =
          covering
              ? 0
              : rows * (table_.design.is_columnstore() ? static_cast<double>(request_.columns.size()) : 1);
      touched.page_rows = rows;
      touched.seeks += lookups;
      touched.pages = (std::max(index.leaf_pages(rows), std::min(rows, bounds.probes)) + lookups) * page_size;
    }
    return access;
  }

 private:
  void limit_outside(const Stretches& wanted, Reach most) {
    const PartitionEdges edges = table_.edges();
    std::size_t p = 0;
    for (const Stretch& stretch : wanted) {
      const PartitionEdges::Span span = edges.holding(stretch);
      for (; p < span.first; ++p) reach_[p] = std::min(reach_[p], most);
      p = std::max(p, span.end);
    }
    for (; p < reach_.size(); ++p) reach_[p] = std::min(reach_[p], most);
  }

  TickSpan span_reached() const {
    const auto first = std::ranges::find(reach_, Reach::all);
    if (first == reach_.end()) return {};
    const auto end = std::find(reach_.rbegin(), reach_.rend(), Reach::all).base();
    const PartitionEdges edges = table_.edges();
    return order_of(table_.contents, span_column(table_))
        .ticks_in({edges[static_cast<std::size_t>(first - reach_.begin())],
                   edges[static_cast<std::size_t>(end - reach_.begin())]});
  }

  bool rises_with_partitions(std::size_t column) const {
    const auto& partitioning = table_.design.partitioning;
    return partitioning && table_.contents.rise_together(partitioning->column, column);
  }

  // The narrowest bounds that the rowgroups' ranges can be held against.
  Stretches wanted_segments() const {
    const auto column = range_column(table_.design, table_.contents);
    const auto length = [](const Stretches& stretches) {
      double sum = 0;
      for (const Stretch& stretch : stretches) sum += stretch.to - stretch.from;
      return sum;
    };
    Stretches narrowest{{0, 1}};
    for (const ColumnBounds& bounds : request_.bounds) {
      if (column && table_.contents.rise_together(*column, bounds.column) &&
          has_segment_bounds(table_.design.columns[bounds.column].type) &&
          length(bounds.wanted) < length(narrowest)) {
        narrowest = bounds.wanted;
      }
    }
    return narrowest;
  }

  Access opened(std::string method) const {
    Access access{std::move(method), std::vector<Touched>(table_.reads_replica() ? 1 : distribution_count),
                  partitions_};
    for (std::size_t d = 0; d < access.distributions.size(); ++d) {
      access.distributions[d].partitions = request_.takes_part[d] * static_cast<double>(partitions_);
    }
    return access;
  }

  using Tallies = std::span<CellTally>;

  // Adds what `count` would, which it has to only once.
  template <class Count>
  void read_kept(const KeptTotals& kept, bool opens_groups, Tallies read, const Count& count) {
    if (!kept.totals || kept.totals->leaf_row != table_.pages.leaf_row) {
      kept.totals = std::make_unique<ScanTotals>(ScanTotals{table_.pages.leaf_row});
      count(kept.totals->distributions);
    }
    for (std::size_t d = 0; d < distribution_count; ++d) {
      const CellTally& whole = kept.totals->distributions[d];
      if (opens_groups) read[d].compressed += whole.compressed;
      read[d].page_rows += whole.page_rows;
      read[d].pages += whole.pages;
    }
  }

  // With few runs, the cells are as quick to read as their totals, which would only take memory.
  static bool has_many_runs(const Partition& partition) {
    return !partition.cells.empty() && partition.cells.front().runs.size() > 2;
  }

  void read_whole(const Partition& partition, bool opens_groups, Tallies read) {
    const auto count = [&](Tallies sums) {
      for (std::size_t d = 0; d < distribution_count && !partition.holds_nothing(); ++d)
        table_.tally(cells_.cell(partition, d), sums[d]);
    };
    if (opens_groups && !has_many_runs(partition)) return count(read);
    read_kept(partition.kept, opens_groups, read, count);
  }

  void read_block(const PartitionList::Block& block, std::span<const Reach> reach,
                  const SegmentFilter& filter, std::vector<CellTally>& read) {
    using Verdict = SegmentFilter::Verdict;
    const auto [least, most] = std::ranges::minmax(reach);
    if (most == Reach::nothing) return;
    const Verdict verdict = most == Reach::pages ? Verdict::none : filter.of(block.range);
    if (least == most && verdict != Verdict::some && !table_.reads_replica()) {
      if (verdict == Verdict::all) span_ = span_.with(block.range);
      return read_kept(block.kept, verdict == Verdict::all, read, [&](Tallies sums) {
        for (const PartitionPtr& partition : block.partitions) read_whole(*partition, true, sums);
      });
    }
    for (std::size_t i = 0; i < reach.size(); ++i) {
      const Partition& partition = *block.partitions[i];
      if (reach[i] == Reach::nothing || partition.holds_nothing()) continue;
      const Verdict own = reach[i] == Reach::all ? filter.of(partition.range) : Verdict::none;
      const bool opens_groups = own != Verdict::none;
      TickSpan opened = own == Verdict::all ? partition.range : TickSpan{};
      span_ = span_.with(opened);
      if (own != Verdict::some && has_many_runs(partition) && !table_.reads_replica()) {
        read_whole(partition, opens_groups, read);
        continue;
      }
      for (std::size_t d = 0; d < read.size(); ++d) {
        const Cell& cell = table_.reads_replica() ? cells_.in_replica(partition) : cells_.cell(partition, d);
        table_.tally_pages(cell, read[d]);
        if (!opens_groups) continue;
        // One distribution stands for all.
        const bool tells_span = opened.empty() && request_.takes_part[d] > 0;
        for (const GroupRun& run : cell.runs) {
          const auto groups = static_cast<double>(run.is_closed() ? 0 : filter.groups_read(run));
          read[d].compressed.add(groups,
                                 static_cast<double>(run.rows) * (groups / static_cast<double>(run.count)));
          if (tells_span && groups > 0) opened = opened.with(filter.ticks_read(run));
        }
      }
      span_ = span_.with(opened);
    }
  }

  const StoredTable& table_;
  const ScanRequest& request_;
  CellReader cells_;
  std::vector<Reach> reach_;
  std::size_t partitions_ = 0;  // left after elimination
  TickSpan span_;               // of the range column, in the rowgroups read
};

bool covers(const TableDesign& design, const ColumnList& key, const ColumnList& columns) {
  const auto holds = [](const ColumnList& list, std::size_t c) {
    return std::ranges::find(list, c) != list.end();
  };
  return std::ranges::all_of(columns, [&](std::size_t c) {
    return holds(key, c) || (design.index == IndexKind::clustered && holds(design.index_columns, c));
  });
}

}  // namespace

std::optional<std::size_t> span_column(const StoredTable& table) {
  const auto range = range_column(table.design, table.contents);
  const auto& partitioning = table.design.partitioning;
  if (!partitioning || (range && table.contents.rise_together(*range, partitioning->column))) return range;
  return partitioning->column;
}

std::vector<Access> ways_to_read(const StoredTable& table, const ScanRequest& request) {
  const TableDesign& design = table.design;
  Reader reader(table, request);
  std::vector<Access> ways{reader.scan()};
  for (const ColumnBounds& bounds : request.bounds) {
    if (design.index == IndexKind::clustered && design.index_columns.front() == bounds.column) {
      ways.push_back(reader.seek(bounds, table.pages, true));
    }
    for (std::size_t i = 0; i < design.secondary_indexes.size(); ++i) {
      const ColumnList& key = design.secondary_indexes[i];
      if (key.front() != bounds.column) continue;
      ways.push_back(reader.seek(bounds, table.secondary_indexes[i], covers(design, key, request.columns)));
    }
  }
  return ways;
}

}  // namespace poolsim
