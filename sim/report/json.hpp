#pragma once

#include <iosfwd>
#include <string>

#include "sim/result/grid.hpp"
#include "sim/result/result.hpp"

namespace poolsim {

void write_json(std::ostream& out, const Result& result);
void write_json(std::ostream& out, const Explanation& explanation);
void write_json(std::ostream& out, const Grid& grid);  // an array of objects, one on each line

// Without the rows that may be millions: a result's snapshots, and all but the first of a view.
void write_abridged_json(std::ostream& out, const Result& result);
void write_abridged_json(std::ostream& out, const Grid& view, const std::string& name);

}  // namespace poolsim
