#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "models/catalog/description.hpp"
#include "models/core/diagnostics.hpp"
#include "models/core/service_error.hpp"
#include "models/storage/cell_upkeep.hpp"
#include "models/storage/editor.hpp"
#include "models/storage/load_rhythm.hpp"

namespace poolsim {
namespace {

// Replays a rhythm of loads on each cell. All but the last of a row of equal loads have a closed form.
class Replay {
 public:
  Replay(Editor& editor, Maintenance maintenance, Bytes memory, const LoadRhythm& rhythm,
         std::optional<std::size_t> dates)
      : editor_(editor),
        table_(editor.table),
        maintenance_(maintenance),
        memory_(memory),
        rhythm_(rhythm),
        dates_(dates),
        reader_(table_),
        room_(CompressionMemory(table_.design).rows_in(memory)),
        limit_(table_.group_limit.at_most(std::max(room_, least_trimmed), Trim::memory)) {}

  void run() {
    const auto& partitioning = table_.design.partitioning;
    const bool by_date = partitioning && arrives_by(partitioning->column);
    const bool one_at_a_time = !partitioning || comes_sorted_by(table_.contents, partitioning->column);
    const PartitionRanges date_ranges(table_.design, table_.contents, dates_);
    double filled = 0;
    for (std::size_t p = 0; p < table_.partitions.size(); ++p)
      filled += table_.rows_in_partition(p) > 0 ? 1 : 0;
    for (std::size_t p = 0; p < table_.partitions.size(); ++p) {
      if (table_.rows_in_partition(p) == 0) continue;
      const DateRange dates = by_date ? dates_in(p, date_ranges.of(p)) : rhythm_.dates();
      const double at_once =
          by_date ? std::clamp(std::round(rhythm_.gap() / (dates.last - dates.first)), 1.0, filled) : filled;
      replay_partition(p, rhythm_.phases(dates), one_at_a_time ? 1 : std::llround(at_once));
    }
    if (compressed_) require_memory(table_.design, memory_);
  }

 private:
  bool arrives_by(std::optional<std::size_t> column) const {
    return column && dates_ && table_.contents.rise_together(*column, *dates_);
  }

  // A partition of NULLs or placeholders gets rows from every load.
  DateRange dates_in(std::size_t p, TickSpan ticks) const {
    const Axis& axis = table_.contents.columns[*dates_].values->axis;
    const Partitioning& partitioning = *table_.design.partitioning;
    // Rows that are dated the first of a month come all through it.
    if (!ticks.empty() && partitioning.column == *dates_ && p < partitioning.boundaries.size()) {
      ticks.high = first_tick_after(partitioning, partitioning.boundaries[p], axis) - 1;
    }
    const DateRange all = rhythm_.dates();
    const DateRange own{std::max(all.first, axis.date_at(ticks.low)),
                        std::min(all.last, axis.date_at(ticks.high + 1))};
    return own.first < own.last ? own : all;
  }

  // A hash key that rises with the dates may send a whole load to a few distributions. Otherwise 0.
  double rows_of_a_lopsided_load() const {
    const ColumnList& key = table_.design.hash_columns;
    if (key.empty() || !std::ranges::all_of(key, [&](std::size_t c) { return arrives_by(c); })) return 0;
    const double keys = hash_key_of(table_.design, table_.contents).distinct() / rhythm_.loads();
    return keys < distribution_count
               ? static_cast<double>(table_.contents.rows) / rhythm_.loads() / std::max(1.0, keys)
               : 0;
  }

  void replay_partition(std::size_t p, const std::vector<LoadRhythm::Phase>& phases, std::int64_t at_once) {
    const TickSpan range = table_.partitions[p].range;
    const auto column = range_column(table_.design, table_.contents);
    const GroupLimit limit = limit_.at_most(std::max(least_trimmed, room_ / at_once), Trim::memory);
    editor_.edit(p, reader_, [&](Cell& cell, std::size_t /*distribution*/) {
      const std::int64_t rows = std::exchange(cell, {}).live_rows();
      const auto all = static_cast<double>(rows);
      CellWork work;
      std::int64_t done = 0;
      std::vector<Inflow> to_rebuild;
      for (const LoadRhythm::Phase& phase : phases) {
        const std::int64_t until = std::llround(phase.until * all);
        if (until == done) continue;
        const Stretch part{static_cast<double>(done) / all, phase.until};
        Inflow loads{until - done, std::min(phase.loads, until - done),
                     arrives_by(column) ? reader_.order().part(range, part) : range};
        if (lopsided_rows_ > 0)
          loads.batches = std::clamp<std::int64_t>(
              std::llround(static_cast<double>(loads.rows) / lopsided_rows_), 1, loads.batches);
        const std::int64_t each = std::max<std::int64_t>(1, loads.rows / loads.batches);
        loads.slices = comes_sorted_by(table_.contents, column) ? static_cast<double>(each)
                       : table_.design.index == IndexKind::ordered
                           ? sorted_slices(table_, each, limit, memory_)
                           : 1;
        if (arrives_by(column)) loads.slices *= static_cast<double>(loads.batches);
        if (maintenance_ == Maintenance::rebuild) {
          // Only the last rebuild shows. Loads that each cover the whole range leave no order.
          if (!arrives_by(column) && loads.batches > 1) loads.slices = 1;
          to_rebuild.push_back(loads);
        } else {
          replay_loads(cell, loads, arrives_by(column), limit, phase.last, work);
        }
        done = until;
      }
      if (table_.design.index == IndexKind::ordered && !to_rebuild.empty())
        to_rebuild = {{rows, 1, range, all}};
      build_rowgroups(cell, to_rebuild, limit_, reader_.order(), work);
      compressed_ = compressed_ || (work.made.groups > 0 && maintenance_ != Maintenance::none);
    });
  }

