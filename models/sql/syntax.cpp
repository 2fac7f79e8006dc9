#include "models/sql/syntax.hpp"

#include <array>

#include "models/core/overloaded.hpp"

namespace poolsim::sql {
namespace {

struct KindName {
  std::string operator()(const Select&) const { return "SELECT"; }
  std::string operator()(const CreateTable&) const { return "CREATE TABLE"; }
  std::string operator()(const CreateTableAs& table) const {
    return table.select_into ? "SELECT INTO" : "CREATE TABLE AS SELECT";
  }
  std::string operator()(const CreateView& view) const {
    return view.mode == CreateMode::alter ? "ALTER VIEW" : "CREATE VIEW";
  }
  std::string operator()(const CreateIndex&) const { return "CREATE INDEX"; }
  std::string operator()(const Drop& drop) const {
    constexpr std::array kinds{"TABLE", "EXTERNAL TABLE", "VIEW",    "PROCEDURE",
                               "INDEX", "STATISTICS",     "FUNCTION"};
    return std::string("DROP ") + kinds.at(static_cast<std::size_t>(drop.kind));
  }
  std::string operator()(const Rename& rename) const {
    return rename.new_schema ? "ALTER SCHEMA" : "RENAME OBJECT";
  }
  std::string operator()(const Insert&) const { return "INSERT"; }
  std::string operator()(const Update&) const { return "UPDATE"; }
  std::string operator()(const Delete&) const { return "DELETE"; }
  std::string operator()(const Merge&) const { return "MERGE"; }
  std::string operator()(const Truncate&) const { return "TRUNCATE TABLE"; }
  std::string operator()(const AlterIndex& alter) const {
    return alter.written_as_alter_table ? "ALTER TABLE" : "ALTER INDEX";
  }
  std::string operator()(const AlterTable&) const { return "ALTER TABLE"; }
  std::string operator()(const CreateStatistics&) const { return "CREATE STATISTICS"; }
  std::string operator()(const UpdateStatistics&) const { return "UPDATE STATISTICS"; }
  std::string operator()(const Dbcc&) const { return "DBCC"; }
  std::string operator()(const CopyInto&) const { return "COPY INTO"; }
  std::string operator()(const CreateExternalTable& table) const {
    return table.select ? "CREATE EXTERNAL TABLE AS SELECT" : "CREATE EXTERNAL TABLE";
  }
  std::string operator()(const CreateFileFormat&) const { return "CREATE EXTERNAL FILE FORMAT"; }
  std::string operator()(const CreateDataSource&) const { return "CREATE EXTERNAL DATA SOURCE"; }
  std::string operator()(const CreateProcedure& procedure) const {
    return procedure.mode == CreateMode::alter ? "ALTER PROCEDURE" : "CREATE PROCEDURE";
  }
  std::string operator()(const CreateFunction& function) const {
    return function.mode == CreateMode::alter ? "ALTER FUNCTION" : "CREATE FUNCTION";
  }
  std::string operator()(const Declare&) const { return "DECLARE"; }
  std::string operator()(const SetVariable&) const { return "SET"; }
  std::string operator()(const SelectVariables&) const { return "SELECT INTO VARIABLE"; }
  std::string operator()(const SetOption&) const { return "SET"; }
  std::string operator()(const Block&) const { return "BEGIN...END"; }
  std::string operator()(const If&) const { return "IF"; }
  std::string operator()(const While&) const { return "WHILE"; }
  std::string operator()(const TryCatch&) const { return "TRY...CATCH"; }
  std::string operator()(const Break&) const { return "BREAK"; }
  std::string operator()(const Continue&) const { return "CONTINUE"; }
  std::string operator()(const Return&) const { return "RETURN"; }
  std::string operator()(const Throw&) const { return "THROW"; }
  std::string operator()(const RaiseError&) const { return "RAISERROR"; }
  std::string operator()(const Print&) const { return "PRINT"; }
  std::string operator()(const WaitFor&) const { return "WAITFOR"; }
  std::string operator()(const Execute&) const { return "EXEC"; }
  std::string operator()(const ExecuteText&) const { return "EXEC"; }
  std::string operator()(const Transaction& transaction) const {
    constexpr std::array kinds{"BEGIN TRANSACTION", "COMMIT", "ROLLBACK"};
    return kinds.at(static_cast<std::size_t>(transaction.action));
  }
  std::string operator()(const Manage& manage) const {
    constexpr std::array kinds{"CREATE WORKLOAD GROUP", "CREATE WORKLOAD CLASSIFIER", "DROP WORKLOAD GROUP",
                               "DROP WORKLOAD CLASSIFIER", "ALTER ROLE"};
    const auto* group = std::get_if<GroupDefinition>(&manage.change);
    return group != nullptr && group->alters ? "ALTER WORKLOAD GROUP" : kinds.at(manage.change.index());
  }
  std::string operator()(const AlterDatabase&) const { return "ALTER DATABASE"; }
  std::string operator()(const CreateMaterializedView&) const { return "CREATE MATERIALIZED VIEW"; }
  std::string operator()(const AlterMaterializedView&) const { return "ALTER MATERIALIZED VIEW"; }
  std::string operator()(const Other& other) const { return other.kind; }
  std::string operator()(const Invalid& invalid) const { return invalid.kind; }
};

}  // namespace

std::string kind_of(const Statement& statement) {
  return std::visit(KindName{}, statement.body);
}

void for_each_nested(const Statement& statement, const std::function<void(const Statement&)>& visit) {
  const auto enter = [&](const Statements& statements) {
    for (const Statement& inner : statements) {
      visit(inner);
      for_each_nested(inner, visit);
    }
  };
  std::visit(
      Overloaded{[&](const CreateProcedure& procedure) { enter(procedure.body); },
                 [&](const Block& block) { enter(block.body); }, [&](const While& loop) { enter(loop.body); },
                 [&](const If& branch) {
                   enter(branch.then);
                   enter(branch.otherwise);
                 },
                 [&](const TryCatch& attempt) {
                   enter(attempt.body);
                   enter(attempt.handler);
                 },
                 [](const auto&) {}},
      statement.body);
}

}  // namespace poolsim::sql
