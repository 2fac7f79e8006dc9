#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "sim/compare/comparison.hpp"

namespace poolsim::comparing {

std::vector<std::string> verdict_of(const Comparison& comparison);

// The input, workloads, tables, bill and findings of each contrast.
void write_contrasts(std::ostream& out, const Comparison& comparison);

}  // namespace poolsim::comparing
