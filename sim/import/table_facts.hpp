#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/import/exports.hpp"
#include "sim/import/project.hpp"

namespace poolsim::importing {

// What all the exports together say of one table.
struct TableFacts {
  std::optional<double> rows;
  bool rows_are_estimated = false;  // from its size
  std::string source;               // of the rows
  Bytes size;
  std::string distribution, index;  // as a scenario spells them, if an export names them
  std::vector<double> rows_per_distribution, rows_per_partition;
  std::vector<MeasuredGroups> rowgroups;
  std::map<std::size_t, ColumnDescription> columns;
};

// `exported` are all about this table. What is doubtful or not used goes to `notes` as a skip. Throws
// InputError.
TableFacts facts_of(const ProjectTable& table, const std::vector<const ExportedTable*>& exported,
                    Notes& notes);

}  // namespace poolsim::importing
