// PIVOT and UNPIVOT, as the grouping and the join that they stand for.
#include "models/query/bind_query.hpp"
#include "models/query/fold.hpp"

namespace poolsim {
namespace {

template <class Node>
sql::ExpressionPtr written(const Position& where, Node node) {
  return std::make_shared<const sql::Expression>(sql::Expression{where, std::move(node)});
}

// SUM(CASE WHEN column = 'value' THEN argument END)
sql::ExpressionPtr cell_of(const sql::Pivot& pivot, const sql::Identifier& value) {
  const Position& where = value.where;
  const sql::Comparison matches{sql::Comparator::equal,
                                written(pivot.column.where, sql::ColumnName{pivot.column.parts}),
                                written(where, sql::Literal{sql::LiteralKind::string, value.value})};
  sql::Call call = std::get<sql::Call>(pivot.aggregate->node);
  call.arguments[0] = written(where, sql::Case{.whens = {{written(where, matches), call.arguments[0]}}});
  return written(pivot.aggregate->where, std::move(call));
}

}  // namespace

// It groups by every column that it does not name.
BoundTable bind_pivot(const sql::Pivot& pivot, LogicalPtr source, Scope scope, Binding& binding) {
  Pending none;
  const sql::Expression& argument = *std::get<sql::Call>(pivot.aggregate->node).arguments[0];
  ColumnSet named = columns_of(*bind_value(argument, {binding, scope, none, {"PIVOT"}}));
  add_columns(*resolve_column(binding, scope, pivot.column), named);
  if (binding.failed()) return stand_in(binding);
  sql::SelectBlock block;
  for (const FromTable& table : scope.sources) {
    for (const NamedColumn& column : table.columns) {
      if (named.contains(column.id)) continue;
      const auto name = written(pivot.alias.where, sql::ColumnName{{table.name, column.name}});
      block.items.push_back({pivot.alias.where, name});
      block.group_by.push_back({.where = pivot.alias.where, .values = {name}});
    }
  }
  for (const sql::Identifier& value : pivot.values)
    block.items.push_back({.where = value.where, .value = cell_of(pivot, value), .alias = value});
  return bind_block(block, {}, std::move(source), std::move(scope), binding, false);
}

// Each row meets each column's name, and stays if that column is not NULL.
BoundTable bind_unpivot(const sql::Unpivot& unpivot, LogicalPtr source, const Scope& scope,
                        Binding& binding) {
  constexpr DataType name_type{TypeKind::nvarchar, 128};  // documented
  const ColumnId name = add_column(binding.query, unpivot.name.value, name_type);
  ConstantRows names{.columns = {name}};
  std::vector<ExprPtr> choices;
  ColumnSet rotated;
  for (const sql::Name& column : unpivot.columns) {
    names.rows.push_back({constant_expr(column.parts.back(), name_type)});
    choices.push_back(condition(Expr::Op::equal, {column_expr(name, name_type), names.rows.back()[0]}));
    choices.push_back(resolve_column(binding, scope, column));
    add_columns(*choices.back(), rotated);
  }
  choices.erase(choices.end() - 2);  // the last column is the ELSE
  const ExprPtr chosen = choices.size() == 1 ? choices[0] : case_expr(std::move(choices));
  BoundTable result;
  for (const FromTable& table : scope.sources) {
    result.incomplete = result.incomplete || table.incomplete;
    for (const NamedColumn& column : table.columns) {
      if (!rotated.contains(column.id)) result.columns.push_back(column);
    }
  }
  const ColumnId value = add_column(binding.query, unpivot.value.value, chosen->type);
  result.columns.push_back({unpivot.value.value, value});
  result.columns.push_back({unpivot.name.value, name});
  const LogicalPtr repeated = binding.add(Join{}, {std::move(source), binding.add(std::move(names))});
  const ExprPtr is_filled =
      condition(Expr::Op::negation, {condition(Expr::Op::is_null, {column_expr(binding.query, value)})});
  result.plan = binding.add(Filter{{is_filled}}, {binding.add(Compute{{{value, chosen}}}, {repeated})});
  return result;
}

}  // namespace poolsim
