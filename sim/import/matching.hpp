#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/import/exports.hpp"
#include "sim/import/project.hpp"

namespace poolsim::importing {

// Where nothing is defined, the exports' own tables, with the columns that they name or else a stand-in.
// `given` is the table of exports that name none.
std::vector<ProjectTable> tables_of_exports(const std::vector<ExportedTable>& exported,
                                            const std::optional<std::string>& given);

// For each table, the exports' word on it. Those that match none go to `notes` as skips.
std::vector<std::vector<const ExportedTable*>> match_exports(const std::vector<ExportedTable>& exported,
                                                             const std::vector<ProjectTable>& tables,
                                                             const std::optional<std::string>& given,
                                                             Notes& notes);

}  // namespace poolsim::importing
