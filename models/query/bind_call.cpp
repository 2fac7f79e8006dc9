#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/query/bind_expression.hpp"
#include "models/query/fold.hpp"
#include "models/query/functions.hpp"

namespace poolsim {
namespace {

using Op = Expr::Op;

ExprPtr coalesce(const Operands& operands) {
  std::vector<ExprPtr> args;
  for (std::size_t i = 0; i + 1 < operands.size(); ++i) {
    args.push_back(condition(Op::negation, {condition(Op::is_null, {operands[i].value})}));
    args.push_back(operands[i].value);
  }
  args.push_back(operands.back().value);
  return case_expr(std::move(args));
}

ExprPtr bind_coalesce(const sql::Call& call, const Site& site) {
  return coalesce(bind_operands(call.arguments, site));
}

// Unlike COALESCE, it has the type of its first argument, and can make a new table's column NOT NULL.
ExprPtr bind_isnull(const sql::Call& call, const Site& site) {
  Operands operands = bind_operands(call.arguments, site);
  if (is_null_constant(operands[0].value)) return coalesce(operands);
  operands[1].value = checked_cast(operands[1], operands[0].value->type, nullptr, false, site.binding);
  Expr result = *coalesce(operands);
  if (result.op == Op::case_when) result.function = "isnull";
  return make_expr(std::move(result));
}

ExprPtr bind_nullif(const sql::Call& call, const Site& site) {
  const Operands operands = bind_operands(call.arguments, site);
  return case_expr(
      {checked_comparison(Op::equal, operands, site.binding), constant_expr({}, {}), operands[0].value});
}

ExprPtr bind_iif(const sql::Call& call, const Site& site) {
  return case_expr({bind_condition(*call.arguments[0], site), bind_value(*call.arguments[1], site),
                    bind_value(*call.arguments[2], site)});
}

ExprPtr bind_choose(const sql::Call& call, const Site& site) {
  const Operands operands = bind_operands(call.arguments, site);
  std::vector<ExprPtr> args;
  for (std::size_t i = 1; i < operands.size(); ++i) {
    args.push_back(condition(Op::equal, {operands[0].value, constant_expr(static_cast<double>(i), {})}));
    args.push_back(operands[i].value);
  }
  args.push_back(constant_expr({}, {}));
  return case_expr(std::move(args));
}

// A function that is short for a CASE.
struct Shorthand {
  std::string_view name;
  std::size_t least, most;
  ExprPtr (*bind)(const sql::Call&, const Site&);
};

constexpr std::array<Shorthand, 5> shorthands{{
    {"coalesce", 2, Function::most_arguments, bind_coalesce},
    {"isnull", 2, 2, bind_isnull},
    {"nullif", 2, 2, bind_nullif},
    {"iif", 3, 3, bind_iif},
    {"choose", 2, Function::most_arguments, bind_choose},
}};

ExprPtr bind_date_part(const sql::Expression& syntax, Binding& binding) {
  const auto* name = std::get_if<sql::ColumnName>(&syntax.node);
  if (name == nullptr)
    return binding.error(syntax.where, "a date part is expected", "write one such as month, without quotes");
  const std::string word = join(name->parts, ".");
  if (const auto part = canonical_date_part(word))
    return constant_expr(*part, {TypeKind::varchar, static_cast<int>(part->size())});
  return binding.error(syntax.where, fmt::format("unknown date part '{}'", word),
                       suggest(word, date_part_names()));
}

ExprPtr bind_function(const Function& function, const sql::Call& call, const Site& site) {
  Binding& binding = site.binding;
  if (function.parameters.empty() && is_date(function.result_type({}))) {
    binding.query.reads_clock = true;
    const DataType type = function.result_type({});
    const Instant now = binding.surroundings.now;
    return constant_expr(type.kind == TypeKind::date ? start_of(Period::day, now) : now, type);
  }
  Operands operands;
  for (std::size_t i = 0; i < call.arguments.size(); ++i) {
    const sql::Expression& argument = *call.arguments[i];
    operands.push_back(
        {function.parameter(i) == 'p' ? bind_date_part(argument, binding) : bind_value(argument, site),
         argument.where});
  }
  return checked_call(function.name, operands, binding);
}

ExprPtr checksum_of_row(const std::string& function, const Position& where, const Site& site) {
  Operands columns;
  for (const FromTable* source : resolve_star(site.binding, site.scope, {{}, where})) {
    for (const NamedColumn& column : source->columns)
      columns.push_back({mention(site.binding, column.id, where), where});
  }
  return checked_call(function, columns, site.binding);
}

ExprPtr unknown_function(const sql::Call& call, const Position& where, Binding& binding) {
  std::vector<std::string> known = aggregate_names();
  for (const Shorthand& shorthand : shorthands) known.push_back(upper(shorthand.name));
  for (std::string& name : function_names()) known.push_back(std::move(name));
  return binding.error(where, fmt::format("unknown function '{}'", call.name[0]),
                       suggest(call.name[0], known, "use a built-in function of T-SQL"));
}

}  // namespace

ExprPtr bind_call(const sql::Call& call, const Position& where, const Site& site) {
  Binding& binding = site.binding;
  if (call.name.size() > 1) return bind_user_call(call, where, site);
  if (ExprPtr aggregate = bind_aggregate(call, where, site)) return aggregate;
  if (ExprPtr state = bind_session_call(call, site)) return state;
  const std::string name = lower(join(call.name, "."));
  const auto* shorthand = std::ranges::find(shorthands, std::string_view(name), &Shorthand::name);
  const Function* function = find_function(name);
  if (function == nullptr && shorthand == shorthands.end()) {
    // A lone first word may be a date part; the other arguments can have faults of their own.
    for (const sql::ExpressionPtr& argument : call.arguments) {
      const auto* word = std::get_if<sql::ColumnName>(&argument->node);
      if (word != nullptr && !canonical_date_part(word->parts[0])) bind_value(*argument, site);
    }
    return unknown_function(call, where, binding);
  }
  if (call.star && name.ends_with("checksum")) return checksum_of_row(name, where, site);
  if (call.star || call.distinct || call.over || !call.within_group.empty()) {
    return binding.error(where, fmt::format("{} is not an aggregate or window function", upper(name)),
                         "call it without *, DISTINCT, WITHIN GROUP or OVER");
  }
  if (function != nullptr) {
    if (has_argument_count(call, function->least(), function->most(), where, binding))
      return bind_function(*function, call, site);
  } else if (has_argument_count(call, shorthand->least, shorthand->most, where, binding)) {
    return shorthand->bind(call, site);
  }
  return constant_expr({}, {});
}

}  // namespace poolsim
