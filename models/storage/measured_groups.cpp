#include "models/storage/measured_groups.hpp"

#include <algorithm>
#include <cmath>

#include "models/storage/editor.hpp"

namespace poolsim {
namespace {

using PerCell = std::vector<std::int64_t>;

// One kind of rowgroup, and each cell's part of it.
struct GroupKind {
  MeasuredGroups all;
  PerCell count, live, deleted;

  std::int64_t all_live() const { return all.rows - all.deleted; }
  double mean_live() const { return static_cast<double>(all_live()) / static_cast<double>(all.count); }
  bool is_open() const { return all.state == GroupState::open; }
  std::int64_t room(std::size_t cell) const { return count[cell] * full_rowgroup - live[cell]; }
};

std::vector<double> as_weights(const PerCell& amounts) {
  return {amounts.begin(), amounts.end()};
}

// Open groups do not grow with the table, since each cell has one.
std::vector<GroupKind> kinds_for(std::int64_t rows, const std::vector<MeasuredGroups>& measured) {
  std::vector<GroupKind> kinds;
  double open = 0, others = 0;
  for (const MeasuredGroups& groups : measured) {
    if (groups.count == 0) continue;
    const GroupKind& kind = kinds.emplace_back(GroupKind{groups});
    (kind.is_open() ? open : others) += static_cast<double>(kind.all_live());
  }
  const auto wanted = static_cast<double>(rows);
  const bool keeps_open = others > 0 && wanted >= open + others;
  const double factor = keeps_open ? (wanted - open) / others : wanted / std::max(1.0, open + others);
  for (GroupKind& kind : kinds) {
    if (kind.is_open() && keeps_open) continue;
    const auto times = [&](std::int64_t n) { return std::llround(static_cast<double>(n) * factor); };
    kind.all.rows = times(kind.all.rows);
    kind.all.deleted = times(kind.all.deleted);
    if (!kind.is_open()) kind.all.count = std::max<std::int64_t>(1, times(kind.all.count));
  }
  std::ranges::stable_sort(kinds, std::greater{}, &GroupKind::mean_live);
  return kinds;
}

// Shares out the totals of each kind so that the cells' totals hold too: first the groups, then their rows.
class Regrouping {
 public:
  Regrouping(PerCell rows, const std::vector<MeasuredGroups>& measured)
      : rows_(std::move(rows)), kinds_(kinds_for(sum_of(rows_), measured)) {
    if (kinds_.empty()) return;
    deal_groups();
    pass_groups(true);
    pass_groups(false);
    for (std::size_t cell = 0; cell < rows_.size(); ++cell) add_missing_groups(cell);
    for (std::size_t cell = 0; cell < rows_.size(); ++cell) fill(cell);
    for (std::size_t pass = 0; pass <= 2 * kinds_.size(); ++pass) even_out(pass % 2 == 1);
    for (GroupKind& kind : kinds_) deal_deleted(kind);
  }

  const std::vector<GroupKind>& kinds() const { return kinds_; }

 private:
  // The largest first, each kind where its groups fit what the cells have left.
  void deal_groups() {
    std::vector<double> left = as_weights(rows_);
    for (GroupKind& kind : kinds_) {
      const double size = std::max(1.0, kind.mean_live());
      PerCell fits, most;
      std::vector<double> weights;
      for (std::size_t c = 0; c < rows_.size(); ++c) {
        most.push_back(kind.is_open() ? std::min<std::int64_t>(1, rows_[c]) : kind.all.count);
        fits.push_back(std::clamp(static_cast<std::int64_t>(left[c] / size), std::int64_t{0}, most[c]));
        weights.push_back(rows_[c] > 0 ? std::max(1.0, left[c]) : 0);
      }
      kind.count = deal(kind.all.count, weights, fits, luck_);
      for (std::size_t c = 0; c < rows_.size(); ++c) most[c] -= kind.count[c];
      const PerCell rest = deal(kind.all.count - sum_of(kind.count), weights, most, luck_);
      for (std::size_t c = 0; c < rows_.size(); ++c) {
        kind.count[c] += rest[c];
        left[c] -= static_cast<double>(kind.count[c]) * kind.mean_live();
      }
      kind.live.resize(rows_.size());
    }
  }

  // Beyond those that its rows need. With `is_strict`, an open group takes not many more rows than the mean
  // one.
  std::int64_t spare_groups(std::size_t cell, bool is_strict) const {
    std::int64_t groups = 0, rows = rows_[cell];
    for (const GroupKind& kind : kinds_) {
      if (is_strict && kind.is_open()) {
        rows -= std::min<std::int64_t>(rows, kind.count[cell] * std::llround(1.5 * kind.mean_live()));
      } else {
        groups += kind.count[cell];
      }
    }
    return groups - (rows + full_rowgroup - 1) / full_rowgroup;
  }

