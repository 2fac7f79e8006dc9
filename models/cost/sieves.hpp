#pragma once

#include <vector>

#include "models/cost/profile.hpp"
#include "models/query/logical_plan.hpp"

namespace poolsim {

// A test that a columnstore scan applies as it decodes: its predicates, or the bitmap of a join's keys.
struct Sieve {
  ColumnSet columns;
  double test_ns = 0;
  double kept = 1;  // of the rows that are read
};

// The CPU time for each compressed row. The sieve that keeps least goes first, and a column is decoded only
// for the rows that are left when it is first needed.
double decoding_ns(std::vector<Sieve> sieves, std::size_t columns, const Profile& profile);

}  // namespace poolsim
