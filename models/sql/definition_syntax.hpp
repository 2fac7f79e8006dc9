#pragma once

#include <optional>
#include <string>
#include <vector>

#include "models/catalog/description.hpp"
#include "models/core/diagnostics.hpp"
#include "models/sql/query_syntax.hpp"

// Statements that make, rename or drop an object.
namespace poolsim::sql {

struct ColumnDefinition {
  Identifier name;
  Located<DataType> type;
  Stated<bool> nullable;
  bool identity = false;
  ExpressionPtr default_value;  // may be null
};

// PRIMARY KEY or UNIQUE, on a column or on the table.
struct KeyConstraint {
  Position where;
  bool primary = false;
  std::vector<Identifier> columns;
};

struct PartitionClause {
  Identifier column;
  RangeSide range = RangeSide::left;
  Located<std::vector<Located<Value>>> boundaries;  // as written: any order, not yet of the column's type
};

// The WITH (...) of CREATE TABLE and of CTAS.
struct TableOptions {
  Stated<KeyedChoice<DistributionKind>> distribution;
  Stated<KeyedChoice<IndexKind>> index;
  std::optional<PartitionClause> partition;
};

// DEFAULT value FOR column, of a column that the statement does not itself define.
struct DefaultConstraint {
  Identifier column;
  ExpressionPtr value;
};

// The last part of a temporary table's name begins with #, with or without a schema before it.
struct CreateTable {
  Name name;
  std::vector<ColumnDefinition> columns;
  std::vector<KeyConstraint> keys;
  TableOptions options;
  std::vector<Skipped> ignored;  // clauses that are read but not simulated, such as a foreign key
  std::vector<DefaultConstraint> defaults;
};

// CTAS, and SELECT ... INTO, which has no columns and no options.
struct CreateTableAs {
  Name name;
  std::vector<Identifier> columns;  // may be empty
  TableOptions options;
  Select select;
  bool select_into = false;
};

enum class CreateMode { create, alter, create_or_alter };

struct CreateView {
  Name name;
  std::vector<Identifier> columns;
  QueryPtr query;
  CreateMode mode = CreateMode::create;
};

struct CreateIndex {
  Identifier name;
  Name table;
  bool unique = false;
  bool clustered = false;
  bool columnstore = false;
  std::vector<Identifier> columns;  // the key, or the ORDER of a clustered columnstore
  bool drop_existing = false;
  std::optional<int> maxdop;
  std::vector<Skipped> ignored;
};

enum class ObjectKind { table, external_table, view, procedure, index, statistics, function };

struct DroppedObject {
  Name name;                       // of an index or statistics: its table
  std::optional<Identifier> part;  // the index or statistics
};

struct Drop {
  ObjectKind kind{};
  bool if_exists = false;
  std::vector<DroppedObject> objects;  // one or more
};

// RENAME OBJECT name [COLUMN column] TO new_name; also sp_rename and ALTER SCHEMA ... TRANSFER.
struct Rename {
  Name name;
  std::optional<Identifier> column;
  Identifier new_name;
  std::optional<Identifier> new_schema;
};

}  // namespace poolsim::sql
