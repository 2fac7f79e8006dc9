#pragma once

#include <set>

#include "sim/advisor/space.hpp"

namespace poolsim::advisor {

struct Pinned {
  std::set<TableId> tables;
  std::set<std::size_t> workloads;  // whose resource class stays
};

// Each of `names` may be a list with commas. Throws InputError if one is unknown.
Pinned find_pinned(const Prepared& prepared, const std::vector<std::string>& names);

// A knob for each field that may change, the largest table's first.
Space lay_out(const Survey& survey, const Pinned& pinned, bool multi_column);

}  // namespace poolsim::advisor