  // Cells with too few groups take the smallest that others can spare.
  void pass_groups(bool is_strict) {
    std::size_t giver = 0;
    for (std::size_t cell = 0; cell < rows_.size(); ++cell) {
      while (giver < rows_.size() && spare_groups(cell, is_strict) < 0) {
        const auto kind = std::find_if(kinds_.rbegin(), kinds_.rend(), [&](const GroupKind& one) {
          return one.count[giver] > 0 && (!one.is_open() || (!is_strict && one.count[cell] == 0));
        });
        if (kind == kinds_.rend() || spare_groups(giver, is_strict) <= 0) {
          ++giver;
        } else {
          --kind->count[giver];
          ++kind->count[cell];
        }
      }
    }
  }

  void add_missing_groups(std::size_t cell) {
    const std::int64_t missing = -spare_groups(cell, false);
    if (missing <= 0) return;
    GroupKind& kind = missing == 1 && kinds_.back().count[cell] == 0 ? kinds_.back() : kinds_.front();
    kind.count[cell] += missing;
  }

  void fill(std::size_t cell) {
    std::vector<double> weights;
    PerCell most;
    for (const GroupKind& kind : kinds_) {
      weights.push_back(static_cast<double>(kind.count[cell]) * std::max(1e-3, kind.mean_live()));
      most.push_back(kind.room(cell));
    }
    const PerCell parts = deal(rows_[cell], weights, most, luck_);
    for (std::size_t k = 0; k < kinds_.size(); ++k) kinds_[k].live[cell] = parts[k];
  }

  // Moves rows, within cells, from kinds that have too many to kinds that have too few. Two kinds may share
  // no cell, so with `by_way_of_any` the rows go to whichever compressed kind has room, to be passed on.
  void even_out(bool by_way_of_any) {
    for (GroupKind& from : kinds_) {
      for (GroupKind& to : kinds_) {
        const std::int64_t surplus = sum_of(from.live) - from.all_live();
        const bool takes_any = by_way_of_any && to.all.state == GroupState::compressed && &to != &from;
        const std::int64_t rows = takes_any ? surplus : std::min(surplus, to.all_live() - sum_of(to.live));
        if (rows <= 0) continue;
        PerCell movable(rows_.size());
        for (std::size_t c = 0; c < rows_.size(); ++c)
          movable[c] = std::clamp<std::int64_t>(from.live[c] - from.count[c], 0, to.room(c));
        const PerCell moved = deal(rows, as_weights(movable), movable, luck_);
        for (std::size_t c = 0; c < rows_.size(); ++c) {
          from.live[c] -= moved[c];
          to.live[c] += moved[c];
        }
      }
    }
  }

  void deal_deleted(GroupKind& kind) const {
    PerCell room(rows_.size());
    for (std::size_t c = 0; c < rows_.size(); ++c) room[c] = kind.room(c);
    kind.deleted = deal(kind.all.deleted, as_weights(kind.count), room, luck_);
  }

  PerCell rows_;
  std::vector<GroupKind> kinds_;
  Key luck_{0};
};

void add_kind(const GroupKind& kind, std::size_t at, const Partition& partition, Instant now, Cell& cell) {
  constexpr std::array trims{Trim::none,   Trim::bulkload, Trim::reorg,     Trim::dictionary,
                             Trim::memory, Trim::residual, Trim::auto_merge};
  const std::int64_t rows = kind.live[at] + kind.deleted[at];
  if (rows == 0) return;
  if (kind.is_open()) {
    // A table that was all in delta stores may since have outgrown them.
    const std::int64_t filled_groups = (rows - 1) / full_rowgroup;
    if (filled_groups > 0)
      cell.runs.push_back({filled_groups, filled_groups * full_rowgroup, 0, partition.range, 1, Trim::none,
                           Transition::tuple_mover});
    cell.page_rows += rows - filled_groups * full_rowgroup;
    cell.page_range = partition.range;
    cell.written = now;
    return;
  }
  const bool closed = kind.all.state == GroupState::closed;
  const std::int64_t count = std::min(kind.count[at], rows);
  cell.runs.push_back({count, rows, kind.deleted[at], partition.range, partition.bare_sorted ? count : 1,
                       closed ? Trim::none : trims.at(kind.all.trim_reason),
                       closed ? Transition::not_yet : Transition::bulkload});
  if (closed) cell.mover_due = now + mover_delay;
}

}  // namespace

void regroup_as_measured(StoredTable& table, const std::vector<MeasuredGroups>& groups, Instant now) {
  std::vector<std::size_t> filled_partitions;
  PerCell rows;
  for (std::size_t p = 0; p < table.partitions.size(); ++p) {
    if (table.rows_in_partition(p) == 0) continue;
    filled_partitions.push_back(p);
    rows.insert(rows.end(), table.partitions[p].rows.begin(), table.partitions[p].rows.end());
  }
  if (rows.empty()) return;
  const Regrouping regrouping(std::move(rows), groups);
  if (regrouping.kinds().empty()) return;
  Editor editor(table, now, 0);
  CellReader reader(table);
  std::size_t at = 0;
  for (const std::size_t p : filled_partitions) {
    editor.edit(p, reader, [&](Cell& cell, std::size_t /*distribution*/) {
      cell = {};
      for (const GroupKind& kind : regrouping.kinds()) add_kind(kind, at, table.partitions[p], now, cell);
      ++at;
    });
  }
}

}  // namespace poolsim
