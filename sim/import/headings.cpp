#include "sim/import/headings.hpp"

#include <array>

#include "models/core/units.hpp"

namespace poolsim::importing {
namespace {

void find_size(const sheet::Row& header, Headings& at) {
  constexpr double k = kibibyte.value;
  const std::array<std::pair<sheet::Column, double>, 4> sizes{
      {{header.column({"currentperm", "sum currentperm", "used_bytes", "size_bytes", "bytes"}), 1},
       {header.column({"data_space", "reserved_space", "size_kb"}), k},
       {header.column({"size_mb", "data_space_mb", "used_mb", "mb"}), k * k},
       {header.column({"size_gb", "data_space_gb", "table_data_space_gb", "reserved_space_gb",
                       "table_reserved_space_gb", "used_gb", "gb"}),
        k * k * k}}};
  for (const auto& [column, unit] : sizes) {
    if (!column || at.size) continue;
    at.size = column;
    at.size_unit = unit;
  }
}

}  // namespace

Headings::Headings(const sheet::Row& header)
    : full_name(header.column({"two_part_name", "three_part_name", "fully_entity_name", "full_name"})),
      table(header.column({"table_name", "table", "logical_table_name", "tabname", "object_name", "objname",
                           "relname", "tvmname", "name"})),
      // Teradata's databases become schemas.
      schema(
          header.column({"schema_name", "schema", "table_schema", "nspname", "database_name", "database"})),
      object_type(header.column({"objtype", "tablekind", "table_type"})),
      rows(header.column({"row_count", "rows", "table_row_count", "row_count_total", "reltuples", "num_rows",
                          "number of rows", "nbr_rows", "n_rows", "row_cnt", "rows_count", "record_count",
                          "records", "total_rows", "total_row_count", "sum row_count", "count", "cnt"})),
      distribution(header.column({"distribution_id", "distribution_nmbr", "distribution_number"})),
      node(header.column({"pdw_node_id", "node_id"})),
      partition(header.column({"partition_nmbr", "partition_number", "partition_no", "partition"})),
      amp(header.column({"vproc", "amp", "dsid", "datasliceid"})),
      index_id(header.column({"index_id"})),
      policy(header.column({"distribution_policy_name", "distribution_policy_desc"})),
      hash_column(header.column({"distribution_column"})),
      index(header.column({"index_type_desc"})),
      state(header.column({"state_desc", "state_description", "row_group_state", "state"})),
      total_rows(header.column({"total_rows", "row_group_total_rows"})),
      deleted_rows(header.column({"deleted_rows"})),
      trim_reason(header.column({"trim_reason_desc", "trim_reason"})),
      rowgroups(header.column({"rowgroup_count", "rowgroups"})),
      compressed_count(header.column({"compressed_rowgroup_count"})),
      compressed_rows(header.column({"compressed_rowgroup_rows"})),
      compressed_deleted(header.column({"compressed_rowgroup_rows_deleted", "deleted_rowgroup_rows"})),
      open_count(header.column({"open_rowgroup_count"})),
      open_rows(header.column({"open_rowgroup_rows"})),
      closed_count(header.column({"closed_rowgroup_count"})),
      closed_rows(header.column({"closed_rowgroup_rows"})),
      column(header.column({"column_name", "column", "attname"})),
      type(header.column({"data_type"})),
      distinct(header.column({"distinct_count", "distinct", "distinct_values", "uniquevaluecount", "ndv"})),
      nulls(header.column({"null_count", "nulls"})),
      least(header.column({"min_value", "min", "minimum"})),
      greatest(header.column({"max_value", "max", "maximum"})),
      avg_length(header.column({"avg_length", "avg_len"})),
      top_value(header.column({"top_value"})),
      top_rows(header.column({"top_count", "top_rows"})) {
  find_size(header, *this);
}

std::optional<ExportKind> kind_of_export(const sheet::Row& header) {
  if (header.fields.size() < 2) return std::nullopt;
  const Headings at(header);
  if (at.names_tables() && at.column && (at.distinct || at.nulls || at.top_rows)) return ExportKind::profile;
  if (at.state && at.total_rows) return ExportKind::rowgroups;
  if (at.names_tables() && at.compressed_count && at.compressed_rows) return ExportKind::rowgroup_totals;
  const bool has_counts =
      at.names_tables() ? at.rows || at.size : at.rows && (at.distribution || at.partition);
  return has_counts && !at.column ? std::optional(ExportKind::counts) : std::nullopt;
}

}  // namespace poolsim::importing
