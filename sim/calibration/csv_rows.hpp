#pragma once

#include <string>
#include <vector>

#include "models/core/source.hpp"

namespace poolsim::calibration {

struct CsvRow {
  Position where;
  std::vector<std::string> fields;  // without the empty ones at its end

  std::string field(std::size_t index) const { return index < fields.size() ? fields[index] : ""; }
};

// Rows with no text are dropped.
std::vector<CsvRow> csv_rows(const SourceText& source, char delimiter);

}  // namespace poolsim::calibration
