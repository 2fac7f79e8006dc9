#include <algorithm>

#include <fmt/core.h>

#include "models/query/bind_query.hpp"
#include "models/query/decorrelate.hpp"
#include "models/query/fold.hpp"

namespace poolsim {
namespace {

using Op = Expr::Op;

struct Subquery {
  ColumnId first_inner = 0;
  LogicalPtr plan;  // null after a fault
  ExprPtr value;
};

Subquery bind_inner(const sql::Query& query, const Position& where, bool one_column, const Site& site) {
  Binding& binding = site.binding;
  if (!site.clause.subqueries) {
    binding.error(where, fmt::format("a subquery cannot stand in {}", site.clause.name),
                  "compute it in a derived table or a CTE");
    return {};
  }
  const ColumnId first_inner = binding.query.columns.size();
  const BoundTable inner = bind_query(query, {&site.scope, site.scope.common_tables}, binding);
  if (inner.incomplete) return {};
  if (!one_column || inner.columns.size() == 1) {
    return {first_inner, inner.plan, column_expr(binding.query, inner.columns[0].id)};
  }
  binding.error(where, fmt::format("the subquery has {} columns where one is expected", inner.columns.size()),
                "select one column, or use EXISTS");
  return {};
}

bool is_whole_table_aggregate(const LogicalNode& node) {
  const auto* aggregate = std::get_if<Aggregate>(&node.op);
  return aggregate != nullptr && aggregate->keys.empty();
}

bool is_select_without_from(const LogicalNode& node) {
  const auto* constants = std::get_if<ConstantRows>(&node.op);
  return constants != nullptr && constants->columns.empty();
}

// If the subquery always has one row, moves its select list out of its plan and into its value.
bool reduce_to_one_row(Subquery& subquery) {
  const auto* compute = std::get_if<Compute>(&subquery.plan->op);
  LogicalPtr source = compute != nullptr ? subquery.plan->inputs[0] : subquery.plan;
  if (!is_whole_table_aggregate(*source) && !is_select_without_from(*source)) return false;
  if (compute != nullptr) subquery.value = substituted(subquery.value, compute->items);
  subquery.plan = std::move(source);
  return true;
}

// The left join gives NULL for an outer row without inner ones, where COUNT gives 0.
ExprPtr with_zero_counts(const ExprPtr& value, const Aggregate& aggregate, const BoundQuery& query) {
  std::vector<Compute::Item> counts;
  for (const AggregateCall& call : aggregate.calls) {
    if (call.function != "count" && call.function != "approx_count_distinct") continue;
    const ExprPtr count = column_expr(query, call.id);
    counts.push_back(
        {call.id, case_expr({condition(Op::is_null, {count}), constant_expr(0.0, count->type), count})});
  }
  return substituted(value, counts);
}

// The service fails a query whose scalar subquery has several rows, so there is one for each outer row.
void keep_one_row_each(Decorrelated& inner, ExprPtr& value, ColumnId first_inner, Binding& binding) {
  if (inner.predicates.empty()) {
    inner.plan = binding.add(Top{.count = 1}, {inner.plan});
    return;
  }
  Aggregate aggregate{inner_columns(inner.predicates, first_inner)};
  std::vector<Compute::Item> renames;
  for (const ColumnId column : inner_columns({value}, first_inner)) {
    if (std::ranges::count(aggregate.keys, column) > 0) continue;
    const ColumnInfo info = binding.query.columns[column];
    aggregate.calls.push_back(
        {add_column(binding.query, info.name, info.type), "min", column_expr(column, info.type)});
    renames.push_back({column, column_expr(aggregate.calls.back().id, info.type)});
  }
  value = substituted(value, renames);
  inner.plan = binding.add(std::move(aggregate), {inner.plan});
}

ExprPtr add_mark_join(Decorrelated inner, const Position& where, const Site& site) {
  const ColumnId mark = add_column(site.binding.query, "EXISTS (subquery)", {TypeKind::bit});
  site.pending.subqueries.push_back({{JoinKind::mark, std::move(inner.predicates), mark}, inner.plan, where});
  return column_expr(site.binding.query, mark);
}

}  // namespace

ExprPtr bind_scalar_subquery(const sql::Query& query, const Position& where, const Site& site) {
  Binding& binding = site.binding;
  Subquery subquery = bind_inner(query, where, true, site);
  if (!subquery.plan) return constant_expr({}, {});
  const bool one_row = reduce_to_one_row(subquery);
  if (is_select_without_from(*subquery.plan)) return subquery.value;
  Decorrelated inner = decorrelate(subquery.plan, subquery.first_inner, where, binding);
  ExprPtr value = substituted(subquery.value, inner.values);
  const auto* top = std::get_if<Top>(&subquery.plan->op);
  if (one_row && !inner.predicates.empty()) {
    value = with_zero_counts(value, std::get<Aggregate>(subquery.plan->op), binding.query);
  } else if (!one_row && (top == nullptr || top->percent || top->count != 1)) {
    keep_one_row_each(inner, value, subquery.first_inner, binding);
  }
  if (picks_one_group(inner.predicates, subquery.first_inner)) {
    site.pending.subqueries.push_back({{JoinKind::left, inner.predicates}, inner.plan, where});
  } else {
    add_mark_join(inner, where, site);  // unlike a left join, it yields each outer row once
  }
  return value;
}

ExprPtr bind_exists(const sql::Query& query, const Position& where, const Site& site) {
  Subquery subquery = bind_inner(query, where, false, site);
  if (!subquery.plan) return constant_expr({}, {});
  if (const auto* top = std::get_if<Top>(&subquery.plan->op); top != nullptr && top->count > 0) {
    subquery.plan = LogicalPtr(subquery.plan->inputs[0]);
  }
  if (reduce_to_one_row(subquery)) return constant_expr(1.0, {TypeKind::bit});
  return add_mark_join(decorrelate(subquery.plan, subquery.first_inner, where, site.binding), where, site);
}

ExprPtr bind_any(Expr::Op op, const Located<ExprPtr>& operand, const sql::Query& query, bool of_failures,
                 const Site& site) {
  const Subquery subquery = bind_inner(query, query.where, true, site);
  if (!subquery.plan) return constant_expr({}, {});
  Decorrelated inner = decorrelate(subquery.plan, subquery.first_inner, query.where, site.binding);
  const ExprPtr test = checked_comparison(
      op, {operand, {substituted(subquery.value, inner.values), query.where}}, site.binding);
  inner.predicates.push_back(of_failures ? condition(Op::negation, {test}) : test);
  return add_mark_join(std::move(inner), query.where, site);
}

LogicalPtr bind_apply(LogicalPtr left, const LogicalPtr& right, ColumnId first_inner,
                      const Located<bool>& is_outer, std::vector<FromTable>& exposed, Binding& binding) {
  const auto* compute = std::get_if<Compute>(&right->op);
  const LogicalPtr& source = compute != nullptr ? right->inputs[0] : right;
  const bool has_no_from = is_select_without_from(*source);
  // It has a row even where nothing matches.
  const bool is_total = is_whole_table_aggregate(*source);
  const Decorrelated inner =
      decorrelate(has_no_from || is_total ? source : right, first_inner, is_outer.where, binding);
  const bool keeps_unmatched = !inner.predicates.empty() && (is_outer.value || is_total);
  if (keeps_unmatched && !is_total && !inner.values.empty())
    binding.assume("OUTER APPLY", "values from outer columns",
                   "they are computed for rows without a match too");
  if (!has_no_from) {
    left = binding.add(
        Join{keeps_unmatched || is_outer.value ? JoinKind::left : JoinKind::inner, inner.predicates},
        {left, inner.plan});
  }
  Computed computed(binding.query);
  for (FromTable& table : exposed) {
    for (NamedColumn& column : table.columns) {
      ExprPtr value = column_expr(binding.query, column.id);
      if (compute != nullptr && (has_no_from || is_total)) value = substituted(value, compute->items);
      value = substituted(value, inner.values);
      if (is_total && keeps_unmatched)
        value = with_zero_counts(value, std::get<Aggregate>(source->op), binding.query);
      column.id = computed.column_for(value, column.name);
    }
  }
  return computed.above(std::move(left));
}

LogicalPtr apply_condition(LogicalPtr plan, const ExprPtr& predicate, std::vector<PendingJoin> subqueries,
                           Binding& binding) {
  Predicates parts = conjuncts({predicate});
  for (PendingJoin& subquery : subqueries) {
    Join& join = subquery.join;
    const auto is_mark = [&](const ExprPtr& part) {
      const Expr& tested = part->op == Op::negation ? *part->args[0] : *part;
      return join.kind == JoinKind::mark && tested.op == Op::column && tested.column == join.mark;
    };
    if (const auto part = std::ranges::find_if(parts, is_mark); part != parts.end()) {
      join.kind = (*part)->op == Op::negation ? JoinKind::anti : JoinKind::semi;
      join.mark = 0;
      parts.erase(part);
    }
    plan = binding.add(std::move(join), {plan, subquery.right});
  }
  return parts.empty() ? plan : binding.add(Filter{std::move(parts)}, {plan});
}

}  // namespace poolsim
