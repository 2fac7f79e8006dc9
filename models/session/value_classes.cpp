#include "models/session/value_classes.hpp"

#include <algorithm>

#include "models/query/fold.hpp"
#include "models/query/parameter_values.hpp"
#include "models/session/query_traits.hpp"
#include "models/session/strata.hpp"
#include "models/storage/cell_placement.hpp"
#include "models/storage/placement.hpp"

namespace poolsim {
namespace {

const Variable& variable_named(const std::string& name, const Context& context) {
  static const Variable unknown;
  for (const Variables* holder : {context.variables, context.state}) {
    if (const auto found = holder->find(name); found != holder->end()) return found->second;
  }
  return unknown;
}

Key with_variable(Key key, const Variable& variable) {
  return with_value(key.with(static_cast<std::uint64_t>(variable.type.kind)), variable.value);
}

// Null if it cannot be computed.
ExprPtr value_compared(const QueryTraits::Comparison& comparison, const Context& context) {
  const ExprPtr value = rewritten(comparison.value, [&](const ExprPtr& part) -> ExprPtr {
    if (part->op != Expr::Op::call || !part->function.starts_with('@')) return nullptr;
    const Variable& variable = variable_named(part->function, context);
    return variable.value ? parameter_expr(*variable.value, variable.type) : part;
  });
  return is_constant(value) ? value : nullptr;
}

// Rows of one hash key lie in one distribution, and requests contend by the node that holds it.
std::size_t node_holding(double tick, const Axis& axis, const TableDesign& design, const Context& context) {
  const PerDistribution placed =
      place_hashed({.axis = axis, .bands = {{tick, tick, 1, 1}}}, 1,
                   hash_function(context.warehouse().placement_seed, hash_types_of(design)));
  const auto distribution = static_cast<std::size_t>(std::ranges::max_element(placed) - placed.begin());
  return distribution * context.shared.hardware.nodes / distribution_count;
}

Key with_class_in(Key key, TableColumn at, const ExprPtr& value, bool is_range, const Context& context) {
  const StoredTable& table = context.warehouse().tables[at.table];
  const TableDesign& design = table.design;
  const Values& values = *table.contents.columns[at.column].values;
  const auto tick = values.axis.tick_of(parameter_for(value, design.columns[at.column].type)->value);
  if (!tick) return with_value(key, value->value);
  if (is_range || (design.partitioning && design.partitioning->column == at.column))
    key = with_rank_class(key, values, *tick);
  if (is_range) return key;
  if (design.hash_columns.size() == 1 && design.hash_columns[0] == at.column)
    key = key.with(node_holding(*tick, values.axis, design, context));
  return with_weight_class(key, values, static_cast<double>(table.contents.rows), *tick);
}

}  // namespace

Key exact_values(const BoundQuery& query, const Context& context) {
  Key key(0);
  for (const std::string& name : query.variables) key = with_variable(key, variable_named(name, context));
  return key;
}

bool reads_drawn_value(const BoundQuery& query, const Context& context) {
  return std::ranges::any_of(query.variables, [&](const std::string& name) {
    return variable_named(name, context).stratum.has_value();
  });
}

// The class is that in the columns which the query compares the value with, not in the one that it came
// from: a customer's key is one of millions in its dimension, and may be the hottest in the fact table.
Key classes_of_values(CachedQuery& query, const sql::Select& select, const Context& context) {
  const QueryTraits& traits = traits_of(query, select, context);
  const auto stratum_of = [&](const std::string& name) { return variable_named(name, context).stratum; };
  Key key(1);
  for (const std::string& name : query.bound.variables) {
    const Variable& variable = variable_named(name, context);
    if (!variable.stratum || !variable.value || is_null(*variable.value)) {
      key = with_variable(key, variable);
    } else if (!traits.plain.contains(name)) {
      key = key.with(*variable.stratum);
    }
  }
  for (const QueryTraits::Comparison& comparison : traits.comparisons) {
    if (std::ranges::none_of(comparison.variables,
                             [&](const auto& name) { return stratum_of(name).has_value(); }))
      continue;
    if (const ExprPtr value = value_compared(comparison, context)) {
      for (const TableColumn at : comparison.columns)
        key = with_class_in(key, at, value, comparison.is_range, context);
    } else {
      for (const std::string& name : comparison.variables) key = key.with(stratum_of(name).value_or(0));
    }
  }
  return key;
}

}  // namespace poolsim
