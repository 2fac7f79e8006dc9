#pragma once

#include "sim/history/records.hpp"
#include "sim/sheet/sheet.hpp"

namespace poolsim::history {

// Its header, if it has one, is the first line that names a column of SQL.
sheet::Sheet open_sheet(const Options& options);

// `sheet` is from open_sheet, and has a header.
std::unique_ptr<Records> records_of(const Options& options, sheet::Sheet sheet, Notes& notes);

}  // namespace poolsim::history
