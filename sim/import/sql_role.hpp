#pragma once

#include <optional>

#include "sim/import/inputs.hpp"

namespace poolsim::importing {

// Nothing if no statement of it begins as SQL does. A file that defines anything lasting is definitions, and
// so is one that moves no data.
std::optional<SqlRole> role_of(const SourceText& source, Dialect dialect);

}  // namespace poolsim::importing
