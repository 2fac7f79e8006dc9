#include <array>

#include "models/sql/extent.hpp"
#include "models/sql/grammar.hpp"

// From the tightest binding to the loosest, after "Operator precedence (Transact-SQL)". A bracket may hold
// a value or a condition, so one ladder reads both, and each operator checks which it was given.
namespace poolsim::sql {
namespace {

template <class Operator>
using Spelling = std::pair<std::string_view, Operator>;

constexpr std::array<Spelling<BinaryOperator>, 3> products{
    {{"*", BinaryOperator::multiply}, {"/", BinaryOperator::divide}, {"%", BinaryOperator::modulo}}};

constexpr std::array<Spelling<BinaryOperator>, 5> sums{{{"+", BinaryOperator::add},
                                                        {"-", BinaryOperator::subtract},
                                                        {"&", BinaryOperator::bitwise_and},
                                                        {"|", BinaryOperator::bitwise_or},
                                                        {"^", BinaryOperator::bitwise_xor}}};

constexpr std::array<Spelling<Comparator>, 9> comparators{{{"=", Comparator::equal},
                                                           {"<>", Comparator::not_equal},
                                                           {"!=", Comparator::not_equal},
                                                           {"<", Comparator::less},
                                                           {"<=", Comparator::less_or_equal},
                                                           {"!>", Comparator::less_or_equal},
                                                           {">", Comparator::greater},
                                                           {">=", Comparator::greater_or_equal},
                                                           {"!<", Comparator::greater_or_equal}}};

using Rule = ExpressionPtr (*)(Cursor&);

template <class Operator, std::size_t count>
std::optional<Operator> accept_operator(Cursor& in, const std::array<Spelling<Operator>, count>& spellings) {
  if (in.peek().kind != TokenKind::symbol) return std::nullopt;
  for (const Spelling<Operator>& spelling : spellings) {
    if (in.accept(spelling.first)) return spelling.second;
  }
  return std::nullopt;
}

template <class... Nodes>
bool is_one_of(const Expression& expression) {
  return (std::holds_alternative<Nodes>(expression.node) || ...);
}

bool is_condition(const Expression& expression) {
  if (const auto* unary = std::get_if<Unary>(&expression.node))
    return unary->op == UnaryOperator::logical_not;
  return is_one_of<Comparison, Logical, IsNull, Between, Like, InList, InSubquery, Quantified, Exists>(
      expression);
}

ExpressionPtr as_value(ExpressionPtr expression) {
  if (is_condition(*expression)) {
    throw InputError(expression->where, "a condition stands where a value is needed",
                     "write CASE WHEN ... THEN 1 ELSE 0 END");
  }
  return expression;
}

ExpressionPtr as_condition(const Cursor& in, ExpressionPtr expression) {
  if (!is_condition(*expression))
    in.fail_expecting("a comparison", "a value alone is no condition: compare it, as in flag = 1");
  return expression;
}

ExpressionPtr parse_signed(Cursor& in) {
  if (!in.peek().is_any({"-", "+", "~"})) return parse_operand(in);
  const Nesting nesting(in);
  const Position where = in.where();
  const Token& sign = in.take();
  ExpressionPtr operand = as_value(parse_signed(in));
  if (sign.is("+")) return operand;
  return make_expression(where,
                         Unary{sign.is("-") ? UnaryOperator::negate : UnaryOperator::bitwise_not, operand});
}

ExpressionPtr parse_suffixed(Cursor& in) {
  Chain chain(in);
  ExpressionPtr value = parse_signed(in);
  while (true) {
    if (in.accept("COLLATE")) {
      value = make_expression(value->where, Collate{as_value(value), parse_identifier(in).value});
    } else if (in.accept({"AT", "TIME", "ZONE"})) {
      value = make_expression(value->where, AtTimeZone{as_value(value), as_value(parse_signed(in))});
    } else {
      return value;
    }
    chain.link();
  }
}

template <std::size_t count>
ExpressionPtr parse_chain(Cursor& in, const std::array<Spelling<BinaryOperator>, count>& spellings,
                          Rule operand) {
  Chain chain(in);
  ExpressionPtr value = operand(in);
  while (const auto op = accept_operator(in, spellings)) {
    value = make_expression(value->where, Binary{*op, as_value(value), as_value(operand(in))});
    chain.link();
  }
  return value;
}

ExpressionPtr parse_product(Cursor& in) {
  return parse_chain(in, products, parse_suffixed);
}

ExpressionPtr parse_sum(Cursor& in) {
  return parse_chain(in, sums, parse_product);
}

// T-SQL lets blanks stand inside >=, <> and their like.
std::optional<Comparator> accept_comparator(Cursor& in) {
  if (in.accept({"<", "="})) return Comparator::less_or_equal;
  if (in.accept({">", "="})) return Comparator::greater_or_equal;
  if (in.accept({"<", ">"}) || in.accept({"!", "="})) return Comparator::not_equal;
  return accept_operator(in, comparators);
}

ExpressionPtr parse_comparison(Cursor& in, Comparator op, const ExpressionPtr& left) {
  if (!in.peek().is_any({"ALL", "ANY", "SOME"}))
    return make_expression(left->where, Comparison{op, left, parse_value(in)});
  const bool all = in.take().is("ALL");
  return make_expression(left->where, Quantified{op, all, left, bracketed(in, parse_query)});
}

// What may follow NOT: BETWEEN, LIKE or IN.
ExpressionPtr parse_membership(Cursor& in, const ExpressionPtr& left) {
  const bool negated = in.accept("NOT");
  const std::string_view keyword = in.expect_one_of({"IN", "BETWEEN", "LIKE"});
  if (keyword == "BETWEEN") {
    const ExpressionPtr low = parse_value(in);
    in.expect("AND");
    return make_expression(left->where, Between{left, low, parse_value(in), negated});
  }
  if (keyword == "LIKE") {
    const ExpressionPtr pattern = parse_value(in);
    const bool is_odbc = in.accept({"{", "ESCAPE"});
    const ExpressionPtr escape = is_odbc || in.accept("ESCAPE") ? parse_value(in) : nullptr;
    if (is_odbc) in.expect("}");
    return make_expression(left->where, Like{left, pattern, escape, negated});
  }
  if (opens_query(in, in.index()))
    return make_expression(left->where, InSubquery{left, bracketed(in, parse_query), negated});
  return make_expression(left->where, InList{left, bracketed_list(in, parse_value), negated});
}

// a IS NOT DISTINCT FROM b is a = b OR both are NULL; the opposite is a <> b OR just one is.
ExpressionPtr distinctness(const ExpressionPtr& a, const ExpressionPtr& b, bool alike) {
  const auto node = [&](auto part) { return make_expression(a->where, std::move(part)); };
  const auto nulls = [&](bool in_a, bool in_b) {
    return node(Logical{Connective::all, {node(IsNull{a, !in_a}), node(IsNull{b, !in_b})}});
  };
  if (alike)
    return node(Logical{Connective::any, {node(Comparison{Comparator::equal, a, b}), nulls(true, true)}});
  return node(
      Logical{Connective::any,
              {node(Comparison{Comparator::not_equal, a, b}), nulls(true, false), nulls(false, true)}});
}

ExpressionPtr parse_predicate(Cursor& in) {
  if (in.at("EXISTS")) {
    const Position where = in.where();
    in.take();
    return make_expression(where, Exists{bracketed(in, parse_query)});
  }
  ExpressionPtr left = parse_sum(in);
  if (const auto op = accept_comparator(in)) return parse_comparison(in, *op, as_value(left));
  if (in.accept("IS")) {
    const bool negated = in.accept("NOT");
    if (in.accept({"DISTINCT", "FROM"})) return distinctness(as_value(left), parse_value(in), negated);
    in.expect("NULL");
    return make_expression(left->where, IsNull{as_value(left), negated});
  }
  return in.peek().is_any({"NOT", "IN", "BETWEEN", "LIKE"}) ? parse_membership(in, as_value(left)) : left;
}

ExpressionPtr parse_negation(Cursor& in) {
  if (!in.at("NOT")) return parse_predicate(in);
  const Nesting nesting(in);
  const Position where = in.where();
  in.take();
  return make_expression(where, Unary{UnaryOperator::logical_not, as_condition(in, parse_negation(in))});
}

ExpressionPtr parse_connected(Cursor& in, std::string_view keyword, Connective op, Rule operand) {
  ExpressionPtr first = operand(in);
  if (!in.at(keyword)) return first;
  Logical logical{op, {as_condition(in, first)}};
  while (in.accept(keyword)) logical.operands.push_back(as_condition(in, operand(in)));
  return make_expression(first->where, std::move(logical));
}

ExpressionPtr parse_conjunction(Cursor& in) {
  return parse_connected(in, "AND", Connective::all, parse_negation);
}

}  // namespace

ExpressionPtr parse_value_or_condition(Cursor& in) {
  const Nesting nesting(in);
  return parse_connected(in, "OR", Connective::any, parse_conjunction);
}

ExpressionPtr parse_value(Cursor& in) {
  const Nesting nesting(in);
  return as_value(parse_sum(in));
}

ExpressionPtr parse_assigned_value(Cursor& in, ExpressionPtr assigned) {
  auto op = accept_operator(in, sums);
  if (!op) op = accept_operator(in, products);
  in.expect("=");
  ExpressionPtr value = parse_value(in);
  if (!op) return value;
  const Position where = assigned->where;
  return make_expression(where, Binary{*op, std::move(assigned), std::move(value)});
}

ExpressionPtr parse_condition(Cursor& in) {
  return as_condition(in, parse_value_or_condition(in));
}

}  // namespace poolsim::sql
