#pragma once

#include "models/catalog/measured.hpp"
#include "sim/scenario/members.hpp"

namespace poolsim::reader {

// The counts and the rowgroups of a table's `measured`.
Measured read_measured_figures(const Members& members, Notes& notes);

}  // namespace poolsim::reader
