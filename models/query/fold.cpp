#include "models/query/fold.hpp"

#include <algorithm>

namespace poolsim {
namespace {

using Op = Expr::Op;

ExprPtr truth_expr(bool holds) {
  return constant_expr(holds ? 1.0 : 0.0, {TypeKind::bit});
}

ExprPtr with_args(const Expr& expr, std::vector<ExprPtr> args) {
  return make_expr({.op = expr.op, .type = expr.type, .args = std::move(args), .function = expr.function});
}

Op mirrored(Op op) {
  if (op == Op::less || op == Op::greater) return op == Op::less ? Op::greater : Op::less;
  if (op == Op::equal || op == Op::not_equal) return op;
  return op == Op::less_equal ? Op::greater_equal : Op::less_equal;
}

Op opposite(Op op) {
  if (op == Op::equal || op == Op::not_equal) return op == Op::equal ? Op::not_equal : Op::equal;
  if (op == Op::less || op == Op::greater_equal) return op == Op::less ? Op::greater_equal : Op::less;
  return op == Op::greater ? Op::less_equal : Op::greater;
}

ExprPtr fold_connective(const Expr& expr) {
  const bool decisive = expr.op == Op::any_of;
  std::vector<ExprPtr> terms;
  for (const ExprPtr& arg : expr.args) {
    if (is_constant(arg) && !is_null(arg->value)) {
      if (is_always_true(*arg) == decisive) return truth_expr(decisive);
    } else if (arg->op == expr.op) {
      terms.insert(terms.end(), arg->args.begin(), arg->args.end());
    } else {
      terms.push_back(arg);
    }
  }
  if (terms.size() > 1) return with_args(expr, std::move(terms));
  return terms.empty() ? truth_expr(!decisive) : terms[0];
}

ExprPtr fold_negation(const ExprPtr& expr) {
  const Expr& inner = *expr->args[0];
  if (inner.op == Op::negation) return inner.args[0];
  if (is_comparison(inner.op)) return predicate_expr(opposite(inner.op), inner.args);
  if (inner.op != Op::all_of && inner.op != Op::any_of) return expr;
  std::vector<ExprPtr> terms;
  terms.reserve(inner.args.size());
  for (const ExprPtr& arg : inner.args) terms.push_back(condition(Op::negation, {arg}));
  return condition(inner.op == Op::all_of ? Op::any_of : Op::all_of, std::move(terms));
}

// Text, numbers and dates, in rising order of precedence.
int family(const DataType& type) {
  return is_number(type) ? 1 : type.kind >= TypeKind::time ? 2 : 0;
}

// The service converts the side of lower precedence. For equality with a number, making the number text
// finds the same rows and leaves the column bare.
void align_constants(Op op, std::vector<ExprPtr>& args) {
  const bool equality = op == Op::equal || op == Op::not_equal || op == Op::in_list;
  for (std::size_t i = 1; i < args.size(); ++i) {
    const DataType type = args[i]->type;
    if (!is_constant(args[i]) || is_null(args[i]->value) || family(type) == family(args[0]->type)) continue;
    if (family(type) > family(args[0]->type) && !(equality && is_number(type))) {
      args[0] = cast_expr(args[0], type);
    } else if (const auto value = comparable_value(*args[i], args[0]->type)) {
      args[i] = constant_expr(*value, args[0]->type);
    } else {
      args[i] = make_expr({.op = Op::cast, .type = args[0]->type, .args = {args[i]}});
    }
  }
}

ExprPtr fold_comparison(const Expr& expr) {
  std::vector<ExprPtr> args = expr.args;
  Op op = expr.op == Op::in_list && args.size() == 2 ? Op::equal : expr.op;
  if (op != Op::in_list && is_constant(args[0]) && !is_constant(args[1])) {
    std::swap(args[0], args[1]);
    op = mirrored(op);
  }
  if (op != Op::in_list && is_null_constant(args[1])) return constant_expr({}, expr.type);
  align_constants(op, args);
  return predicate_expr(op, std::move(args));
}

ExprPtr fold_case(const Expr& expr) {
  std::vector<ExprPtr> args;
  ExprPtr otherwise = expr.args.back();
  for (std::size_t i = 0; i + 1 < expr.args.size(); i += 2) {
    if (is_always_true(*expr.args[i])) {
      otherwise = expr.args[i + 1];
      break;
    }
    if (!is_constant(expr.args[i])) args.insert(args.end(), {expr.args[i], expr.args[i + 1]});
  }
  if (args.empty()) return cast_expr(otherwise, expr.type);
  args.push_back(otherwise);
  return with_args(expr, std::move(args));
}

}  // namespace

bool is_comparison(Expr::Op op) {
  return op >= Op::equal && op <= Op::greater_equal;
}

bool is_connective(const Expr& expr) {
  return expr.op == Op::all_of || expr.op == Op::any_of || expr.op == Op::negation;
}

bool is_constant(const ExprPtr& expr) {
  return expr->op == Op::constant;
}

bool is_null_constant(const ExprPtr& expr) {
  return is_constant(expr) && is_null(expr->value);
}

bool rest_are_constants(const Expr& expr) {
  return std::all_of(expr.args.begin() + 1, expr.args.end(), is_constant);
}

bool draws_at_random(const Expr& expr) {
  return expr.function == "newid" || expr.function == "rand" ||
         std::ranges::any_of(expr.args, [](const ExprPtr& arg) { return draws_at_random(*arg); });
}

bool is_always_true(const Expr& expr) {
  const auto* number = std::get_if<double>(&expr.value);
  return number != nullptr && *number != 0;
}

std::optional<Value> comparable_value(const Expr& constant, const DataType& other) {
  if (family(constant.type) == family(other) || is_null(constant.value)) return constant.value;
  if (family(other) == 0) return to_string(constant.value);
  return convert(constant.value, is_number(other) ? DataType{TypeKind::floating} : other);
}

ExprPtr folded(const ExprPtr& expr) {
  if (expr->op == Op::column || expr->op == Op::constant) return expr;
  if (std::ranges::all_of(expr->args, is_constant)) {
    const auto value = evaluate(*expr, [](ColumnId) { return std::nullopt; });
    return value ? constant_expr(*value, expr->type) : expr;
  }
  if (expr->op == Op::all_of || expr->op == Op::any_of) return fold_connective(*expr);
  if (expr->op == Op::negation) return fold_negation(expr);
  if (is_comparison(expr->op) || expr->op == Op::in_list) return fold_comparison(*expr);
  if (expr->op == Op::case_when) return fold_case(*expr);
  return expr->op == Op::cast && expr->args[0]->type == expr->type ? expr->args[0] : expr;
}

ExprPtr condition(Expr::Op op, std::vector<ExprPtr> args) {
  return folded(predicate_expr(op, std::move(args)));
}

ExprPtr cast_expr(ExprPtr value, const DataType& type) {
  return folded(make_expr({.op = Op::cast, .type = type, .args = {std::move(value)}}));
}

ExprPtr rewritten(const ExprPtr& expr, const std::function<ExprPtr(const ExprPtr&)>& replacement) {
  if (ExprPtr replaced = replacement(expr)) return replaced;
  std::vector<ExprPtr> args;
  args.reserve(expr->args.size());
  for (const ExprPtr& arg : expr->args) args.push_back(rewritten(arg, replacement));
  return args == expr->args ? expr : folded(with_args(*expr, std::move(args)));
}

}  // namespace poolsim
