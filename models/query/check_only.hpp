#pragma once

#include "models/query/bound_write.hpp"

// As bind_select and bind_write, without the passes that take most of their time. The faults, the columns and
// their uses are the same; the plans are not fit to be run.
namespace poolsim {

namespace sql {
struct Select;
}

BoundQuery check_select(const sql::Select& select, const Surroundings& surroundings);
BoundWrite check_write(const sql::Statement& statement, const Surroundings& surroundings);

}  // namespace poolsim
