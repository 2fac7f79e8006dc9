#pragma once

#include <vector>

#include "models/estimate/cells.hpp"
#include "models/estimate/relation.hpp"

namespace poolsim {

// How many combinations of these columns occur. 1 for none.
double count_groups(const Relation& relation, const std::vector<ColumnId>& keys);

// Those groups by size: skewed keys make a few large ones and many small ones.
Spread spread_of_groups(const Relation& relation, const std::vector<ColumnId>& keys);

// The count among a fraction of the rows that was chosen without regard to those columns.
double count_groups_in_part(const Relation& relation, const std::vector<ColumnId>& keys, double fraction);

// One key's values once each group is a single row in each of `copies` places: hot values flatten.
Values values_after_grouping(const Relation& relation, const std::vector<ColumnId>& keys, ColumnId key,
                             double copies);

}  // namespace poolsim
