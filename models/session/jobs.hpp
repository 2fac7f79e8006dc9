#pragma once

#include "models/session/context.hpp"

// The jobs of statements that need the pool. A job refers to its statement, which must outlive it.
namespace poolsim {

// Any statement but those that the interpreter runs itself. `script` holds it.
Job job_for(const sql::Statement& statement, const ScriptPtr& script, const Context& context);

// The parts of job_for that have files of their own.
Job query_job(const sql::Select& select, const sql::Statement& statement, const Context& context);
Job write_job(const sql::Statement& statement, const Context& context);
Job copy_job(const sql::CopyInto& copy, const sql::Statement& statement, const Context& context);
Job load_job(const LoadAction& load, const Context& context);

Job create_job(const sql::CreateTable& create, const sql::Statement& statement, const Context& context);
Job create_job(const sql::CreateExternalTable& create, const sql::Statement& statement,
               const Context& context);
Job create_job(const sql::CreateView& create, const sql::Statement& statement, bool typed,
               const Context& context);
Job create_job(const sql::CreateProcedure& create, const sql::Statement& statement, const ScriptPtr& script,
               const Context& context);
Job create_job(const sql::CreateFunction& create, const sql::Statement& statement, const Context& context);
Job drop_job(const sql::Drop& drop, const sql::Statement& statement, const Context& context);
Job rename_job(const sql::Rename& rename, const sql::Statement& statement, const Context& context);

Job truncate_job(const sql::Truncate& truncate, const sql::Statement& statement, const Context& context);
Job alter_job(const sql::AlterTable& alter, const sql::Statement& statement, const Context& context);
Job index_job(const sql::CreateIndex& create, const sql::Statement& statement, const Context& context);
Job index_job(const sql::AlterIndex& alter, const sql::Statement& statement, const Context& context);
Job drop_index_job(const sql::Drop& drop, const sql::Statement& statement, const Context& context);

Job statistics_job(const sql::CreateStatistics& create, const sql::Statement& statement,
                   const Context& context);
Job statistics_job(const sql::UpdateStatistics& update, const sql::Statement& statement,
                   const Context& context);
Job drop_statistics_job(const sql::Drop& drop, const sql::Statement& statement, const Context& context);

Job management_job(const sql::Manage& manage, const sql::Statement& statement, const Context& context);
Job management_job(const sql::AlterDatabase& alter, const sql::Statement& statement, const Context& context);

// One step on the control node, which lasts `time` if that is given.
Job control_job(const sql::Statement& statement, const Context& context, CatalogChange change,
                std::optional<Seconds> time = {});

// A job that is one change to one table. `choose` gives the change, and may add to what happens at its end.
using ChooseChange = std::function<Change(TableId, const Context&, CatalogChange& then)>;
Job change_job(const sql::Name& table, LockMode mode, bool governed, const sql::Statement& statement,
               const Context& context, ChooseChange choose);

// Counted from 0; nothing if `syntax` is null.
std::optional<std::size_t> partition_named(const sql::ExpressionPtr& syntax, const TableDesign& design,
                                           const Context& context);

// Documented: a transaction holds no DDL. Assumed: that on temporary tables is allowed.
void require_ddl_allowed(const sql::Name& name, const Context& context);

StoredTable empty_table(TableDesign design, TableDescription description, const Context& context);

}  // namespace poolsim
