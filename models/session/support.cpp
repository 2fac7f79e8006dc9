#include "models/session/support.hpp"

#include <algorithm>
#include <array>

#include "models/core/text.hpp"
#include "models/session/catalog.hpp"

namespace poolsim {
namespace {

constexpr auto kinds_without_effect = std::to_array<std::string_view>(
    {"USE", "CREATE SCHEMA", "DROP SCHEMA", "GRANT", "DENY", "REVOKE", "CREATE MASTER KEY",
     "CREATE CREDENTIAL", "ALTER CREDENTIAL", "DROP CREDENTIAL", "DROP EXTERNAL FILE FORMAT",
     "DROP EXTERNAL DATA SOURCE", "CREATE LOGIN", "DROP LOGIN", "CREATE USER", "DROP USER", "CREATE ROLE",
     "DROP ROLE"});

bool sets(const sql::SetOption& option, std::string_view name) {
  return std::ranges::count(option.names, name) > 0;
}

// These would change how many rows a statement touches, or where a transaction ends.
bool changes_meaning(const sql::SetOption& option) {
  return (sets(option, "ROWCOUNT") && option.value != "0") ||
         (sets(option, "AUTOCOMMIT") && option.value != "ON") ||
         (sets(option, "IMPLICIT_TRANSACTIONS") && option.value != "OFF");
}

}  // namespace

bool has_no_effect(const sql::Statement& statement) {
  if (const auto* option = std::get_if<sql::SetOption>(&statement.body))
    return !changes_meaning(*option) && !sets(*option, "IDENTITY_INSERT") &&
           !sets(*option, "RESULT_SET_CACHING");
  // It empties memory, which is not simulated, and leaves the cache on the local disks.
  if (const auto* dbcc = std::get_if<sql::Dbcc>(&statement.body))
    return dbcc->command == sql::DbccCommand::drop_clean_buffers;
  if (const auto* other = std::get_if<sql::Other>(&statement.body))
    return !other->moves_data && std::ranges::count(kinds_without_effect, other->kind) > 0;
  return std::holds_alternative<sql::Print>(statement.body);
}

std::optional<Diagnostic> why_unsupported(const sql::Statement& statement) {
  if (const auto* invalid = std::get_if<sql::Invalid>(&statement.body)) return invalid->fault;
  const auto* option = std::get_if<sql::SetOption>(&statement.body);
  if (option != nullptr && changes_meaning(*option)) {
    return Diagnostic{statement.where, "SET " + join(option->names, ", ") + " is not supported",
                      "use TOP, or BEGIN TRANSACTION"};
  }
  if (!std::holds_alternative<sql::Other>(statement.body) || has_no_effect(statement)) return std::nullopt;
  return Diagnostic{statement.where, sql::kind_of(statement) + " is not supported yet",
                    "leave this statement out"};
}

sql::Select question_for(const sql::Expression& subquery) {
  if (const auto* scalar = std::get_if<sql::ScalarSubquery>(&subquery.node)) return {scalar->query};
  const auto one = std::make_shared<const sql::Expression>(
      sql::Expression{subquery.where, sql::Literal{sql::LiteralKind::integer, "1"}});
  const sql::SelectBlock block{.items = {{subquery.where, one}},
                               .filter = std::make_shared<const sql::Expression>(subquery)};
  return {std::make_shared<const sql::Query>(sql::Query{.where = subquery.where, .body = block})};
}

void forget_assigned(const sql::Statement& statement, Variables& variables) {
  const auto forget = [&](const std::string& name) { variables[lower(name)].value.reset(); };
  const auto look = [&](const sql::Statement& one) {
    if (const auto* set = std::get_if<sql::SetVariable>(&one.body)) forget(set->variable.value);
    if (const auto* select = std::get_if<sql::SelectVariables>(&one.body)) {
      for (const sql::Identifier& variable : select->variables) forget(variable.value);
    }
    if (const auto* declare = std::get_if<sql::Declare>(&one.body)) {
      for (const auto& variable : declare->variables)
        variables[lower(variable.name.value)] = {variable.type.value};
    }
    if (const auto* call = std::get_if<sql::Execute>(&one.body)) {
      if (call->status) forget(call->status->value);
      for (const sql::Argument& argument : call->arguments) {
        if (argument.output) forget(std::get<sql::Variable>(argument.value->node).name);
      }
    }
  };
  look(statement);
  sql::for_each_nested(statement, look);
}

const sql::Name* table_made_by(const sql::Statement& statement) {
  if (const auto* create = std::get_if<sql::CreateTable>(&statement.body)) return &create->name;
  const auto* invalid = std::get_if<sql::Invalid>(&statement.body);
  return invalid != nullptr && invalid->defines ? &*invalid->defines : name_created_by(statement);
}

bool is_sp_executesql(const sql::Name& procedure) {
  return same_name(procedure.parts.back(), "sp_executesql");
}

bool is_sp_set_session_context(const sql::Name& procedure) {
  return same_name(procedure.parts.back(), "sp_set_session_context");
}

std::vector<sql::VariableDefinition> parse_parameters(const std::string& text, const Position& where) {
  const ScriptPtr script = Program::parse_dynamic("CREATE PROC p " + text + "\nAS RETURN", where, true);
  const auto* procedure = std::get_if<sql::CreateProcedure>(&script->statements.front().body);
  if (procedure == nullptr)
    throw InputError(where, "these are not the parameters of sp_executesql",
                     "write them as N'@a int, @b date'");
  return procedure->parameters;
}

}  // namespace poolsim
