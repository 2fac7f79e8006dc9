#pragma once

#include <vector>

#include "models/catalog/description.hpp"
#include "models/core/diagnostics.hpp"
#include "models/schema/schema.hpp"
#include "models/sql/syntax.hpp"

namespace poolsim {

struct Definitions {
  Schema schema;
  // For each table of the schema: its DDL, what it is `like`, and the scenario's words, merged. The columns
  // are those of the design, in its order.
  std::vector<TableDescription> descriptions;
};

struct Definition {
  const sql::Statement* statement =
      nullptr;         // CREATE TABLE, VIEW, INDEX or FUNCTION; ALTER TABLE; RENAME; Invalid
  bool typed = false;  // a fault is an error, rather than a skip
};

// Statements may come in any order. `partition.by` leaves a Partitioning with its column and no boundaries.
// The caller reports an Invalid statement; passing it too keeps its object from drawing a misleading fault.
Definitions define(const std::vector<Definition>& statements, const std::vector<TableDescription>& described,
                   Notes& notes);

}  // namespace poolsim
