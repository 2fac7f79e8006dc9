#pragma once

#include "sim/history/records.hpp"

namespace poolsim::history {

// A file without a header: a statement on each line, perhaps with a count before or after it, or statements
// of many lines that end in a semicolon or GO. Null if its first lines are neither, or if `header_line` (0
// for none) comes before them.
std::unique_ptr<Records> open_plain_list(const Options& options, int header_line, Notes& notes);

}  // namespace poolsim::history
