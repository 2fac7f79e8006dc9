#pragma once

#include "models/session/catalog.hpp"

namespace poolsim {

// The statements that say what exists from the start.
struct Declarations {
  std::vector<Definition> of_schema;                           // tables, views, indexes and functions
  std::vector<std::shared_ptr<const sql::Statement>> derived;  // the CREATE TABLEs that stand for CTAS there
  std::vector<const sql::CreateExternalTable*> external_tables;
  std::vector<const sql::CreateStatistics*> statistics;
  std::vector<const ManagementChange*> management;
  Catalog catalog;  // with the procedures, file formats, data sources and workload groups
  std::size_t refused = 0;
};

// Those under `sql`, and a workload's CREATE TABLE where `described` has that table without its columns.
Declarations gather_declarations(Program& program, const std::vector<TableDescription>& described,
                                 Notes& notes);

}  // namespace poolsim
