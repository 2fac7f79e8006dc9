#pragma once

#include <string_view>
#include <vector>

#include "models/query/scope.hpp"

namespace poolsim {

struct PendingWindow {
  std::vector<ExprPtr> partition_by, order_by;
  AggregateCall call;
};

// A subquery, as the join that brings its result beside the rows of the query around it.
struct PendingJoin {
  Join join;
  LogicalPtr right;
  Position where;
};

// The parts of expressions that are operators. Each stands in its expression as a column.
struct Pending {
  std::vector<AggregateCall> aggregates;
  std::vector<PendingWindow> windows;
  std::vector<PendingJoin> subqueries;
};

// A place for expressions, and what they may hold there.
struct Clause {
  std::string_view name;
  bool subqueries = false, aggregates = false, windows = false;
};

struct Site {
  Binding& binding;
  const Scope& scope;
  Pending& pending;
  Clause clause;

  Site in(Clause inner) const { return {binding, scope, pending, inner}; }
};

ExprPtr bind_value(const sql::Expression& syntax, const Site& site);
ExprPtr bind_condition(const sql::Expression& syntax, const Site& site);

// The parts of bind_value that have files of their own.
ExprPtr bind_literal(const sql::Literal& literal, const Position& where, Binding& binding);
ExprPtr bind_variable(const sql::Variable& syntax, const Position& where, Binding& binding);
ExprPtr bind_state(const std::string& name, Binding& binding);       // null if it is none
ExprPtr bind_session_call(const sql::Call& call, const Site& site);  // null if it is none
std::optional<double> row_limit(Binding& binding);                   // of SET ROWCOUNT
LogicalPtr within_row_limit(LogicalPtr plan, Binding& binding);
// A constant; or, if the value is not known, a call that cannot be computed.
ExprPtr variable_expr(const std::string& name, const Variable& variable);
ExprPtr bind_call(const sql::Call& call, const Position& where, const Site& site);
ExprPtr bind_user_call(const sql::Call& call, const Position& where, const Site& site);
ExprPtr bind_aggregate(const sql::Call& call, const Position& where, const Site& site);  // null if it is none
std::vector<std::string> aggregate_names();
ExprPtr bind_scalar_subquery(const sql::Query& query, const Position& where, const Site& site);
ExprPtr bind_exists(const sql::Query& query, const Position& where, const Site& site);
ExprPtr bind_any(Expr::Op op, const Located<ExprPtr>& operand, const sql::Query& query, bool of_failures,
                 const Site& site);

// Builders that report a constant which cannot become the type it meets.
using Operands = std::vector<Located<ExprPtr>>;
Operands bind_operands(const std::vector<sql::ExpressionPtr>& syntax, const Site& site);
ExprPtr checked_comparison(Expr::Op op, const Operands& operands, Binding& binding);  // or IN
ExprPtr checked_call(std::string_view function, const Operands& operands, Binding& binding);
ExprPtr checked_cast(const Located<ExprPtr>& value, const DataType& type, const ExprPtr& style, bool is_try,
                     Binding& binding);
bool has_argument_count(const sql::Call& call, std::size_t least, std::size_t most, const Position& where,
                        Binding& binding);

DataType common_type_of(const std::vector<ExprPtr>& values);  // a NULL has no say in it
ExprPtr case_expr(std::vector<ExprPtr> args);

// `plan` with the pending subqueries joined to it and the condition applied. A subquery that is a whole
// conjunct becomes a semi or anti join.
LogicalPtr apply_condition(LogicalPtr plan, const ExprPtr& predicate, std::vector<PendingJoin> subqueries,
                           Binding& binding);

}  // namespace poolsim
