#include <algorithm>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/query/bind_expression.hpp"
#include "models/query/cast.hpp"
#include "models/query/columns.hpp"
#include "models/query/fold.hpp"
#include "models/query/functions.hpp"
#include "models/query/parameter_values.hpp"
#include "models/query/unknowns.hpp"

namespace poolsim {
namespace {

using Op = Expr::Op;

// Documented in "date (Transact-SQL)": a year alone, or month/day/year with two digits for 1950 to 2049. A
// scenario's own dates may not be written so, which is why convert() does not know them.
std::optional<Value> abbreviated_date(const Value& value, const DataType& type) {
  const auto* written = std::get_if<std::string>(&value);
  if (written == nullptr || !is_date(type)) return std::nullopt;
  std::string text(trim(*written));
  const std::size_t end = std::min(text.find(' '), text.size());
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  const auto separators = static_cast<std::ptrdiff_t>(end) -
                          std::ranges::count_if(std::string_view(text).substr(0, end), is_digit);
  if (separators == 0 && text.size() == 4) return convert(text + "0101", type);
  const std::size_t year = separators == 0 ? 0 : end - 2;  // yymmdd has it first
  if (separators == 0 ? end != 6 : end < 6 || is_digit(text[year - 1])) return std::nullopt;
  return convert(text.insert(year, text[year] < '5' ? "20" : "19"), type);
}

// For a constant that the usual conversion fails on.
ExprPtr not_convertible(const Located<ExprPtr>& constant, const DataType& type, Binding& binding) {
  if (const auto date = abbreviated_date(constant.value->value, type)) return constant_expr(*date, type);
  if (ExprPtr unknown = placeholder_value(to_string(constant.value->value), type, binding)) return unknown;
  const char* advice = is_date(type) ? "write a day of the calendar in quotes, like '2023-11-30'"
                       : type.kind == TypeKind::time ? "write a time of day like '08:30:00'"
                                                     : "write a number that the type can hold";
  // Text that was built from variables, or is passed to a procedure, may be a credential.
  const std::string text = to_string(*constant.value, binding.query);
  const bool is_private = (binding.answer || !binding.query.variables.empty()) &&
                          std::ranges::any_of(text, [](unsigned char c) { return std::isalpha(c) != 0; });
  return binding.error(constant.where,
                       fmt::format("{} is not a valid {}", is_private ? "this text" : text, to_string(type)),
                       advice);
}

// The operand, or a stand-in if it is a constant that has to become the other's type and cannot.
ExprPtr beside(const Located<ExprPtr>& operand, const ExprPtr& other, Binding& binding) {
  if (ExprPtr day = parameter_for(operand.value, other->type); day != operand.value) return day;
  const Expr& value = *operand.value;
  if (!is_constant(operand.value) || is_null_constant(other) || value.type.kind >= other->type.kind) {
    return operand.value;
  }
  const auto converted = comparable_value(value, other->type);
  if (!converted) return not_convertible(operand, other->type, binding);
  return *converted == value.value ? operand.value : constant_expr(*converted, other->type);
}

// In datetime + 1 the number stays a count of days; only text is converted.
ExprPtr term_of_sum(const Operands& operands, std::size_t i, Binding& binding) {
  return is_string(operands[i].value->type)
             ? beside(operands[i], operands[operands.size() - 1 - i].value, binding)
             : operands[i].value;
}

}  // namespace

ExprPtr checked_comparison(Expr::Op op, const Operands& operands, Binding& binding) {
  std::vector<ExprPtr> args{beside(operands[0], operands[1].value, binding)};
  for (std::size_t i = 1; i < operands.size(); ++i) args.push_back(beside(operands[i], args[0], binding));
  return condition(op, std::move(args));
}

ExprPtr checked_cast(const Located<ExprPtr>& value, const DataType& type, const ExprPtr& style, bool is_try,
                     Binding& binding) {
  Expr cast{.op = Op::cast,
            .type = type,
            .args = {parameter_for(value.value, type)},
            .function = is_try ? "try" : ""};
  if (style) cast.args.push_back(style);
  ExprPtr result = folded(make_expr(std::move(cast)));
  const bool should_fold = is_constant(value.value) && (!style || is_constant(style)) && !is_string(type) &&
                           is_cast_modelled(value.value->type, type, std::nullopt);
  // A style says in which order the parts of a date stand, so no other reading may be tried.
  if (should_fold && !is_constant(result) && style && abbreviated_date(value.value->value, type))
    return result;
  return should_fold && !is_constant(result) ? not_convertible(value, type, binding) : result;
}

ExprPtr checked_call(std::string_view function, const Operands& operands, Binding& binding) {
  const Function& known = *find_function(function);
  std::vector<ExprPtr> args;
  for (std::size_t i = 0; i < operands.size(); ++i) {
    ExprPtr arg = function == "+" || function == "-" ? term_of_sum(operands, i, binding) : operands[i].value;
    const auto type = conversion_for(known.parameter(i), arg->type);
    args.push_back(type && is_constant(arg) ? checked_cast(operands[i], *type, nullptr, false, binding)
                                            : arg);
  }
  const DataType type = known.result_type(args);
  if (!known.takes_nulls && std::ranges::any_of(args, is_null_constant)) return constant_expr({}, type);
  ExprPtr result =
      folded(make_expr({.op = Op::call, .type = type, .args = args, .function = std::string(function)}));
  const bool makes_date = known.compute != nullptr && is_date(type) && std::ranges::all_of(args, is_constant);
  if (!makes_date || is_constant(result)) return result;
  return binding.error(operands[0].where,
                       to_string(*result, binding.query) + " is not a date of the calendar",
                       "check the arguments");
}

DataType common_type_of(const std::vector<ExprPtr>& values) {
  std::optional<DataType> type;
  for (const ExprPtr& value : values) {
    if (!is_null_constant(value)) type = type ? common_type(*type, value->type) : value->type;
  }
  return type.value_or(values.back()->type);
}

ExprPtr case_expr(std::vector<ExprPtr> args) {
  std::vector<ExprPtr> results;
  for (std::size_t i = 1; i < args.size(); i += 2) results.push_back(args[i]);
  results.push_back(args.back());
  return folded(make_expr({.op = Op::case_when, .type = common_type_of(results), .args = std::move(args)}));
}

bool has_argument_count(const sql::Call& call, std::size_t least, std::size_t most, const Position& where,
                        Binding& binding) {
  const std::size_t count = call.arguments.size();
  if (count >= least && count <= most) return true;
  const std::string range = least == most ? fmt::format("{}", least) : fmt::format("{} to {}", least, most);
  binding.error(where,
                fmt::format("{} takes {} argument{}, not {}", upper(call.name.back()), range,
                            most == 1 ? "" : "s", count),
                count < least ? "add what is missing" : "remove what is too many");
  return false;
}

}  // namespace poolsim
