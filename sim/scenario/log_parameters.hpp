#pragma once

#include "models/core/source.hpp"

namespace poolsim::reader {

// Drivers send a statement and its values apart, and a log keeps only the statement. This puts a placeholder,
// whose value is unknown, for each ? and each variable that the T-SQL does not declare. It drops a list of
// types in front: (@P1 int), or the DECLARE that Teradata's USING became. False if there is no parameter.
bool mark_parameters(SourceText& sql, bool had_using);

}  // namespace poolsim::reader
