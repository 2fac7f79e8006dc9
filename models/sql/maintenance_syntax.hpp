#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "models/sql/definition_syntax.hpp"

// Statements that change or show how a table is stored.
namespace poolsim::sql {

enum class IndexAction { rebuild, reorganize, disable };

// ALTER INDEX, and ALTER TABLE ... REBUILD, which arrives as ALTER INDEX ALL.
struct AlterIndex {
  std::optional<Identifier> index;  // none for ALL
  Name table;
  IndexAction action{};
  ExpressionPtr partition;  // its number; null for all
  bool compress_all_row_groups = false;
  std::optional<int> maxdop;
  bool written_as_alter_table = false;
  std::vector<Skipped> ignored;
};

struct SplitRange {
  ExpressionPtr boundary;
};

struct MergeRange {
  ExpressionPtr boundary;
};

struct SwitchPartition {
  ExpressionPtr partition;  // its number; null for the whole table
  Name target;
  ExpressionPtr target_partition;  // likewise
  bool truncate_target = false;
};

// ADD of columns, constraints or both.
struct AddToTable {
  std::vector<ColumnDefinition> columns;
  std::vector<KeyConstraint> keys;
  std::vector<Skipped> ignored;
  std::vector<DefaultConstraint> defaults;
};

struct DropFromTable {
  std::vector<Identifier> columns, constraints;
  bool if_exists = false;
};

struct AlterColumn {
  ColumnDefinition column;
};

struct AlterTable {
  Name table;
  std::variant<SplitRange, MergeRange, SwitchPartition, AddToTable, DropFromTable, AlterColumn> action;
};

struct CreateStatistics {
  Identifier name;
  Name table;
  std::vector<Identifier> columns;
  ExpressionPtr filter;                  // WHERE; may be null
  std::optional<double> sample_percent;  // 100 for FULLSCAN; none for the default sample
  std::vector<Skipped> ignored;
};

struct UpdateStatistics {
  Name table;
  std::vector<Identifier> names;         // empty for all
  std::optional<double> sample_percent;  // as above
  bool resample = false;
  std::vector<Skipped> ignored;
};

enum class DbccCommand {
  show_space_used,
  show_partition_stats,
  show_view_overhead,
  drop_result_cache,
  drop_clean_buffers
};

struct Dbcc {
  DbccCommand command{};
  std::optional<Name> table;  // none for the whole database
};

}  // namespace poolsim::sql
