#pragma once

#include <iosfwd>

#include "sim/result/result.hpp"

namespace poolsim {

// Query histories: their coverage, and predicted beside observed. The grids refer to the result.
Grid logs_grid(const Result& result);
Grid log_statements_grid(const Result& result);

// The same as text, with the columns that are joined, filtered and grouped. Nothing without a log.
void write_logs(std::ostream& out, const Result& result);

}  // namespace poolsim
