#include <cmath>

#include <fmt/core.h>

#include "models/core/diagnostics.hpp"
#include "models/core/text.hpp"
#include "sim/study/views.hpp"

namespace poolsim {
namespace {

using Row = Grid::Row;
using TableRows = std::function<void(const StoredTable&, const std::function<void(Row)>&)>;

constexpr double most_rowgroups_listed = 2e7;

std::int64_t whole(std::size_t number) {
  return static_cast<std::int64_t>(number);
}

std::int64_t pages_in(Bytes size) {
  return std::llround(std::ceil(size / page_size));
}

Grid grid_of_tables(const ViewSubject& subject, std::vector<std::string> columns, TableRows rows_of) {
  if (!subject.one_table) columns.insert(columns.begin(), "table_name");
  return {std::move(columns), [&subject, rows_of = std::move(rows_of)](const Grid::RowSink& sink) {
            for (const StoredTable* table : subject.tables) {
              rows_of(*table, [&](Row row) {
                if (!subject.one_table) row.insert(row.begin(), table->design.name);
                sink(row);
              });
            }
          }};
}

struct Space {
  std::int64_t rows = 0;
  CellSize size;

  void add(const StoredTable& table, const Cell& cell, bool in_replica) {
    const CellSize added = table.size_of(cell, in_replica);
    rows += cell.live_rows();
    size = {size.data + added.data, size.indexes + added.indexes};
  }

  Row row(std::int64_t node, std::int64_t distribution) const {
    const std::int64_t data = std::llround(size.data / kibibyte);
    const std::int64_t indexes = std::llround(size.indexes / kibibyte);
    return {rows, data + indexes, data, indexes, std::int64_t{0}, node, distribution};
  }
};

void list_rowgroups(const StoredTable& table, const Cell& cell, const ValueOrder& order, const Row& place,
                    const std::function<void(Row)>& add) {
  constexpr std::int64_t open = 1, closed = 2, compressed = 3;  // the view's codes
  const Grid::Field none;
  std::int64_t id = 0;
  const auto add_delta = [&](std::int64_t state, const char* name, std::int64_t rows) {
    add({place[0], id++, state, name, rows, std::int64_t{0},
         std::int64_t{std::llround(table.pages.size(static_cast<double>(rows)).value)}, none, none, none,
         none, place[1], place[2]});
  };
  for (const GroupRun& run : cell.runs) {
    for (std::int64_t i = 0; i < run.count; ++i) {
      const GroupRun group = run.part(i, i + 1, order);
      if (run.is_closed()) {
        add_delta(closed, "CLOSED", group.rows);
        continue;
      }
      add({place[0], id++, compressed, "COMPRESSED", group.rows, group.deleted,
           std::int64_t{std::llround(table.all_segments.of_rowgroup(group.rows).value)},
           static_cast<std::int64_t>(run.trim), std::string(to_string(run.trim)),
           static_cast<std::int64_t>(run.how), std::string(to_string(run.how)), place[1], place[2]});
    }
  }
  if (cell.page_rows > 0) add_delta(open, "OPEN", cell.page_rows);
}

double compressed_groups(const StoredTable& table) {
  CellReader reader(table);
  CellTally sum;
  for (std::size_t p = 0; p < table.partitions.size(); ++p) {
    for (std::size_t d = 0; d < distribution_count; ++d)
      table.tally(reader.cell(table.partitions[p], d), sum);
  }
  return sum.compressed.groups;
}

}  // namespace

Grid space_used(const ViewSubject& subject) {
  return grid_of_tables(subject,
                        {"rows", "reserved_space", "data_space", "index_space", "unused_space", "pdw_node_id",
                         "distribution_id"},
                        [&subject](const StoredTable& table, const auto& add) {
                          CellReader reader(table);
                          for (std::size_t d = 0; d < distribution_count; ++d) {
                            Space space;
                            for (std::size_t p = 0; p < table.partitions.size(); ++p)
                              space.add(table, reader.cell(table.partitions[p], d), false);
                            add(space.row(subject.node_id(d), whole(d + 1)));
                          }
                          if (!table.reads_replica()) return;
                          // Documented: each node's copy is listed too, in distribution -1.
                          Space copy;
                          for (std::size_t p = 0; p < table.partitions.size(); ++p)
                            copy.add(table, reader.in_replica(table.partitions[p]), true);
                          for (std::size_t node = 1; node <= subject.nodes; ++node)
                            add(copy.row(whole(node), -1));
                        });
}

Grid partition_stats(const ViewSubject& subject) {
  return grid_of_tables(
      subject,
      {"partition_number", "used_page_count", "reserved_page_count", "row_count", "pdw_node_id",
       "distribution_id"},
      [&subject](const StoredTable& table, const auto& add) {
        CellReader reader(table);
        for (std::size_t p = 0; p < table.partitions.size(); ++p) {
          for (std::size_t d = 0; d < distribution_count; ++d) {
            const CellSize size = table.size_of(reader.cell(table.partitions[p], d));
            const std::int64_t pages = pages_in(size.data + size.indexes);
            add({whole(p + 1), pages, pages, table.partitions[p].rows[d], subject.node_id(d), whole(d + 1)});
          }
        }
      });
}

Grid view_overhead(const ViewSubject& subject) {
  return grid_of_tables(subject, {"base_view_rows", "total_rows", "overhead_ratio"},
                        [](const StoredTable& table, const auto& add) {
                          const std::int64_t rows = table.contents.rows;
                          if (table.view)
                            add({table.view->base_rows, rows, table.view->overhead_ratio(rows)});
                        });
}

Grid row_groups(const ViewSubject& subject) {
  double count = 0;
  for (const StoredTable* table : subject.tables) count += compressed_groups(*table);
  if (count > most_rowgroups_listed) {
    throw InputError({},
                     fmt::format("{} rowgroups are more than the {} that can be listed", format_count(count),
                                 format_count(most_rowgroups_listed)),
                     "name a smaller table; `poolsim check` gives the totals");
  }
  return grid_of_tables(
      subject,
      {"partition_number", "row_group_id", "state", "state_desc", "total_rows", "deleted_rows",
       "size_in_bytes", "trim_reason", "trim_reason_desc", "transition_to_compressed_state",
       "transition_to_compressed_state_desc", "pdw_node_id", "distribution_id"},
      [&subject](const StoredTable& table, const auto& add) {
        CellReader reader(table);
        for (std::size_t p = 0; p < table.partitions.size() && table.design.is_columnstore(); ++p) {
          for (std::size_t d = 0; d < distribution_count; ++d) {
            list_rowgroups(table, reader.cell(table.partitions[p], d), reader.order(),
                           {whole(p + 1), subject.node_id(d), whole(d + 1)}, add);
          }
        }
      });
}

}  // namespace poolsim
