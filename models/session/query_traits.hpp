#pragma once

#include <set>

#include "models/session/context.hpp"

namespace poolsim {

// What holds for a query whatever the values of its variables.
struct QueryTraits {
  // A column is compared with an expression of variables and constants.
  struct Comparison {
    ExprPtr value;
    std::set<std::string> variables;  // in it
    std::set<TableColumn> columns;    // that column, and those that joins equate with it
    bool is_range = false;
  };

  std::vector<Comparison> comparisons;
  std::set<std::string> plain;   // variables that choose rows by these comparisons alone
  std::uint64_t definition = 0;  // a hash of what it computes, through any views
};

const QueryTraits& traits_of(CachedQuery& query, const sql::Select& select, const Context& context);

// False if it reads the clock or the connection, or draws a random number.
bool is_deterministic(const BoundQuery& query, const Context& context);

}  // namespace poolsim
