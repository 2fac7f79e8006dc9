#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "models/dialect/dialect.hpp"
#include "sim/history/options.hpp"
#include "sim/sheet/csv_rows.hpp"

namespace poolsim::history {

// Which column of a history holds what.
struct Layout {
  std::string_view source = "list";
  std::optional<Dialect> dialect;  // that the headings imply
  sheet::Column sql, full_sql, part;
  sheet::Column start, start_date, later_start, end, elapsed, count;
  Seconds elapsed_unit{1};
  sheet::Column user, session, label, resource_class, database;
  sheet::Column status, error, aborted;

  int known_columns() const;
  std::vector<std::string> unread_headings(const sheet::Row& header) const;
};

// `sql` is empty if the row is no history's header.
Layout layout_of(const sheet::Row& header, const Options& options);

// Throws InputError if `columns` names a heading that is not there.
void check_renames(const sheet::Row& header, const Options& options);

}  // namespace poolsim::history
