#include "models/query/predicates.hpp"

#include <algorithm>

#include "models/core/random.hpp"
#include "models/query/fold.hpp"
#include "models/query/functions.hpp"

namespace poolsim {
namespace {

using Op = Expr::Op;

// (a AND b) OR (a AND c) is a AND (b OR c).
void add_factored(const ExprPtr& any_of, Predicates& parts) {
  std::vector<Predicates> branches;
  for (const ExprPtr& arg : any_of->args) add_conjuncts(arg, branches.emplace_back());
  Predicates common = branches[0];
  for (const Predicates& branch : branches) {
    const PredicateSet demanded(branch.begin(), branch.end());
    std::erase_if(common, [&](const ExprPtr& part) { return !demanded.contains(part); });
    if (common.empty()) return parts.push_back(any_of);
  }
  const PredicateSet shared(common.begin(), common.end());
  Predicates remainders;
  for (Predicates& branch : branches) {
    std::erase_if(branch, [&](const ExprPtr& part) { return shared.contains(part); });
    remainders.push_back(condition(Op::all_of, branch));
  }
  parts.insert(parts.end(), common.begin(), common.end());
  const ExprPtr rest = condition(Op::any_of, remainders);
  if (!is_always_true(*rest)) parts.push_back(rest);
}

bool every_result_is_null(const Expr& case_when, const ColumnSet& columns) {
  for (std::size_t i = 0; i + 1 < case_when.args.size(); i += 2) {
    if (!rejects_nulls(*case_when.args[i], columns) && !is_null_when(*case_when.args[i + 1], columns))
      return false;
  }
  return is_null_when(*case_when.args.back(), columns);
}

}  // namespace

void add_conjuncts(const ExprPtr& predicate, Predicates& parts) {
  if (predicate->op == Op::all_of) {
    for (const ExprPtr& arg : predicate->args) add_conjuncts(arg, parts);
  } else if (predicate->op == Op::any_of) {
    add_factored(predicate, parts);
  } else if (!is_always_true(*predicate)) {
    parts.push_back(predicate);
  }
}

Predicates conjuncts(const Predicates& predicates) {
  Predicates parts;
  for (const ExprPtr& predicate : predicates) add_conjuncts(predicate, parts);
  return parts;
}

std::size_t SamePredicate::operator()(const ExprPtr& predicate) const {
  const Expr& expr = *predicate;
  if (expr.op == Op::column) return Key(expr.column).with("column").bits();
  if (expr.op == Op::constant) return Key(0).with(to_string(expr.value)).bits();
  std::size_t args = 0;
  for (const ExprPtr& arg : expr.args) args += (*this)(arg);
  return Key(args).with(static_cast<std::uint64_t>(expr.op)).with(expr.function).bits();
}

bool SamePredicate::operator()(const ExprPtr& a, const ExprPtr& b) const {
  return same_expr(*a, *b) || (a->op == Op::equal && b->op == Op::equal &&
                               same_expr(*a->args[0], *b->args[1]) && same_expr(*a->args[1], *b->args[0]));
}

Predicates without_repeats(const Predicates& predicates) {
  if (predicates.size() < 2) return predicates;
  PredicateSet seen;
  Predicates kept;
  for (const ExprPtr& predicate : predicates) {
    if (seen.insert(predicate).second) kept.push_back(predicate);
  }
  return kept;
}

LogicalPtr filtered(LogicalPtr input, const Predicates& predicates) {
  if (predicates.empty()) return input;
  return logical(Filter{without_repeats(predicates)}, {std::move(input)});
}

bool is_null_when(const Expr& value, const ColumnSet& columns) {
  const auto null = [&](const ExprPtr& arg) { return is_null_when(*arg, columns); };
  switch (value.op) {
    case Op::column:
      return columns.contains(value.column);
    case Op::constant:
      return is_null(value.value);
    case Op::is_null:
      return false;
    case Op::all_of:
    case Op::any_of:
      return std::ranges::all_of(value.args, null);
    case Op::in_list:
      return null(value.args[0]);
    case Op::case_when:
      return every_result_is_null(value, columns);
    case Op::call:
      if (const Function* function = find_function(value.function);
          function == nullptr || function->takes_nulls)
        return false;
      return std::ranges::any_of(value.args, null);
    default:
      return std::ranges::any_of(value.args, null);
  }
}

bool rejects_nulls(const Expr& predicate, const ColumnSet& columns) {
  const auto rejects = [&](const ExprPtr& arg) { return rejects_nulls(*arg, columns); };
  if (predicate.op == Op::all_of) return std::ranges::any_of(predicate.args, rejects);
  if (predicate.op == Op::any_of) return std::ranges::all_of(predicate.args, rejects);
  if (predicate.op == Op::negation && predicate.args[0]->op == Op::is_null) {
    return is_null_when(*predicate.args[0]->args[0], columns);
  }
  return is_null_when(predicate, columns);
}

bool is_column_equality(const Expr& predicate) {
  return predicate.op == Op::equal && predicate.args[0]->op == Op::column &&
         predicate.args[1]->op == Op::column;
}

}  // namespace poolsim
