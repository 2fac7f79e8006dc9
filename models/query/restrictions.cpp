#include <algorithm>

#include "models/query/columns.hpp"
#include "models/query/fold.hpp"
#include "models/query/predicates.hpp"

namespace poolsim {
namespace {

using Op = Expr::Op;

// Text that equals a number need not sort as that number does.
bool joins_like_values(const Expr& predicate) {
  if (!is_column_equality(predicate)) return false;
  const DataType &a = predicate.args[0]->type, &b = predicate.args[1]->type;
  return is_number(a) == is_number(b) && is_date(a) == is_date(b) && is_string(a) == is_string(b);
}

// The column, if the predicate does nothing but compare that one column with constants.
std::optional<ColumnId> restricted_column(const Expr& predicate) {
  if (is_connective(predicate)) {
    const auto column = restricted_column(*predicate.args[0]);
    const bool same =
        column && std::all_of(predicate.args.begin() + 1, predicate.args.end(),
                              [&](const ExprPtr& arg) { return restricted_column(*arg) == column; });
    return same ? column : std::nullopt;
  }
  const bool restricts = (is_comparison(predicate.op) || predicate.op == Op::in_list) &&
                         predicate.args[0]->op == Op::column && rest_are_constants(predicate);
  return restricts ? std::optional(predicate.args[0]->column) : std::nullopt;
}

ColumnSet equal_columns(ColumnId column, const Predicates& known) {
  ColumnSet found{column};
  for (std::size_t before = 0; before < found.size();) {
    before = found.size();
    for (const ExprPtr& predicate : known) {
      if (!joins_like_values(*predicate)) continue;
      const ColumnId a = predicate->args[0]->column, b = predicate->args[1]->column;
      if (found.contains(a) || found.contains(b)) found.insert({a, b});
    }
  }
  return found;
}

}  // namespace

Predicates copied_restrictions(const Predicates& join_predicates, const Predicates& known,
                               const ColumnSet& target_columns, const Predicates& present) {
  std::vector<std::pair<ColumnId, ExprPtr>> restrictions;
  for (const ExprPtr& predicate : known) {
    if (const auto column = restricted_column(*predicate)) restrictions.emplace_back(*column, predicate);
  }
  if (restrictions.empty()) return {};
  PredicateSet seen(present.begin(), present.end());
  Predicates copies;
  for (const ExprPtr& equality : join_predicates) {
    if (!joins_like_values(*equality)) continue;
    const std::size_t target = target_columns.contains(equality->args[0]->column) ? 0 : 1;
    if (!target_columns.contains(equality->args[target]->column)) continue;
    const ColumnSet sources = equal_columns(equality->args[1 - target]->column, known);
    for (const auto& [column, restriction] : restrictions) {
      if (!sources.contains(column)) continue;
      const ExprPtr copy = substituted(restriction, {{column, equality->args[target]}});
      if (seen.insert(copy).second) copies.push_back(copy);
    }
  }
  return copies;
}

void add_guarantees(const LogicalNode& node, Predicates& guarantees) {
  const auto add = [&](const Predicates& more) {
    guarantees.insert(guarantees.end(), more.begin(), more.end());
  };
  if (const auto* scan = std::get_if<Scan>(&node.op)) return add(scan->predicates);
  const auto* aggregate = std::get_if<Aggregate>(&node.op);
  const auto* join = std::get_if<Join>(&node.op);
  if (node.inputs.empty() || std::holds_alternative<UnionAll>(node.op) ||
      (aggregate != nullptr && !aggregate->sets.empty()) ||
      (join != nullptr && join->kind == JoinKind::full)) {
    return;
  }
  add_guarantees(*node.inputs[0], guarantees);
  if (const auto* filter = std::get_if<Filter>(&node.op)) add(filter->predicates);
  if (join != nullptr && (join->kind == JoinKind::inner || join->kind == JoinKind::semi)) {
    add_guarantees(*node.inputs[1], guarantees);
    add(join->predicates);
  }
}

}  // namespace poolsim