  void replay_loads(Cell& cell, const Inflow& loads, bool rising, GroupLimit limit, Instant last,
                    CellWork& work) {
    const ValueOrder& order = reader_.order();
    const auto some = [&](std::int64_t first, std::int64_t end, std::int64_t batches) {
      Inflow part =
          rising ? loads.portion(first, end, order) : Inflow{end - first, 1, loads.range, loads.slices};
      part.batches = batches;
      return part;
    };
    const std::int64_t earlier = loads.rows - loads.rows / loads.batches;
    const Instant before = last + -1 * rhythm_.gap();
    compressed_ = compressed_ || loads.rows / loads.batches >= least_compressed;
    if (earlier > 0) {
      const Inflow body = some(0, earlier, loads.batches - 1);
      // Under REORGANIZE, a short last group fares as the rows of a delta store do.
      const Cutting cutting{
          .limit = limit,
          .least_last = maintenance_ == Maintenance::reorganize ? full_rowgroup : least_compressed};
      const Inflow rest = compress_into(cell, body, cutting, order, work);
      if (maintenance_ == Maintenance::reorganize) {
        gather_by_reorganize(cell, rest, body.batches, work);
      } else {
        gather_in_delta(cell, rest, body.batches, before, work);
      }
    }
    run_background(cell, last, table_.group_limit, order);
    bulk_load(cell, some(earlier, loads.rows, 1), limit, order, last, work);
    if (maintenance_ == Maintenance::reorganize) reorganize(cell, true, limit_, order, work);
  }

  // A group takes one load's rest after another, until it is full enough or the next does not fit.
  void gather_by_reorganize(Cell& cell, const Inflow& rest, std::int64_t loads, CellWork& work) const {
    if (rest.rows == 0) return;
    const double each = static_cast<double>(rest.rows) / static_cast<double>(loads);
    const auto room = static_cast<double>(limit_.rows);
    const auto together =
        std::llround(std::max(1.0, std::min(std::floor(room / each), std::ceil(merge_below * room / each))));
    const std::int64_t groups = loads / together;
    const std::int64_t rows =
        loads % together == 0 ? rest.rows : std::llround(each * static_cast<double>(groups * together));
    const bool as_loaded = together == 1 && each >= least_compressed;
    const Trim trim = as_loaded ? Trim::bulkload : Trim::reorg;
    const Transition how = as_loaded ? Transition::bulkload : Transition::merge;
    add_run(cell, rest.portion(0, rows, reader_.order()).as_run(groups, trim, how), work);
    add_run(cell, rest.portion(rows, rest.rows, reader_.order()).as_run(1, trim, how), work);
  }

  // Between loads that are far apart, the background merge takes the open group as soon as it is large
  // enough.
  void gather_in_delta(Cell& cell, const Inflow& rest, std::int64_t loads, Instant last,
                       CellWork& work) const {
    const ValueOrder& order = reader_.order();
    std::int64_t merged = 0;
    if (rest.rows > 0 && rhythm_.gap() >= idle_before_merge) {
      run_background(cell, last, table_.group_limit, order);
      const double each = static_cast<double>(rest.rows) / static_cast<double>(loads);
      const auto loads_for = [&](std::int64_t rows) {
        return std::llround(std::ceil(static_cast<double>(rows) / each));
      };
      const std::int64_t first = loads_for(least_compressed - cell.page_rows);
      if (first <= loads) {
        const std::int64_t more = (loads - first) / loads_for(least_compressed);
        merged = std::llround(each * static_cast<double>(first + more * loads_for(least_compressed)));
        Inflow groups = rest.portion(0, merged, order);
        groups = {groups.rows + std::exchange(cell.page_rows, 0), 1 + more,
                  groups.range.with(std::exchange(cell.page_range, {})), groups.slices};
        compress_into(cell, groups, {table_.group_limit, 1, 1, Trim::auto_merge, Transition::tuple_mover},
                      order, work);
      }
    }
    add_to_delta(cell, rest.portion(merged, rest.rows, order), order, last, work);
  }

  Editor& editor_;
  const StoredTable& table_;
  Maintenance maintenance_;
  Bytes memory_;
  const LoadRhythm& rhythm_;
  std::optional<std::size_t> dates_;
  CellReader reader_;
  std::int64_t room_;
  GroupLimit limit_;
  double lopsided_rows_ = rows_of_a_lopsided_load();
  bool compressed_ = false;  // with the loads' own memory
};

}  // namespace

StoredTable store_with_history(TableDesign design, TableContents contents, const LoadHistory& history,
                               Bytes memory, Instant now, std::uint64_t placement_seed, Notes& notes,
                               const std::optional<PerDistribution>& lie_in) {
  StoredTable table = store(std::move(design), std::move(contents), placement_seed, lie_in);
  // Loads leave a rowstore's pages as one load would.
  if (!table.design.is_columnstore() || table.contents.rows == 0) return table;
  auto column = arrival_dates(table.design, table.contents);
  auto dates = column ? dates_loaded(*table.contents.columns[*column].values) : std::nullopt;
  if (!dates) {
    column.reset();
    dates = DateRange{add_months(now, -12), now};
    notes.assume(
        {table.design.name, "history", "one year of loads", "no column of dates says when its rows came"});
  }
  const LoadRhythm rhythm(*dates, history.loaded_every, now);
  Editor editor(table, now, placement_seed);
  try {
    Replay(editor, history.maintenance, memory, rhythm, column).run();
  } catch (const ServiceError& error) {
    notes.error({},
                fmt::format("the loads in the history of {} would have failed: {}", table.design.name,
                            error.message()),
                "give history a larger resource_class");
  }
  catch_up(table, now);
  return table;
}

}  // namespace poolsim
