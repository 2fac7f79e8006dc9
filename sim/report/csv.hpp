#pragma once

#include <iosfwd>
#include <string>

#include "sim/result/grid.hpp"

namespace poolsim {

// Text is quoted, numbers are not, and an absent field is empty.
std::string csv_field(const Grid::Field& field);

// Headings are written as they are, so one that holds a user's words must have been through csv_field.
void write_csv(std::ostream& out, const Grid& grid);

}  // namespace poolsim
