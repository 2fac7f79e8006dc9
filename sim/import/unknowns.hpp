#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/import/table_facts.hpp"

namespace poolsim::importing {

// Something that the user should fill in: a table's rows, or a column's values.
struct Unknown {
  std::size_t table = 0;
  std::optional<std::size_t> column;
  double influence = 0;
  std::string reason;
};

// The columns whose values shape a table or the plans on it: its keys, and those that statements join, filter
// or group by.
ColumnList columns_that_matter(const ProjectTable& table);

// A rule of thumb, not a measurement: how often the table is read, times its size where that is known.
double influence_of(const ProjectTable& table, const TableFacts& facts, const Project& project);

// The most influential first. `facts` has an item for each table.
std::vector<Unknown> find_unknowns(const Project& project, const std::vector<TableFacts>& facts);

}  // namespace poolsim::importing
