#pragma once

#include "models/catalog/measured.hpp"
#include "models/storage/stored_table.hpp"

namespace poolsim {

// Regroups a columnstore's rows as a real pool's rowgroups were. Each cell keeps its live rows. If the table
// has other rows than the groups, it gets more or fewer groups of the same sizes.
void regroup_as_measured(StoredTable& table, const std::vector<MeasuredGroups>& groups, Instant now);

}  // namespace poolsim
