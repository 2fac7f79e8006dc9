#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "models/schema/faults.hpp"

namespace poolsim {

// Everything that the input says about one table.
struct TableSources {
  std::string key;
  const sql::CreateTable* ddl = nullptr;
  bool ddl_is_typed = false;
  const sql::Statement* statement = nullptr;  // that holds `ddl`
  std::vector<const sql::CreateIndex*> indexes;
  std::vector<const sql::AlterTable*> changes;
  std::optional<TableDescription> described;

  std::string name() const;
};

// The input, sorted by object. Maps and sets are keyed by object_key().
struct Sources {
  std::vector<TableSources> tables;  // those of the scenario in its order, then the rest in the DDL's
  std::map<std::string, std::size_t> table_index;
  std::map<std::string, View> views;
  std::map<std::string, Diagnostic> unreadable;  // why the object's CREATE was skipped
  std::set<std::string> broken;

  decltype(Schema::functions) functions;
  std::map<std::string, std::string> other_names;

  const std::string& key_of(const std::string& key) const;  // through `other_names`
  std::vector<std::string> table_names_near(const std::string& key) const;
};

Sources gather_sources(const std::vector<Definition>& statements,
                       const std::vector<TableDescription>& described, Faults& faults, Notes& notes);

}  // namespace poolsim
