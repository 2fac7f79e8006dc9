#include "models/query/bind_expression.hpp"

#include <algorithm>
#include <array>

#include "models/query/fold.hpp"
#include "models/query/limits.hpp"

namespace poolsim {
namespace {

using Op = Expr::Op;

Op comparison_op(sql::Comparator op) {
  constexpr std::array ops{Op::equal,      Op::not_equal, Op::less,
                           Op::less_equal, Op::greater,   Op::greater_equal};
  return ops.at(static_cast<std::size_t>(op));
}

ExprPtr negated_if(bool negated, ExprPtr predicate) {
  if (!negated) return predicate;
  return condition(Op::negation, {std::move(predicate)});
}

template <class... Kinds>
bool is_one_of(const sql::Expression& syntax) {
  return (std::holds_alternative<Kinds>(syntax.node) || ...);
}

bool is_condition(const sql::Expression& syntax) {
  using namespace sql;
  if (const auto* unary = std::get_if<Unary>(&syntax.node)) return unary->op == UnaryOperator::logical_not;
  return is_one_of<Comparison, Logical, IsNull, Between, Like, InList, InSubquery, Quantified, Exists>(
      syntax);
}

struct NodeBinder {
  const Site& site;
  const Position& where;
  Binding& binding = site.binding;

  Located<ExprPtr> operand(const sql::ExpressionPtr& syntax) const {
    return {bind_value(*syntax, site), syntax->where};
  }

  ExprPtr operator()(const sql::Literal& literal) const { return bind_literal(literal, where, binding); }
  ExprPtr operator()(const sql::Call& call) const { return bind_call(call, where, site); }
  ExprPtr operator()(const sql::Exists& exists) const { return bind_exists(*exists.query, where, site); }
  ExprPtr operator()(const sql::ScalarSubquery& scalar) const {
    return bind_scalar_subquery(*scalar.query, where, site);
  }
  ExprPtr operator()(const sql::ColumnName& name) const {
    return resolve_column(binding, site.scope, {name.parts, where});
  }

  ExprPtr operator()(const sql::Variable& variable) const { return bind_variable(variable, where, binding); }

  ExprPtr operator()(const sql::Unary& unary) const {
    if (unary.op == sql::UnaryOperator::logical_not)
      return negated_if(true, bind_condition(*unary.operand, site));
    return checked_call(unary.op == sql::UnaryOperator::negate ? "-" : "~", {operand(unary.operand)},
                        binding);
  }

  ExprPtr operator()(const sql::Binary& binary) const {
    constexpr std::string_view symbols = "+-*/%&|^";
    return checked_call(symbols.substr(static_cast<std::size_t>(binary.op), 1),
                        {operand(binary.left), operand(binary.right)}, binding);
  }

  ExprPtr operator()(const sql::Comparison& comparison) const {
    return checked_comparison(comparison_op(comparison.op),
                              {operand(comparison.left), operand(comparison.right)}, binding);
  }

  ExprPtr operator()(const sql::Logical& chain) const {
    std::vector<ExprPtr> terms;
    terms.reserve(chain.operands.size());
    for (const sql::ExpressionPtr& term : chain.operands) terms.push_back(bind_condition(*term, site));
    return condition(chain.op == sql::Connective::all ? Op::all_of : Op::any_of, std::move(terms));
  }

  ExprPtr operator()(const sql::IsNull& test) const {
    return negated_if(test.negated, condition(Op::is_null, {bind_value(*test.operand, site)}));
  }

  ExprPtr operator()(const sql::Between& range) const {
    const auto value = operand(range.operand);
    return negated_if(
        range.negated,
        condition(Op::all_of, {checked_comparison(Op::greater_equal, {value, operand(range.low)}, binding),
                               checked_comparison(Op::less_equal, {value, operand(range.high)}, binding)}));
  }

  ExprPtr operator()(const sql::Like& like) const {
    std::vector<ExprPtr> args{bind_value(*like.operand, site), bind_value(*like.pattern, site)};
    if (like.escape) args.push_back(bind_value(*like.escape, site));
    return negated_if(like.negated, condition(Op::like, std::move(args)));
  }

