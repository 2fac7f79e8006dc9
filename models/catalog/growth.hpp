#pragma once

#include <vector>

#include "models/catalog/projection.hpp"
#include "models/catalog/resolve.hpp"

namespace poolsim {

// Tables on their way from the described time to the projected one; see docs/models/growth.md.
struct Growing {
  const std::vector<TableDesign>& designs;
  std::vector<TableDescription>& descriptions;  // these are rewritten
  const References& references;
  const ResolvedColumns& before;
  const Projection& projection;
  Notes& notes;

  DescribedTables tables() const { return {designs, descriptions}; }
  ColumnDescription& said(TableColumn at) const { return descriptions[at.table].columns[at.column]; }
  const ResolvedColumn& resolved(TableColumn at) const { return before[at.table][at.column]; }
  double rate(std::size_t table) const;
  std::vector<TableColumn> ancestors(TableColumn at) const;  // the column that it references, and so on
  bool is_key(TableColumn at) const;                         // ask before the rows have grown
};

// The dates from `first` up to, but without, `end`.
struct DateSpan {
  Instant first, end;
  bool operator==(const DateSpan&) const = default;
};

struct MovedDates {
  std::map<TableColumn, DateSpan> spans;    // of the columns that have changed
  std::map<std::size_t, double> calendars;  // by table: how many times as long each has become
};

MovedDates move_dates(const Growing& growing);

// Rows, keys and references. Throws InputError.
void grow_tables(const Growing& growing, const MovedDates& moved);

}  // namespace poolsim
