#include "models/query/premises.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/query/fold.hpp"

namespace poolsim {
namespace {

// Each constant is tried against every other, so the work grows as the square.
constexpr std::size_t most_constants_tried = 1'000;

bool commutes(const Expr& expr) {
  if (expr.op == Expr::Op::call)
    return is_number(expr.type) && (expr.function == "+" || expr.function == "*");
  return is_connective(expr) || expr.op == Expr::Op::equal || expr.op == Expr::Op::not_equal;
}

// The predicate with column 0 in the place of what it tests.
ExprPtr on_first_column(const Expr& predicate) {
  std::vector<ExprPtr> args = predicate.args;
  if (is_connective(predicate)) {
    for (ExprPtr& arg : args) arg = on_first_column(*arg);
  } else {
    args[0] = column_expr(0, args[0]->type);
  }
  return predicate_expr(predicate.op, std::move(args));
}

// The nearest values of the type on both sides of a constant, and the constant if it is one.
std::vector<Value> values_around(const Value& constant, const DataType& type) {
  if (const auto* number = std::get_if<double>(&constant)) {
    if (is_integer(type)) return {std::ceil(*number) - 1, std::floor(*number), std::floor(*number) + 1};
    return {std::nextafter(*number, -HUGE_VAL), constant, std::nextafter(*number, HUGE_VAL)};
  }
  if (const auto* instant = std::get_if<Instant>(&constant)) {
    const bool is_day = type.kind == TypeKind::date;
    const Instant at = is_day ? *instant + -1.0 * time_of_day(*instant) : *instant;
    const Seconds step = is_day ? one_day : Seconds{1e-6};
    return {at + -1.0 * step, at, at + step};
  }
  if (is_null(constant)) return {};
  return {std::string(), constant, collated(std::get<std::string>(constant)) + '\x01'};
}

}  // namespace

Premises::Premises(Predicates predicates) : predicates_(std::move(predicates)) {
  for (const ExprPtr& predicate : predicates_) {
    if (!is_column_equality(*predicate)) continue;
    const Expr &left = *predicate->args[0], &right = *predicate->args[1];
    const bool are_alike =
        left.type.kind == right.type.kind || (is_integer(left.type) && is_integer(right.type));
    const ColumnId a = leader_of(left.column), b = leader_of(right.column);
    if (are_alike && a != b) equal_to_[std::max(a, b)] = std::min(a, b);
  }
  for (const ExprPtr& predicate : predicates_) forms_.insert(normal_form(*predicate));
}

ColumnId Premises::leader_of(ColumnId column) const {
  const auto found = equal_to_.find(column);
  return found == equal_to_.end() ? column : leader_of(found->second);
}

std::string Premises::normal_form(const Expr& expr) const {
  using enum Expr::Op;
  if (expr.op == column) return fmt::format("c{}", leader_of(expr.column));
  if (expr.op == constant) {
    const auto* number = std::get_if<double>(&expr.value);
    const std::string text = number != nullptr ? fmt::format("{}", *number) : to_string(expr.value);
    return fmt::format("v{}:{}:{}", expr.value.index(), text.size(), lower(text));
  }
  std::vector<std::string> args;
  args.reserve(expr.args.size());
  for (const ExprPtr& arg : expr.args) args.push_back(normal_form(*arg));
  const Expr::Op op = expr.op == greater ? less : expr.op == greater_equal ? less_equal : expr.op;
  if (op != expr.op) std::ranges::reverse(args);
  if (commutes(expr)) std::ranges::sort(args);
  // 7 / 2 is not 7 / 2.0.
  const bool has_type = op == cast || expr.function == "/";
  return fmt::format("{}{}{}({})", static_cast<int>(op), expr.function, has_type ? to_string(expr.type) : "",
                     join(args, ","));
}

// Whether it does nothing but compare `subject` with constants, which it appends.
bool Premises::restricts(const Expr& predicate, const std::string& subject,
                         std::vector<Value>& constants) const {
  if (is_connective(predicate))
    return std::ranges::all_of(predicate.args,
                               [&](const ExprPtr& arg) { return restricts(*arg, subject, constants); });
  const bool compares =
      is_comparison(predicate.op) || predicate.op == Expr::Op::in_list || predicate.op == Expr::Op::is_null;
  if (!compares || normal_form(*predicate.args[0]) != subject || !rest_are_constants(predicate)) return false;
  for (std::size_t i = 1; i < predicate.args.size(); ++i) constants.push_back(predicate.args[i]->value);
  return true;
}

// Such predicates change their truth only at their constants, so a few values stand for all.
bool Premises::imply_by_values(const ExprPtr& conclusion) const {
  const Expr* test = conclusion.get();
  while (is_connective(*test)) test = test->args[0].get();
  if (test->args.empty()) return false;
  const Expr& tested = *test->args[0];
  const std::string subject = normal_form(tested);
  std::vector<Value> constants, values;
  if (!restricts(*conclusion, subject, constants)) return false;
  Predicates known;
  for (const ExprPtr& predicate : predicates_) {
    if (restricts(*predicate, subject, constants)) known.push_back(on_first_column(*predicate));
  }
  if (constants.size() > most_constants_tried) return false;
  for (const Value& constant : constants)
    std::ranges::move(values_around(constant, tested.type), std::back_inserter(values));
  if (values.empty()) values.emplace_back(0.0);  // only NULL is tested for
  const auto rules_out_null = [&](const ExprPtr& predicate) {
    return tested.op == Expr::Op::column && rejects_nulls(*predicate, {tested.column});
  };
  if (std::ranges::none_of(predicates_, rules_out_null)) values.emplace_back();
  const ExprPtr wanted = on_first_column(*conclusion);
  return std::ranges::all_of(values, [&](const Value& value) {
    const Row row = [&](ColumnId) { return value; };
    return evaluate(*wanted, row) == Value(1.0) || std::ranges::any_of(known, [&](const ExprPtr& predicate) {
             return evaluate(*predicate, row).value_or(1.0) != Value(1.0);
           });
  });
}

bool Premises::imply(const ExprPtr& conclusion) const {
  if (forms_.contains(normal_form(*conclusion)) || imply_by_values(conclusion)) return true;
  const auto follows = [this](const ExprPtr& part) { return imply(part); };
  if (conclusion->op == Expr::Op::all_of) return std::ranges::all_of(conclusion->args, follows);
  return conclusion->op == Expr::Op::any_of && std::ranges::any_of(conclusion->args, follows);
}

}  // namespace poolsim
