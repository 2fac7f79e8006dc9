#pragma once

#include <iosfwd>
#include <vector>

#include "sim/import/unknowns.hpp"

namespace poolsim::importing {

// Every table, the most influential first. Without `is_defined`, their columns are written too.
void write_tables(std::ostream& out, const Project& project, const std::vector<TableFacts>& facts,
                  const std::vector<Unknown>& unknowns, bool is_defined);

}  // namespace poolsim::importing
