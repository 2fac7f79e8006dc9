#pragma once

#include <optional>

#include "models/sql/grammar.hpp"

// The rules for whole statements. Each starts after the keywords that tell which statement it is. Where the
// result is optional, none means a form that has no tree.
namespace poolsim::sql {

// statements.cpp. Of a statement that holds no other; a faulty one is passed, and comes out as Invalid.
Statement read_simple_statement(Cursor& in);
Invalid describe_fault(Cursor& in, std::size_t first, const InputError& error);  // and passes the statement

// control_flow.cpp. Of any statement but CREATE PROCEDURE, outside any block. Never throws.
Statement read_outermost_statement(Cursor& in);

// writes.cpp. From the first keyword of SELECT, INSERT, UPDATE, DELETE or MERGE, or from the WITH before it.
StatementBody parse_query_or_write(Cursor& in);

// definitions.cpp
CreateMode parse_create_mode(Cursor& in);  // CREATE, ALTER or CREATE OR ALTER
StatementBody parse_table_definition(Cursor& in);
CreateView parse_view(Cursor& in, CreateMode mode);
std::optional<StatementBody> parse_drop(Cursor& in);
Rename parse_rename(Cursor& in);
std::optional<StatementBody> parse_schema_change(Cursor& in);
CreateMaterializedView parse_materialized_view(Cursor& in);
AlterMaterializedView parse_materialized_view_change(Cursor& in);

// management.cpp. From the first keyword.
std::optional<StatementBody> parse_management(Cursor& in);
std::optional<Manage> membership_of(const Execute& call);  // sp_addrolemember or sp_droprolemember

// create_table.cpp, alter_table.cpp and indexes.cpp
CreateTable parse_create_table(Cursor& in, Name name);
std::optional<StatementBody> parse_alter_table(Cursor& in);
CreateIndex parse_create_index(Cursor& in);  // after CREATE
AlterIndex parse_alter_index(Cursor& in);

// statistics.cpp
CreateStatistics parse_create_statistics(Cursor& in);
UpdateStatistics parse_update_statistics(Cursor& in);
std::optional<StatementBody> parse_dbcc(Cursor& in);

// loads.cpp
CopyInto parse_copy(Cursor& in);
CreateExternalTable parse_external_table(Cursor& in);
CreateFileFormat parse_file_format(Cursor& in);
CreateDataSource parse_data_source(Cursor& in);

// variables.cpp
CreateProcedure parse_procedure_head(Cursor& in);  // from CREATE or ALTER to AS
CreateFunction parse_function(Cursor& in, CreateMode mode);
Declare parse_declare(Cursor& in);
StatementBody parse_set(Cursor& in);

// execute.cpp
StatementBody parse_execute(Cursor& in);
std::optional<Identifier> constant_argument(const Execute& call, std::size_t position, std::string_view name);

// commands.cpp. From the first keyword of RETURN, THROW, COMMIT and the like.
std::optional<StatementBody> parse_command(Cursor& in);

}  // namespace poolsim::sql
