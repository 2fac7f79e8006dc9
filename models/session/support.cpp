#include "models/session/support.hpp"

#include "models/core/text.hpp"
#include "models/session/catalog.hpp"

namespace poolsim {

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
