#pragma once

#include "models/query/view_definition.hpp"
#include "models/session/context.hpp"

// A materialized view is an ordinary view, and beside it a table that holds its rows but that no statement
// can name. docs/models/materialized-views.md has the rules and their sources.
namespace poolsim {

// materialized_views.cpp

// Stores the rows of the views among the definitions. Their tables must be filled.
void fill_views(Warehouse& warehouse, const PoolSettings& settings, Notes& notes);

// The query as it reads the views that spare it rows; nothing if none does. It holds only until one of its
// tables changes.
std::optional<BoundQuery> through_views(const BoundQuery& query, const Context& context);

// The stored rows that a name stands for, a table's or a materialized view's. Throws ServiceError.
TableId table_or_view(const sql::Name& name, const Context& context);
TableId materialized_view(const sql::Name& name, const Context& context);

// materialized_jobs.cpp

Job view_job(const sql::CreateMaterializedView& create, const sql::Statement& statement, bool typed,
             const Context& context);
Job view_job(const sql::AlterMaterializedView& alter, const sql::Statement& statement,
             const Context& context);

// materialized_upkeep.cpp

// As underway_with, for a write whose table may have views: their upkeep joins its steps and its transaction.
Underway underway_with_upkeep(Evaluation evaluation, const Request& compiled, const Context& context);

// Each throws ServiceError if a view forbids `action` on its table: the first while the view is enabled, and
// the second for as long as it exists.
void require_no_enabled_view(TableId table, const std::string& action, const Warehouse& warehouse);
void require_no_view(TableId table, const std::string& action, const Warehouse& warehouse);
// Likewise, if the change drops, alters or renames a column that a view reads.
void require_columns_kept(TableId table, const Redesign& change, const Warehouse& warehouse);

// After the table's columns have changed places.
void rebind_views_on(TableId table, Warehouse& warehouse);

}  // namespace poolsim
