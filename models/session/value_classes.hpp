#pragma once

#include "models/session/context.hpp"

// Which executions of a query may share a costing.
namespace poolsim {

// A hash of the values of the variables that the query reads.
Key exact_values(const BoundQuery& query, const Context& context);

// The same, but equal for drawn values that cost about the same.
Key classes_of_values(CachedQuery& query, const sql::Select& select, const Context& context);

bool reads_drawn_value(const BoundQuery& query, const Context& context);

}  // namespace poolsim
