#pragma once

#include <functional>
#include <optional>
#include <string>
#include <variant>

#include "models/core/diagnostics.hpp"
#include "models/sql/definition_syntax.hpp"
#include "models/sql/load_syntax.hpp"
#include "models/sql/maintenance_syntax.hpp"
#include "models/sql/pool_syntax.hpp"
#include "models/sql/procedure_syntax.hpp"
#include "models/sql/query_syntax.hpp"
#include "models/sql/write_syntax.hpp"

namespace poolsim::sql {

// A statement whose end is known, but which has no tree.
struct Other {
  std::string kind;  // GRANT, CREATE USER, DBCC FREEPROCCACHE ...
  bool moves_data = false;
};

struct Invalid {
  Diagnostic fault;
  // What the statement set out to be (SELECT, CREATE TABLE ...) and to define, as far as it was read.
  std::string kind;
  std::optional<Name> defines;
};

using StatementBody =
    std::variant<Select, CreateTable, CreateTableAs, CreateView, CreateIndex, Drop, Rename, Insert, Update,
                 Delete, Merge, Truncate, AlterIndex, AlterTable, CreateStatistics, UpdateStatistics, Dbcc,
                 CopyInto, CreateExternalTable, CreateFileFormat, CreateDataSource, CreateProcedure, Declare,
                 SetVariable, SelectVariables, SetOption, Block, If, While, TryCatch, Break, Continue, Return,
                 Throw, RaiseError, Print, WaitFor, Execute, ExecuteText, Transaction, Manage, AlterDatabase,
                 CreateMaterializedView, AlterMaterializedView, CreateFunction, Other, Invalid>;

struct Statement {
  Position where;
  // Safe to show: it holds no credential. Of a statement that holds others, only the head. Empty for Invalid.
  std::string text;
  StatementBody body;
  bool starts_batch = false;  // the first of a script or after GO, where the variables before it end
};

// INSERT, CREATE TABLE AS SELECT, ALTER INDEX, IF ...
std::string kind_of(const Statement& statement);

// The one given for this parameter, by position or by name; null if there is none.
const Argument* find_argument(const Execute& call, std::size_t position, std::string_view parameter);

// Visits every statement inside this one at any depth, in the order written. It enters a procedure's body,
// but not a function's.
void for_each_nested(const Statement& statement, const std::function<void(const Statement&)>& visit);

}  // namespace poolsim::sql
