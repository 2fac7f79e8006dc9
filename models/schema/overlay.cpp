#include "models/schema/overlay.hpp"

#include <map>

#include "models/core/text.hpp"
#include "models/schema/ddl.hpp"

namespace poolsim {
namespace {

void strip_brackets(Word& name) {
  if (name.value.starts_with('[') || name.value.starts_with('"'))
    name.value = join(split_name(name.value), ".");
}

void strip_brackets(std::vector<Word>& names) {
  for (Word& name : names) strip_brackets(name);
}

template <class Description, class... Fields>
void overlay_fields(Description& lower, const Description& upper, Fields Description::*... fields) {
  ((lower.*fields = upper.*fields ? upper.*fields : lower.*fields), ...);
}

bool repeats_values(const ColumnDescription& column) {
  return column.distinct || column.top || column.zipf;
}

void overlay_column(ColumnDescription& column, const ColumnDescription& upper) {
  if (repeats_values(upper)) column.unique.reset();
  if (upper.unique && upper.unique->value) {
    column.distinct.reset();
    column.top.reset();
    column.orphans.reset();
    column.zipf.reset();
  }
  if (upper.lost_type) column.type.reset();
  if (upper.lost_type || upper.type) column.lost_type = upper.lost_type;
  using C = ColumnDescription;
  overlay_fields(column, upper, &C::type, &C::nullable, &C::unique, &C::distinct, &C::nulls, &C::zipf,
                 &C::avg_length, &C::run_length, &C::top, &C::orphans, &C::from, &C::to, &C::grain,
                 &C::references, &C::follows);
  column.identity = column.identity || upper.identity;
  if (upper.default_value) column.default_value = upper.default_value;
}

// A column that `upper` lists twice is added twice, to be refused with the table's other faults.
void overlay_columns(std::vector<ColumnDescription>& columns, const std::vector<ColumnDescription>& upper) {
  std::map<std::string, std::size_t> untouched;
  for (std::size_t i = 0; i < columns.size(); ++i) untouched.emplace(lower(columns[i].name.value), i);
  for (const ColumnDescription& column : upper) {
    if (const auto match = untouched.extract(lower(column.name.value))) {
      overlay_column(columns[match.mapped()], column);
    } else {
      columns.push_back(column);
    }
  }
}

void overlay_partition(PartitionDescription& partition, const PartitionDescription& upper) {
  if (upper.by) {
    partition.boundaries.reset();
    partition.range.reset();
  }
  if (upper.boundaries) {
    partition.by.reset();
    partition.ahead.reset();
  }
  partition.is_faulty = partition.is_faulty || upper.is_faulty;
  using P = PartitionDescription;
  overlay_fields(partition, upper, &P::column, &P::by, &P::ahead, &P::keep, &P::boundaries, &P::range);
}

}  // namespace

TableDescription without_brackets(TableDescription table) {
  table.name.value = display_name(split_name(table.name.value));
  if (table.distribution) strip_brackets(table.distribution->value.columns);
  if (table.index) strip_brackets(table.index->value.columns);
  if (table.secondary_indexes) {
    for (std::vector<Word>& key : table.secondary_indexes->value) strip_brackets(key);
  }
  if (table.primary_key) strip_brackets(table.primary_key->value);
  if (table.partition.column) strip_brackets(*table.partition.column);
  if (table.sorted_by) strip_brackets(*table.sorted_by);
  for (ColumnDescription& column : table.columns) {
    strip_brackets(column.name);
    if (column.follows) strip_brackets(*column.follows);
  }
  return table;
}

void overlay(TableDescription& table, const TableDescription& upper) {
  if (upper.lost_rows) table.rows.reset();
  if (upper.lost_rows || upper.rows) table.lost_rows = upper.lost_rows;
  table.lost_columns = table.lost_columns || upper.lost_columns;
  using T = TableDescription;
  overlay_fields(table, upper, &T::like, &T::rows, &T::distribution, &T::index, &T::secondary_indexes,
                 &T::primary_key, &T::sorted_by, &T::history, &T::has_statistics, &T::growth);
  overlay_partition(table.partition, upper.partition);
  overlay_columns(table.columns, upper.columns);
}

void mark_unique(TableDescription& table, const std::vector<Word>& key) {
  if (key.size() != 1) return;
  for (ColumnDescription& column : table.columns) {
    if (same_name(column.name.value, key[0].value) && !column.unique && !repeats_values(column)) {
      column.unique = {true, key[0].where};
    }
  }
}

}  // namespace poolsim