  ExprPtr operator()(const sql::InList& list) const {
    std::vector<sql::ExpressionPtr> all{list.operand};
    all.insert(all.end(), list.values.begin(), list.values.end());
    return negated_if(list.negated, checked_comparison(Op::in_list, bind_operands(all, site), binding));
  }

  ExprPtr operator()(const sql::InSubquery& in) const {
    return negated_if(in.negated, bind_any(Op::equal, operand(in.operand), *in.query, false, site));
  }

  // ALL holds when the comparison fails for no row.
  ExprPtr operator()(const sql::Quantified& test) const {
    return negated_if(test.all,
                      bind_any(comparison_op(test.op), operand(test.operand), *test.query, test.all, site));
  }

  ExprPtr operator()(const sql::Case& choice) const {
    const Located<ExprPtr> subject = choice.operand ? operand(choice.operand) : Located<ExprPtr>();
    std::vector<ExprPtr> args;
    for (const sql::When& when : choice.whens) {
      args.push_back(choice.operand
                         ? checked_comparison(Op::equal, {subject, operand(when.condition)}, binding)
                         : bind_condition(*when.condition, site));
      args.push_back(bind_value(*when.result, site));
    }
    args.push_back(choice.otherwise ? bind_value(*choice.otherwise, site) : constant_expr({}, {}));
    return case_expr(std::move(args));
  }

  ExprPtr operator()(const sql::Cast& cast) const {
    const auto value = operand(cast.operand);
    return checked_cast(value, cast.type, cast.style ? bind_value(*cast.style, site) : nullptr, cast.is_try,
                        binding);
  }

  ExprPtr operator()(const sql::Collate& collate) const {
    binding.assume("collation", collate.collation,
                   "text compares as under the default collation, ignoring case");
    return bind_value(*collate.operand, site);
  }

  ExprPtr operator()(const sql::AtTimeZone& zoned) const {
    return checked_call("at_time_zone", {operand(zoned.operand), operand(zoned.zone)}, binding);
  }
};

ExprPtr bind_node(const sql::Expression& syntax, const Site& site) {
  Binding& binding = site.binding;
  const Binding::Level level(binding);
  if (binding.answer && is_one_of<sql::Exists, sql::ScalarSubquery, sql::InSubquery, sql::Quantified>(syntax))
    return variable_expr("subquery", binding.answer(syntax));
  const std::size_t before = binding.terms;
  ExprPtr expr = std::visit(NodeBinder{site, syntax.where}, syntax.node);
  // COALESCE, BETWEEN and a simple CASE repeat an operand, so the result can outgrow its text.
  binding.terms = std::max(binding.terms + 1, before + expr->size);
  binding.limit(static_cast<double>(binding.terms), most_terms, "terms in its expressions");
  binding.limit(static_cast<double>(expr->depth), deepest_expression, "levels in one expression");
  return expr;
}

}  // namespace

ExprPtr bind_value(const sql::Expression& syntax, const Site& site) {
  ExprPtr value = bind_node(syntax, site);
  if (!is_condition(syntax)) return value;
  return site.binding.error(syntax.where, "a condition stands where a value is expected",
                            "write CASE WHEN ... THEN 1 ELSE 0 END");
}

ExprPtr bind_condition(const sql::Expression& syntax, const Site& site) {
  ExprPtr predicate = bind_node(syntax, site);
  if (is_condition(syntax)) return predicate;
  return site.binding.error(syntax.where, "a value stands where a condition is expected",
                            "compare it with something, as in ... = 1");
}

Operands bind_operands(const std::vector<sql::ExpressionPtr>& syntax, const Site& site) {
  Operands operands;
  operands.reserve(syntax.size());
  for (const sql::ExpressionPtr& one : syntax) operands.push_back({bind_value(*one, site), one->where});
  return operands;
}

}  // namespace poolsim
