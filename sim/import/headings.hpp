#pragma once

#include "sim/sheet/csv_rows.hpp"

namespace poolsim::importing {

// Where an export has each thing, under the names of the systems' own views and those that people give them.
struct Headings {
  explicit Headings(const sheet::Row& header);

  using Column = sheet::Column;
  Column full_name, table, schema, object_type;
  Column rows, distribution, node, partition, amp, index_id;
  Column size;
  double size_unit = 1;  // bytes
  Column policy, hash_column, index;
  Column state, total_rows, deleted_rows, trim_reason, rowgroups;
  Column compressed_count, compressed_rows, compressed_deleted, open_count, open_rows, closed_count,
      closed_rows;
  Column column, type, distinct, nulls, least, greatest, avg_length, top_value, top_rows;

  bool names_tables() const { return full_name || table; }
};

enum class ExportKind { counts, rowgroups, rowgroup_totals, profile };

std::optional<ExportKind> kind_of_export(const sheet::Row& header);

}  // namespace poolsim::importing
