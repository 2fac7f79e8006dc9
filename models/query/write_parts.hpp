#pragma once

#include <optional>
#include <string>
#include <vector>

#include "models/query/bind_query.hpp"
#include "models/query/bound_write.hpp"
#include "models/sql/syntax.hpp"

// What the binders of the writing statements share.
namespace poolsim {

BoundWrite bind_create(const sql::CreateTableAs& create, Binding& binding);
BoundWrite bind_export(const sql::CreateExternalTable& create, Binding& binding);
BoundWrite bind_insert(const sql::Insert& insert, Binding& binding);
BoundWrite bind_update(const sql::Update& update, Binding& binding);
BoundWrite bind_delete(const sql::Delete& removal, Binding& binding);
BoundWrite bind_merge(const sql::Merge& merge, Binding& binding);

// Whether the name is that of a CTE, and so no table.
bool names_common_table(const sql::Name& name, const Scope& scope);

// Throws ServiceError if the name is that of a view or an external table.
void check_writable(const sql::Name& name, const Binding& binding);

// The table that an UPDATE, DELETE or MERGE changes.
struct WrittenTable {
  TableId id = 0;
  std::vector<ColumnId> columns;
};

// Finds the one table behind `source`, and marks its scan in `plan`.
WrittenTable mark_written(const FromTable& source, LogicalPtr& plan, const Binding& binding);

// Values as written; null stands for DEFAULT.
Operands bind_values(const std::vector<sql::ExpressionPtr>& values, const Position& where, const Site& site);
Operands bind_assigned(const std::vector<sql::ColumnAssignment>& assignments, const Site& site);

// Both give WriteAction::values, and throw the faults found so far.
std::vector<ExprPtr> inserted_values(const TableDesign& target, const std::vector<sql::Identifier>& columns,
                                     const Operands& values, bool from_query, Binding& binding);
std::vector<ExprPtr> updated_values(const TableDesign& target, const FromTable& source,
                                    const std::vector<sql::ColumnAssignment>& assignments,
                                    const Operands& values, Binding& binding);

// The columns that an action reads. An update reads the whole row, since it may have to write it anew.
std::vector<ColumnId> columns_needed(const WriteAction& action, const std::vector<ColumnId>& old_values);

// The columns that the service knows to hold no NULL.
ColumnSet never_null(const LogicalNode& plan, const Schema& schema);

}  // namespace poolsim
