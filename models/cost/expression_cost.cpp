#include "models/cost/expression_cost.hpp"

namespace poolsim {
namespace {

double operators_in(const Expr& expr) {
  // Assumed: work on a string, such as LIKE, costs as much as this many steps of arithmetic.
  constexpr double string_operator = 10;
  double count =
      expr.args.empty() ? 0
      : is_string(expr.args.front()->type) && expr.op != Expr::Op::equal && expr.op != Expr::Op::in_list
          ? string_operator
          : 1;
  for (const ExprPtr& arg : expr.args) count += operators_in(*arg);
  return count;
}

}  // namespace

double expression_ns(const std::vector<ExprPtr>& expressions, const Profile& profile) {
  double operators = 0;
  for (const ExprPtr& expr : expressions) operators += operators_in(*expr);
  return operators * profile.expression_ns;
}

}  // namespace poolsim
