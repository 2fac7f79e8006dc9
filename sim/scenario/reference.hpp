#pragma once

#include <string>

#include "models/core/source.hpp"
#include "sim/scenario/fields.hpp"

namespace poolsim::reader {

std::string values_of(const Field& field);  // in Markdown

// The page, with a fresh table of keys after each line such as <!-- keys of a table -->, or
// <!-- keys of a workload: days, day_of_month --> for only some. Throws InputError for an unknown name.
std::string with_key_tables(const SourceText& page);

}  // namespace poolsim::reader
