#pragma once

#include <vector>

#include "models/catalog/column_contents.hpp"
#include "models/catalog/references.hpp"

namespace poolsim {

// Works out what every table holds from what was said, fills the gaps and lists what it guessed.
// Also gives calendar partitions (`by:`) their boundaries, which depend on the column's range.
std::vector<TableContents> resolve_contents(std::vector<TableDesign>& designs,
                                            const std::vector<TableDescription>& descriptions,
                                            const QueryClues& clues, Instant now, Notes& notes);
// The same, with references that were found before.
std::vector<TableContents> resolve_contents(std::vector<TableDesign>& designs,
                                            const std::vector<TableDescription>& descriptions,
                                            const References& references, const QueryClues& clues,
                                            Instant now, Notes& notes);

using ResolvedColumns = std::vector<std::vector<ResolvedColumn>>;  // by table
ResolvedColumns resolve_columns(const DescribedTables& tables, const References& references,
                                const QueryClues& clues, Instant now, Notes& notes);

}  // namespace poolsim
