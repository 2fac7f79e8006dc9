#pragma once

#include "models/schema/faults.hpp"

namespace poolsim {

// ADD, DROP or ALTER COLUMN, rather than a change of partitions.
bool changes_columns(const sql::AlterTable& alter);

// The table as these statements leave it. Files may come in any order, so all additions come first; and what
// is so already is no fault, since an IF that is not run may guard it.
sql::CreateTable with_changes(sql::CreateTable table, const std::vector<const sql::AlterTable*>& changes,
                              Faults& faults);

}  // namespace poolsim
