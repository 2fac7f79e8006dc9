#pragma once

#include "models/catalog/projection.hpp"
#include "models/catalog/references.hpp"
#include "models/schema/definitions.hpp"
#include "models/session/program.hpp"

namespace poolsim {

// Rewrites the tables' descriptions and boundaries as they would be at the projected start.
void project_tables(Definitions& defined, const References& references, const QueryClues& clues,
                    const Projection& projection, Notes& notes);

// Dates that are written out in statements, loads and parameters do not move.
void list_literal_dates(const Program& program, const std::vector<FileSet>& files, Notes& notes);

}  // namespace poolsim
