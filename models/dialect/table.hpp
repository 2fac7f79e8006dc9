#pragma once

#include <optional>
#include <string>
#include <vector>

#include "models/dialect/grammar.hpp"

namespace poolsim::dialect {

struct ColumnDraft : KnownColumn {
  Sql place, identity, default_value;
};

struct KeyDraft {
  Sql place;
  std::string name;
  std::vector<std::string> columns;
  bool primary = false;
};

// One level of PARTITION BY.
struct Level {
  std::string column;
  std::vector<Sql> boundaries;  // none if it does not carry over
  bool is_left = false, is_dates = false;
};

// What CREATE TABLE or ALTER TABLE says, before it is fitted to Synapse.
struct TableDraft {
  ObjectName name;
  std::vector<ColumnDraft> columns;
  std::vector<KeyDraft> keys, indexes;
  std::optional<KeyDraft> distribution;  // without columns for NO PRIMARY INDEX and RANDOM
  std::vector<std::string> organized_on;
  Sql partition;
  std::vector<std::string> dropped;  // attributes and options that Synapse has no use for

  void drop(const std::string& attribute);
  const ColumnDraft* find(std::string_view column) const;
};

// table_elements.cpp
bool at_constraint(const Reader& in);
void read_table_element(Reader& in, TableDraft& table);
Sql column_definition(const ColumnDraft& column);
Sql key_definition(const KeyDraft& key);
void note_dropped(Reader& in, const TableDraft& table);

// table_clauses.cpp
void read_table_options(Reader& in, TableDraft& table);  // between the name and the columns
void read_table_clauses(Reader& in, TableDraft& table);  // after the columns or the query
Sql index_definition(Reader& in, const ObjectName& table, const KeyDraft& index);

// table_design.cpp
std::vector<std::string> choose_hash_key(Reader& in, TableDraft& table);
Sql distribution_option(const TableDraft& table, const std::vector<std::string>& hash_key);
Sql storage_option(Reader& in, const TableDraft& table);

// partitions.cpp and ranges.cpp
Sql read_partitioning(Reader& in, const TableDraft& table);  // after PARTITION BY; may be empty
Level read_ranges(Reader& in, const TableDraft& table);      // inside RANGE_N
Level read_cases(Reader& in, const TableDraft& table);       // inside CASE_N

}  // namespace poolsim::dialect
