#include <catch2/catch.hpp>

#include "models/estimate/totals.hpp"
#include "models/estimate/typical_row.hpp"

namespace poolsim::test {

TEST_CASE("the sum of a column without any values is NULL") {
  const DataType type{TypeKind::integer};
  Relation empty;
  empty.add(0, type, {.axis = axis_of(type)}, 4);
  const AggregateCall sum{1, "sum", column_expr(0, type)};
  CHECK(estimate_call(empty, sum, type, {{1, 1}}, CallKind::aggregate).values->nulls == 1);
}

// 200 CTEs that each add 1 to the last one's column 900 times are within the binder's limits.
TEST_CASE("the typical value of a long chain of deep expressions is found within the stack") {
  constexpr ColumnId levels = 200;
  constexpr int additions = 900;
  const DataType type{TypeKind::integer};
  const ExprPtr one = constant_expr(1.0, type);
  Relation rows{.rows = 1};
  rows.add(0, type, constant_values(0.0, axis_of(type)), 4);
  BoundQuery query{.root = logical(ConstantRows{{0}}), .output = {levels}};
  for (ColumnId id = 1; id <= levels; ++id) {
    ExprPtr value = column_expr(id - 1, type);
    for (int i = 0; i < additions; ++i)
      value = make_expr({.op = Expr::Op::call, .type = type, .args = {value, one}, .function = "+"});
    query.root = logical(Compute{{{id, value}}}, {query.root});
    rows.add(id, type, unnamed_values(1, axis_of(type)), 4);
  }
  CHECK(typical_row(query, rows).at(0) == Value(double{levels * additions}));
}

}  // namespace poolsim::test
