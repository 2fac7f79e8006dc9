#pragma once

#include <optional>

#include "models/query/surroundings.hpp"
#include "models/sql/syntax.hpp"

// What the check before a run and the interpreter must agree on.
namespace poolsim {

// It changes nothing that is simulated, as GRANT and SET NOCOUNT do not.
bool has_no_effect(const sql::Statement& statement);
std::string_view why_no_effect(const sql::Statement& statement);  // empty if it has one
Assumption no_effect_of(const sql::Statement& statement, const std::string& owner);

bool sets(const sql::SetOption& option, std::string_view name);

// Why a statement cannot be simulated, whatever it names.
std::optional<Diagnostic> why_unsupported(const sql::Statement& statement);

// The query that answers a subquery, or a condition on one: by its value, or by whether it has a row.
sql::Select question_for(const sql::Expression& subquery);

// Whether a query is on sys or INFORMATION_SCHEMA views.
bool reads_system_views(const sql::Query& query);

// The answer to a subquery that is on system views; nothing if it is not. It has a value only for an EXISTS
// that asks for a table, view or procedure by name.
std::optional<Variable> answer_from_catalog(const sql::Expression& subquery,
                                            const Surroundings& surroundings);

template <class... Kinds>
bool is_any_of(const sql::Statement& statement) {
  return (std::holds_alternative<Kinds>(statement.body) || ...);
}

template <class... Kinds>
bool holds_any(const sql::Statements& statements) {
  bool found = false;
  const auto look = [&](const sql::Statement& statement) { found = found || is_any_of<Kinds...>(statement); };
  for (const sql::Statement& statement : statements) {
    look(statement);
    sql::for_each_nested(statement, look);
  }
  return found;
}

// Makes unknown the variables that a statement, or one inside it, assigns.
void forget_assigned(const sql::Statement& statement, Variables& variables);

// The table that a statement makes, if it makes one.
const sql::Name* table_made_by(const sql::Statement& statement);

bool is_sp_executesql(const sql::Name& procedure);
bool is_sp_set_session_context(const sql::Name& procedure);

// The parameters that sp_executesql's second argument declares. Throws InputError.
std::vector<sql::VariableDefinition> parse_parameters(const std::string& text, const Position& where);

inline constexpr DataType any_text{TypeKind::nvarchar, DataType::max_size};

}  // namespace poolsim
