#pragma once

#include <vector>

#include "models/core/source.hpp"
#include "models/sql/syntax.hpp"

namespace poolsim::sql {

// Assumed limits, far above real use, that keep every walk of a tree within the stack.
inline constexpr int deepest_nesting = 200;  // brackets, subqueries, CASEs and blocks inside one another
inline constexpr int deepest_tree = 1'000;   // links of chains such as a + b + c or joins, on one path down

// Every statement of the script, in order. Never throws: a faulty statement comes out as one Invalid.
// A batch that ends in GO with a count comes out as a WHILE.
std::vector<Statement> parse_script(const SourceText& source);

}  // namespace poolsim::sql
