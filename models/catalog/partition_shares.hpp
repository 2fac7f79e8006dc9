#pragma once

#include <optional>
#include <vector>

#include "models/catalog/design.hpp"
#include "models/catalog/values.hpp"

namespace poolsim {

// A column's values, made as common in each partition's range as `rows` says. So filters on the column, and
// other ways to partition by it, see the same shape. Nothing if its values have no order.
std::optional<Values> with_partition_rows(const Values& values, const Partitioning& partitioning,
                                          const std::vector<double>& rows);

}  // namespace poolsim
