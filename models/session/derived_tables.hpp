#pragma once

#include "models/session/declarations.hpp"

namespace poolsim {

// The keys of those that a CREATE TABLE with columns defines.
std::set<std::string> tables_with_ddl(const std::vector<Definition>& statements);

// Puts in the place of each CTAS of `all.of_schema` the CREATE TABLE with its query's columns, so that the
// table exists from the start. Gives those that are dealt with. The others name a table that has DDL of its
// own, or have a query that does not bind.
std::set<const sql::Statement*> derive_tables(Declarations& all,
                                              const std::vector<TableDescription>& described, Notes& notes);

}  // namespace poolsim
