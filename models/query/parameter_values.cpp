#include "models/query/parameter_values.hpp"

#include "models/core/random.hpp"
#include "models/core/text.hpp"

namespace poolsim {
namespace {

constexpr const char* parameter_mark = "parameter";  // a constant's `function`

std::optional<Instant> day_named_by(const Value& value) {
  if (const auto* number = std::get_if<double>(&value)) return from_yyyymmdd(*number);
  if (const auto* text = std::get_if<std::string>(&value))
    return parse_number(*text) ? std::nullopt : parse_instant(*text, DayOrder::month_first);
  return is_null(value) ? std::nullopt : std::optional(std::get<Instant>(value));
}

}  // namespace

ExprPtr parameter_expr(Value value, const DataType& type) {
  return make_expr({.type = type, .value = std::move(value), .function = parameter_mark});
}

ExprPtr parameter_for(const ExprPtr& expr, const DataType& other) {
  if (expr->op != Expr::Op::constant || expr->function != parameter_mark) return expr;
  const bool wants_number = other.kind == TypeKind::integer || other.kind == TypeKind::bigint;
  const bool converts = is_integer(expr->type) ? is_date(other) : wants_number && !is_number(expr->type);
  const auto day = converts ? day_named_by(expr->value) : std::nullopt;
  if (!day) return expr;
  return wants_number ? constant_expr(to_yyyymmdd(*day), other) : constant_expr(*day, other);
}

std::optional<std::uint64_t> stratum_read(const Binding& binding) {
  const Variables* variables = binding.surroundings.variables;
  if (variables == nullptr) return std::nullopt;
  Key key(0);
  bool is_drawn = false;
  for (const std::string& name : binding.query.variables) {
    const auto found = variables->find(name);
    if (found == variables->end()) continue;
    const Variable& variable = found->second;
    is_drawn = is_drawn || variable.stratum;
    key = variable.stratum ? key.with(*variable.stratum)
                           : key.with(to_string(variable.value.value_or(Value())));
  }
  return is_drawn ? std::optional(key.bits()) : std::nullopt;
}

}  // namespace poolsim
