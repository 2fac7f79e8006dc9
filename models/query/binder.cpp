#include "models/query/binder.hpp"

#include <algorithm>
#include <array>

#include "models/core/service_error.hpp"
#include "models/query/bind_query.hpp"
#include "models/query/check_only.hpp"
#include "models/query/column_uses.hpp"
#include "models/query/fold.hpp"
#include "models/query/limits.hpp"
#include "models/query/parameter_values.hpp"
#include "models/query/passes.hpp"
#include "models/query/view_definition.hpp"
#include "models/sql/syntax.hpp"

namespace poolsim {
namespace {

struct Pass {
  std::string_view name;
  BoundQuery (*run)(BoundQuery);
};

// Pruning comes first, so that the other passes meet few columns. It comes before lower_distinct, so that an
// unread COUNT(DISTINCT) costs nothing, and after it, so that each branch reads only its own columns.
constexpr std::array<Pass, 8> passes{{
    {"prune_columns", prune_columns},
    {"imply_filters", imply_filters},
    {"push_filters", push_filters},
    {"prune_columns", prune_columns},
    {"lift_computes", lift_computes},
    {"hoist_join_keys", hoist_join_keys},
    {"lower_distinct", lower_distinct},
    {"prune_columns", prune_columns},
}};

// Only where it is certain: of constants, and not under a CASE that may guard it.
void refuse_division_by_zero(const Expr& expr) {
  if (expr.op == Expr::Op::case_when) return;
  if ((expr.function == "/" || expr.function == "%") && std::ranges::all_of(expr.args, is_constant) &&
      expr.args[1]->value == Value(0.0)) {
    throw ServiceError(8134, "Divide by zero error encountered.");
  }
  for (const ExprPtr& arg : expr.args) refuse_division_by_zero(*arg);
}

BoundQuery bound_select(const sql::Select& select, const Surroundings& surroundings, bool only_checks) {
  Binding binding(surroundings, select.query->where);
  binding.only_checks = only_checks;
  const BoundTable result = bind_query(*select.query, {}, binding, true);
  binding.throw_errors();
  const auto* computed = binding.query.tables.empty() ? std::get_if<Compute>(&result.plan->op) : nullptr;
  for (std::size_t i = 0; computed != nullptr && i < computed->items.size(); ++i)
    refuse_division_by_zero(*computed->items[i].expr);
  note_options(select.label, select.hints, binding);
  return finish_query(within_row_limit(result.plan, binding), result.ids(), binding);
}

}  // namespace

BoundQuery finish_query(LogicalPtr plan, std::vector<ColumnId> output, Binding& binding) {
  BoundQuery query = binding.query;
  query.root = std::move(plan);
  query.output = std::move(output);
  if (!binding.only_checks) check_plan(query, "binding");
  query.uses = find_column_uses(*query.root, query.columns);
  if (binding.only_checks) return query;
  for (const Pass& pass : passes) {
    query = pass.run(std::move(query));
    binding.check_size(*query.root);
    binding.limit(static_cast<double>(query.columns.size()), most_bound_columns, "columns");
    check_plan(query, pass.name);
  }
  return query;
}

BoundQuery bind_select(const sql::Select& select, const Surroundings& surroundings) {
  return bound_select(select, surroundings, false);
}

BoundQuery check_select(const sql::Select& select, const Surroundings& surroundings) {
  return bound_select(select, surroundings, true);
}

Variable compute_value(const sql::Expression& syntax, const std::optional<DataType>& type,
                       const Surroundings& surroundings, const Answer& answer) {
  Binding binding(surroundings, syntax.where);
  binding.answer = answer;
  Pending none;
  ExprPtr value = bind_value(syntax, {binding, {}, none, {"this statement"}});
  if (type) value = checked_cast({value, syntax.where}, *type, nullptr, false, binding);
  binding.throw_errors();
  refuse_division_by_zero(*value);
  return {type.value_or(value->type), is_constant(value) ? std::optional(value->value) : std::nullopt,
          stratum_read(binding)};
}

std::optional<bool> compute_condition(const sql::Expression& syntax, const Surroundings& surroundings,
                                      const Answer& answer) {
  Binding binding(surroundings, syntax.where);
  binding.answer = answer;
  Pending none;
  const ExprPtr holds = bind_condition(syntax, {binding, {}, none, {"this condition"}});
  binding.throw_errors();
  return is_constant(holds) ? std::optional(is_always_true(*holds)) : std::nullopt;
}

void check_view(const View& view, const Schema& schema) {
  if (view.materialized) define_materialized(view, schema);
  // The plan is thrown away, so any day serves from which dates built of its parts are likely to exist.
  Binding binding({schema, *make_date({2000, 7, 15})}, view.where);
  bind_view(view, view.where, binding);
  binding.throw_errors();
}

}  // namespace poolsim
