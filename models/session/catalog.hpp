#pragma once

#include <map>
#include <optional>
#include <string>

#include "models/pool/workload_management.hpp"
#include "models/schema/definitions.hpp"
#include "models/schema/other_names.hpp"
#include "models/session/program.hpp"

namespace poolsim {

// Everything that statements can name. The run changes one, and the check before it another.
struct Catalog {
  Schema schema;
  std::map<std::string, Procedure> procedures;                    // by object_key()
  std::map<std::string, std::optional<FileFormat>> file_formats;  // by name in lower case
  std::map<std::string, std::string> data_sources;                // likewise, to their locations
  WorkloadManagement management;
  std::optional<bool> result_cache;  // as the definitions set it

  bool has(const std::string& key) const;  // a table, view, procedure or function

  // Each replaces one of the same name; but a stand-in goes on running in place of a procedure.
  void define(const sql::CreateView& view, bool typed);
  void define(const sql::CreateProcedure& procedure, const ScriptPtr& script);
  void define(const sql::CreateFunction& function);
  void define(const sql::CreateFileFormat& format);
  void define(const sql::CreateDataSource& source);

  External place_of(const sql::CreateExternalTable& table) const;
  TableDesign design_of(const sql::CreateExternalTable& table) const;  // not of CETAS
  std::optional<FileFormat> format_of(const sql::CopyInto& copy) const;
};

// The one table that a CREATE TABLE defines. Throws InputError.
Definitions definition_of(const sql::Statement& create_table, Notes& notes);

// `description`, without rows and with every column of the design.
TableDescription described_as_empty(const TableDesign& design, TableDescription description = {});

// Of CTAS, SELECT INTO and CETAS; null for other writes.
const sql::Name* name_created_by(const sql::Statement& statement);

}  // namespace poolsim
