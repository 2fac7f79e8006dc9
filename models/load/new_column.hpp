#pragma once

#include "models/catalog/incoming.hpp"
#include "models/load/column_maker.hpp"
#include "models/load/origins.hpp"
#include "models/load/spans.hpp"

namespace poolsim {

// One column of a load's rows, while it is being worked out.
struct NewColumn {
  ColumnDescription said;
  ValuesPtr usual;  // what it would hold if the load said nothing
  ColumnContents contents;
  Grain grain;
  bool is_key = false;     // it is still to get keys that no table has held
  bool is_placed = false;  // the load gives its value or its range, or that of a column that it follows
};

// One load, and what it finds in the pool.
struct LoadContext {
  const NewRows& rows;
  const ColumnList& filled;  // the columns that the input fills; empty for all
  const TableDesign& design;
  const TableContents* present;  // what the target holds; null for an external table
  const Schema& schema;
  const std::vector<StoredTable>& tables;  // empty when the load is only being checked
  const Origins& origins;
  ColumnMaker& maker;
  Instant start, now;
  Notes& notes;

  double count() const { return static_cast<double>(rows.rows); }
  bool has_rows() const { return present != nullptr && present->rows > 0; }
  // The target's column that the files' column at this place fills.
  std::optional<std::size_t> filled_by(std::size_t file_column) const;
  // These throw InputError. A column of the target goes by its own name or by that in the files.
  std::size_t column_named(const Word& name) const;
  std::size_t table_named(const Word& name) const;
  // What the column that `said` references holds now; null if that is nothing.
  ValuesPtr referenced_by(const ColumnDescription& said) const;
  void assume(const std::string& field, const std::string& value, const std::string& reason) const;
};

std::size_t find_named_column(const TableDesign& design, const Word& name);  // throws InputError
void rise_with(std::vector<NewColumn>& columns, std::size_t follower, std::size_t followed);

// The stages of a load's contents, in their order. All throw InputError.

// As the table's description, its contents, a table like it, or the catalog's guesses have them.
std::vector<NewColumn> usual_columns(const LoadContext& load);
// As the files' `columns` and the load's `values` change them.
void apply_values(const LoadContext& load, std::vector<NewColumn>& columns);

}  // namespace poolsim
