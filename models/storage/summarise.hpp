#pragma once

#include "models/storage/rowgroup_map.hpp"
#include "models/storage/stored_table.hpp"
#include "models/storage/summary.hpp"

namespace poolsim {

TableSummary summarise(const StoredTable& table);
TableSummary summarise(const StoredTable& table, RowgroupMap& map);  // which it fills in the same pass

}  // namespace poolsim
