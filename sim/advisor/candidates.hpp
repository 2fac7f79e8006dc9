#pragma once

#include "sim/advisor/space.hpp"

// What is worth trying for each field. The first of each list is the design as given.
namespace poolsim::advisor {

std::vector<Choice> distribution_choices(const Survey& survey, const std::vector<TableId>& tables,
                                         bool multi_column);
std::vector<Choice> index_choices(const Survey& survey, TableId table);
std::vector<Choice> partition_choices(const Survey& survey, TableId table);
std::vector<Choice> class_choices(ResourceClass given);

Choice hashed_on(ColumnList key);
inline const Choice replicated{.distribution = DistributionKind::replicate};

// For all of the tables, which SWITCH ties together.
bool allows(const Survey& survey, const std::vector<TableId>& tables, const Choice& distribution);

// False if a `slide` would be left without a window.
bool can_lose_partitions(const Survey& survey, TableId table);

}  // namespace poolsim::advisor
