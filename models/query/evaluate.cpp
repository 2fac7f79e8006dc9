#include <algorithm>

#include "models/query/cast.hpp"
#include "models/query/expression.hpp"
#include "models/query/functions.hpp"
#include "models/query/like.hpp"
#include "models/query/limits.hpp"

namespace poolsim {
namespace {

using Op = Expr::Op;
using Known = std::optional<Value>;

Value truth(bool holds) {
  return holds ? 1.0 : 0.0;
}

bool is_true(const Value& value) {
  const auto* number = std::get_if<double>(&value);
  return number != nullptr && *number != 0;
}

// AND and OR over `count` terms. A term equal to `decisive` settles it, even beside one that cannot be
// computed.
template <class Term>
Known connect(bool decisive, std::size_t count, Term term) {
  Known result = truth(!decisive);
  for (std::size_t i = 0; i < count; ++i) {
    const Known value = term(i);
    if (!value) {
      result.reset();
    } else if (is_null(*value)) {
      if (result) result = Value();
    } else if (is_true(*value) == decisive) {
      return truth(decisive);
    }
  }
  return result;
}

Known compared(Op op, const Known& a, const Known& b) {
  if ((a && is_null(*a)) || (b && is_null(*b))) return Value();
  if (!a || !b) return std::nullopt;
  const std::partial_ordering order = compare(*a, *b);
  if (order == std::partial_ordering::unordered) return std::nullopt;
  if (order < 0) return truth(op == Op::less || op == Op::less_equal || op == Op::not_equal);
  if (order > 0) return truth(op == Op::greater || op == Op::greater_equal || op == Op::not_equal);
  return truth(op == Op::equal || op == Op::less_equal || op == Op::greater_equal);
}

Known in_list(const Expr& expr, const Row& row) {
  const Known value = evaluate(*expr.args[0], row);
  return connect(true, expr.args.size() - 1,
                 [&](std::size_t i) { return compared(Op::equal, value, evaluate(*expr.args[i + 1], row)); });
}

Known like(const Expr& expr, const Row& row) {
  std::vector<std::string> texts;
  for (const ExprPtr& arg : expr.args) {
    Known value = evaluate(*arg, row);
    if (!value || is_null(*value)) return value;
    texts.push_back(to_string(*value));
  }
  const bool escaped = texts.size() > 2 && !texts[2].empty();
  return truth(matches_like(texts[0], texts[1], escaped ? std::optional(texts[2][0]) : std::nullopt));
}

Known case_when(const Expr& expr, const Row& row) {
  std::size_t i = 0;
  for (; i + 1 < expr.args.size(); i += 2) {
    const Known condition = evaluate(*expr.args[i], row);
    if (!condition) return std::nullopt;
    if (is_true(*condition)) break;
  }
  const Expr& chosen = *expr.args[std::min(i + 1, expr.args.size() - 1)];
  Known value = evaluate(chosen, row);
  const bool same_kind =
      is_string(chosen.type) == is_string(expr.type) && is_number(chosen.type) == is_number(expr.type);
  return value && !same_kind ? cast_value(*value, chosen.type, expr.type) : value;
}

Known cast(const Expr& expr, const Row& row) {
  const Expr& from = *expr.args[0];
  Known value = evaluate(from, row);
  if (!value || is_null(*value)) return value;
  std::optional<int> style;
  if (expr.args.size() > 1) {
    const auto* number = std::get_if<double>(&expr.args[1]->value);
    if (number == nullptr) return std::nullopt;
    style = static_cast<int>(std::clamp(*number, -1.0, 1000.0));
  }
  if (!is_cast_modelled(from.type, expr.type, style)) return std::nullopt;
  value = cast_value(*value, from.type, expr.type, style);
  return value || expr.function.empty() ? value : Value();
}

// Text functions count bytes, which is right only for ASCII.
Known as_parameter(char parameter, Value value, const DataType& type) {
  if (is_null(value) || parameter == 'a' || parameter == 'p') return value;
  if (const auto* text = std::get_if<std::string>(&value); text != nullptr && parameter == 's') {
    const bool ascii = std::ranges::all_of(*text, [](unsigned char c) { return c < 128; });
    return ascii ? Known(std::move(value)) : std::nullopt;
  }
  if (parameter == 's') return cast_value(value, type, {TypeKind::varchar, DataType::max_size});
  return convert(value, {parameter == 'n' ? TypeKind::floating : TypeKind::datetime});
}

Known call(const Expr& expr, const Row& row) {
  const Function* function = find_function(expr.function);
  if (function == nullptr) return std::nullopt;
  CallValues args{expr};
  args.values.reserve(expr.args.size());
  for (std::size_t i = 0; i < expr.args.size(); ++i) {
    Known value = evaluate(*expr.args[i], row);
    if (value && is_null(*value) && !function->takes_nulls) return value;
    if (value) value = as_parameter(function->parameter(i), std::move(*value), expr.args[i]->type);
    if (value) args.values.push_back(std::move(*value));
  }
  if (function->compute == nullptr || args.values.size() < expr.args.size()) return std::nullopt;
  Known result = function->compute(args);
  const auto* text = result ? std::get_if<std::string>(&*result) : nullptr;
  if (text != nullptr && text->size() > longest_computed_text) result.reset();
  return result;
}

}  // namespace

std::optional<Value> evaluate(const Expr& expr, const Row& row) {
  const auto argument = [&](std::size_t i) { return evaluate(*expr.args[i], row); };
  switch (expr.op) {
    case Op::column:
      return row(expr.column);
    case Op::constant:
      return expr.value;
    case Op::all_of:
    case Op::any_of:
      return connect(expr.op == Op::any_of, expr.args.size(), argument);
    case Op::negation: {
      const Known value = argument(0);
      return value && !is_null(*value) ? truth(!is_true(*value)) : value;
    }
    case Op::is_null: {
      const Known value = argument(0);
      return value ? truth(is_null(*value)) : value;
    }
    case Op::in_list:
      return in_list(expr, row);
    case Op::like:
      return like(expr, row);
    case Op::case_when:
      return case_when(expr, row);
    case Op::cast:
      return cast(expr, row);
    case Op::call:
      return call(expr, row);
    default:
      return compared(expr.op, argument(0), argument(1));
  }
}

}  // namespace poolsim
