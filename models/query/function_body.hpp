#pragma once

#include <map>
#include <string>

#include "models/query/binding.hpp"

namespace poolsim {

using Locals = std::map<std::string, ExprPtr>;  // by name in lower case, with the @

// The value of a scalar function as one expression over its arguments. Null if it cannot be written so: the
// body loops, calls itself, reads a table or grows too large.
ExprPtr written_out(const sql::CreateFunction& function, Locals arguments, Binding& binding);

}  // namespace poolsim
