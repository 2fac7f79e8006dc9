#pragma once

#include "models/load/new_column.hpp"

namespace poolsim {

// The part of a load that another table already holds.
struct Matched {
  double rows = 0;
  std::map<std::size_t, ValuesPtr> values;  // of those rows, by the target's column
  std::map<std::size_t, ValuesPtr> held;    // all that the other table holds in the matched columns
};

// Works out `matches`. Makes the columns that it decides rise together, and one of them a key if nothing else
// keeps the remaining rows from matching. Throws InputError.
Matched find_matched(const LoadContext& load, std::vector<NewColumn>& columns);

}  // namespace poolsim
