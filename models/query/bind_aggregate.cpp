#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/query/bind_expression.hpp"
#include "models/query/columns.hpp"
#include "models/query/fold.hpp"
#include "models/query/functions.hpp"

namespace poolsim {
namespace {

using enum TypeKind;

template <TypeKind Kind>
DataType always(const DataType& /*argument*/) {
  return {Kind};
}

DataType unchanged(const DataType& argument) {
  return argument;
}

DataType sum_type(const DataType& argument) {
  if (argument.kind == decimal) return {decimal, 38, argument.scale};
  if (is_integer(argument)) return common_type(argument, {integer});
  return {argument.kind <= money ? money : floating};
}

DataType average_type(const DataType& argument) {
  return argument.kind == decimal ? DataType{decimal, 38, std::max(argument.scale, 6)} : sum_type(argument);
}

DataType joined_type(const DataType& argument) {
  return text_type(argument, std::max(text_length(argument), 8000.0));
}

enum class Use { aggregate, window, ordered_window, either };

struct SetFunction {
  std::string_view name;
  Use use;
  std::size_t least, most;
  DataType (*result_type)(const DataType& first_argument);
  bool needs_number = false;
};

// Documented: each function's reference page.
constexpr std::array<SetFunction, 27> set_functions{{
    {"count", Use::either, 1, 1, always<integer>},
    {"count_big", Use::either, 1, 1, always<bigint>},
    {"sum", Use::either, 1, 1, sum_type, true},
    {"avg", Use::either, 1, 1, average_type, true},
    {"min", Use::either, 1, 1, unchanged},
    {"max", Use::either, 1, 1, unchanged},
    {"stdev", Use::either, 1, 1, always<floating>, true},
    {"stdevp", Use::either, 1, 1, always<floating>, true},
    {"var", Use::either, 1, 1, always<floating>, true},
    {"varp", Use::either, 1, 1, always<floating>, true},
    {"checksum_agg", Use::either, 1, 1, always<integer>, true},
    {"approx_count_distinct", Use::aggregate, 1, 1, always<bigint>},
    {"string_agg", Use::aggregate, 2, 2, joined_type},
    {"grouping", Use::aggregate, 1, 1, always<tinyint>},
    {"grouping_id", Use::aggregate, 1, 32, always<integer>},
    {"row_number", Use::ordered_window, 0, 0, always<bigint>},
    {"rank", Use::ordered_window, 0, 0, always<bigint>},
    {"dense_rank", Use::ordered_window, 0, 0, always<bigint>},
    {"ntile", Use::ordered_window, 1, 1, always<bigint>, true},
    {"lag", Use::ordered_window, 1, 3, unchanged},
    {"lead", Use::ordered_window, 1, 3, unchanged},
    {"first_value", Use::ordered_window, 1, 1, unchanged},
    {"last_value", Use::ordered_window, 1, 1, unchanged},
    {"cume_dist", Use::ordered_window, 0, 0, always<floating>},
    {"percent_rank", Use::ordered_window, 0, 0, always<floating>},
    {"percentile_cont", Use::window, 1, 1, always<floating>, true},
    {"percentile_disc", Use::window, 1, 1, unchanged, true},
}};

std::optional<Diagnostic> misuse(const SetFunction& function, const sql::Call& call, const Clause& clause) {
  const auto fault = [&](const std::string& cause, const char* suggestion) {
    return Diagnostic{{}, upper(function.name) + " " + cause, suggestion};
  };
  if (call.over ? !clause.windows : !clause.aggregates) {
    return fault(fmt::format("{}cannot stand in {}", call.over ? "with OVER " : "", clause.name),
                 !call.over && clause.name == "WHERE" ? "move the condition to HAVING"
                                                      : "compute it in a derived table or a CTE");
  }
  if (call.over && function.use == Use::aggregate) return fault("is not a window function", "remove OVER");
  if (function.use == Use::ordered_window && (!call.over || call.over->order_by.empty())) {
    return fault("needs an order", "add OVER (ORDER BY ...)");
  }
  if (function.use == Use::window && (!call.over || call.within_group.size() != 1)) {
    return fault("needs one value to order by, and a window", "add WITHIN GROUP (ORDER BY ...) OVER (...)");
  }
  if (call.distinct && call.over)
    return fault("cannot have both DISTINCT and OVER", "group in a derived table first");
  if (call.star && !function.name.starts_with("count")) return fault("cannot take *", "name a column");
  return std::nullopt;
}

std::vector<ExprPtr> bind_order(const std::vector<sql::OrderItem>& order, const Site& site) {
  std::vector<ExprPtr> values;
  values.reserve(order.size());
  for (const sql::OrderItem& item : order) values.push_back(bind_value(*item.value, site));
  return values;
}

ColumnId result_column(const SetFunction& function, const AggregateCall& call, BoundQuery& query) {
  const std::string argument = call.argument              ? to_string(*call.argument, query)
                               : call.function == "count" ? "*"
                                                          : "";
  return add_column(query,
                    fmt::format("{}({}{})", upper(function.name), call.distinct ? "DISTINCT " : "", argument),
                    function.result_type(call.argument ? call.argument->type : DataType()));
}

ExprPtr add_window(const SetFunction& function, const sql::Call& syntax, AggregateCall call,
                   const Site& site) {
  PendingWindow window;
  for (const auto& key : bind_operands(syntax.over->partition_by, site))
    window.partition_by.push_back(key.value);
  window.order_by =
      bind_order(function.use == Use::window ? syntax.within_group : syntax.over->order_by, site);
  if (function.use == Use::window) call.argument = window.order_by[0];
  call.id = result_column(function, call, site.binding.query);
  window.call = std::move(call);
  site.pending.windows.push_back(std::move(window));
  return column_expr(site.binding.query, site.pending.windows.back().call.id);
}

ExprPtr add_aggregate(const SetFunction& function, AggregateCall call, const Site& site) {
  BoundQuery& query = site.binding.query;
  const DataType type = function.result_type(call.argument ? call.argument->type : DataType());
  for (const AggregateCall& other : site.pending.aggregates) {
    const bool same_argument = call.argument && other.argument ? same_expr(*call.argument, *other.argument)
                                                               : call.argument == other.argument;
    if (other.function == call.function && other.distinct == call.distinct && same_argument &&
        query.columns[other.id].type == type) {
      return column_expr(query, other.id);
    }
  }
  call.id = result_column(function, call, query);
  site.pending.aggregates.push_back(call);
  return column_expr(query, call.id);
}

// One bit for each argument, the first highest.
ExprPtr add_grouping(const SetFunction& function, const Operands& arguments, const Site& site) {
  Located<ExprPtr> bits;
  for (const auto& argument : arguments) {
    const ExprPtr flag = add_aggregate(function, {.function = "grouping", .argument = argument.value}, site);
    if (bits.value) bits.value = checked_call("*", {bits, {constant_expr(2.0, {})}}, site.binding);
    bits.value = bits.value ? checked_call("+", {bits, {flag}}, site.binding) : flag;
  }
  return bits.value;
}

}  // namespace

std::vector<std::string> aggregate_names() {
  std::vector<std::string> names;
  names.reserve(set_functions.size());
  for (const SetFunction& function : set_functions) names.push_back(upper(function.name));
  return names;
}

ExprPtr bind_aggregate(const sql::Call& call, const Position& where, const Site& site) {
  const std::string name = lower(join(call.name, "."));
  const auto* function = std::ranges::find(set_functions, std::string_view(name), &SetFunction::name);
  if (function == set_functions.end()) return nullptr;
  Binding& binding = site.binding;
  if (const auto fault = misuse(*function, call, site.clause))
    return binding.error(where, fault->cause, fault->suggestion);
  if (!call.star && !has_argument_count(call, function->least, function->most, where, binding))
    return constant_expr({}, {});
  const Site inside = site.in(call.over ? Clause{"a window function", true, true} : Clause{"an aggregate"});
  Operands arguments = bind_operands(call.arguments, inside);
  if (function->needs_number && binding.met_system_view && is_string(arguments[0].value->type))
    arguments[0].value = cast_expr(arguments[0].value, {TypeKind::floating});  // its type is only a guess
  if (function->needs_number && !is_number(arguments[0].value->type)) {
    return binding.error(
        arguments[0].where,
        fmt::format("{} needs a number, not a {}", upper(name), to_string(arguments[0].value->type)),
        "CAST it to a number");
  }
  if (name.starts_with("grouping")) return add_grouping(*function, arguments, site);
  AggregateCall bound{.function = name == "count_big" ? "count" : name,
                      .argument = arguments.empty() ? nullptr : arguments[0].value,
                      .distinct = call.distinct && !call.star && name != "min" && name != "max"};
  if (call.over) return add_window(*function, call, std::move(bound), inside);
  if (!bind_order(call.within_group, inside).empty()) {
    binding.assume("order", upper(name) + " WITHIN GROUP", "the sort inside each group is not simulated");
  }
  return add_aggregate(*function, std::move(bound), site);
}

}  // namespace poolsim
