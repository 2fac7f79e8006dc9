#include <array>
#include <utility>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/dialect/grammar.hpp"

namespace poolsim::dialect {
namespace {

Term condition(Sql sql) {
  return {std::move(sql), Kind::condition, Term::Shape::operation};
}

// Netezza's booleans are values, and become bits.
Sql as_condition(const Term& term) {
  return term.kind == Kind::condition ? term.sql : term.operand() + " = 1";
}

std::string_view accept_comparison(Reader& in) {
  constexpr auto signs = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{"= EQ", "="}, {"<> != ^= NE", "<>"}, {"< LT", "<"}, {"<= LE", "<="}, {"> GT", ">"}, {">= GE", ">="}});
  if (in.accept("NOT =")) return "<>";
  const auto* sign =
      std::ranges::find_if(signs, [&](const auto& one) { return in.peek().is_among(one.first); });
  if (sign == signs.end()) return "";
  in.take();
  return sign->second;
}

// Teradata compares a date with its integer form, and Netezza a boolean with 't'.
Term read_compared(Reader& in, const Term& left) {
  Term right = as_value(read_arithmetic(in));
  if (left.kind == Kind::date && right.kind == Kind::number)
    return converted(in, right, {"DATE", {}, Kind::date});
  if (left.kind != Kind::number || right.kind != Kind::text || in.is_teradata()) return right;
  const std::string word = lower(readable(right.sql));
  return is_among(word, "'t' 'true'") ? Term{"1"} : is_among(word, "'f' 'false'") ? Term{"0"} : right;
}

Sql rows_equal(const Reader& in, const Term& left, const std::vector<Term>& right) {
  if (left.parts.size() != right.size())
    in.refuse("the two sides have different numbers of values", "make them agree");
  std::vector<Sql> equalities(right.size());
  for (std::size_t i = 0; i < right.size(); ++i) equalities[i] = left.parts[i].sql + " = " + right[i].sql;
  return "(" + join(equalities, " AND ") + ")";
}

// T-SQL cannot compare rows, so (a, b) IN (query) becomes an EXISTS.
Term read_row_in(Reader& in, const Term& row, bool negated) {
  if (!opens_query(in, in.index())) {
    const auto read_match = [&](Reader& from) {
      return rows_equal(from, row, from.bracketed_list(read_value));
    };
    return condition(
        fmt::format("{}({})", negated ? "NOT " : "", join(in.bracketed_list(read_match), " OR ")));
  }
  std::vector<std::string> names;
  std::vector<Term> columns;
  for (std::size_t i = 1; i <= row.parts.size(); ++i) {
    names.push_back(fmt::format("listed_{}", i));
    columns.push_back({names.back()});
  }
  const Rows rows = read_subquery(in);
  return condition(fmt::format("{}EXISTS (SELECT 1 FROM {} AS listed ({}) WHERE {})", negated ? "NOT " : "",
                               rows.sql, name_list(names), rows_equal(in, row, columns)));
}

Term read_in(Reader& in, const Term& left, bool negated) {
  if (left.shape == Term::Shape::row) return read_row_in(in, left, negated);
  const auto read_member = [&](Reader& from) {
    Term member = read_compared(from, left);
    if (member.shape == Term::Shape::row) member.sql = sql_list(member.parts);  // Netezza prints IN ((1, 2))
    return member;
  };
  const Sql members = opens_query(in, in.index()) ? read_subquery(in).sql
                      : in.at("(")                ? "(" + sql_list(in.bracketed_list(read_member)) + ")"
                                                  : "(" + read_member(in).sql + ")";
  return condition(fmt::format("{} {}IN {}", left.sql, negated ? "NOT " : "", members));
}

// x LIKE ANY (a, b) and x = ALL (a, b), as one test for each value.
Term read_quantified(Reader& in, const Term& left, const std::string& test) {
  const bool needs_all = in.take().is("ALL");
  const bool is_like = test.ends_with("LIKE");
  if (opens_query(in, in.index())) {
    if (left.shape == Term::Shape::row && test == (needs_all ? "<>" : "="))
      return read_row_in(in, left, needs_all);
    const Sql rows = read_subquery(in).sql;
    if (!is_like)
      return condition(fmt::format("{} {} {} {}", left.sql, test, needs_all ? "ALL" : "ANY", rows));
    return condition(
        fmt::format("{0}EXISTS (SELECT 1 FROM {1} AS patterns (one_pattern) WHERE {0}{2} {3} one_pattern)",
                    needs_all ? "NOT " : "", rows, left.sql, test));
  }
  const std::vector<Term> values = in.bracketed_list(read_value);
  const Sql escape = is_like && in.accept("ESCAPE") ? " ESCAPE " + read_operand(in).sql : "";
  std::vector<Sql> tests(values.size());
  std::ranges::transform(values, tests.begin(), [&](const Term& value) {
    return fmt::format("{} {} {}{}", left.sql, test, value.sql, escape);
  });
  return {"(" + join(tests, needs_all ? " AND " : " OR ") + ")", Kind::condition};
}

bool at_quantifier(const Reader& in) {
  return in.peek().is_among("ANY SOME ALL") && in.peek(1).is("(");
}

Term read_like(Reader& in, const Term& left, bool negated) {
  const std::string test = negated ? "NOT LIKE" : "LIKE";
  if (at_quantifier(in)) return read_quantified(in, left, test);
  const Sql pattern = read_arithmetic(in).sql;
  const Sql escape = in.accept("ESCAPE") ? " ESCAPE " + read_operand(in).sql : "";
  return condition(fmt::format("{} {} {}{}", left.sql, test, pattern, escape));
}

Term read_is(Reader& in, const Term& left) {
  const bool negated = in.accept("NOT");
  if (in.accept("IN")) return read_in(in, left, negated);
  if (in.accept_any({"NULL", "UNKNOWN"}))
    return condition(left.sql + (negated ? " IS NOT NULL" : " IS NULL"));
  if (in.peek().is_any({"TRUE", "FALSE"})) {
    const int wanted = in.take().is("TRUE") ? 1 : 0;
    return condition(
        fmt::format("COALESCE({}, {}) {} {}", left.sql, 1 - wanted, negated ? "<>" : "=", wanted));
  }
  in.expect("DISTINCT FROM");
  return condition(fmt::format("CASE WHEN {0} = {1} OR ({0} IS NULL AND {1} IS NULL) THEN 0 ELSE 1 END = {2}",
                               left.sql, read_arithmetic(in).sql, negated ? 0 : 1));
}

bool at_test(const Reader& in) {
  return in.peek(in.at("NOT") ? 1 : 0)
      .is_among(
          "= <> != ^= < <= > >= EQ NE LT LE GT GE IS ISNULL NOTNULL IN LIKE ILIKE ~~ !~~ BETWEEN OVERLAPS "
          "CONTAINS");
}

Term read_test(Reader& in) {
  Term first = read_arithmetic(in);
  if (!at_test(in)) return first;
  const Term left = as_value(std::move(first));
  if (const std::string sign(accept_comparison(in)); !sign.empty()) {
    if (at_quantifier(in)) return read_quantified(in, left, sign);
    if (left.shape == Term::Shape::row && sign == "=")
      return condition(rows_equal(in, left, in.bracketed_list(read_value)));
    return condition(fmt::format("{} {} {}", left.sql, sign, read_compared(in, left).sql));
  }
  if (in.accept("IS")) return read_is(in, left);
  if (in.peek().is_any({"ISNULL", "NOTNULL"}))
    return condition(left.sql + (in.take().is("ISNULL") ? " IS NULL" : " IS NOT NULL"));
  if (in.accept("!~~")) return read_like(in, left, true);
  const bool negated = in.accept("NOT");
  if (in.accept("IN")) return read_in(in, left, negated);
  if (in.accept_any({"LIKE", "ILIKE", "~~"})) return read_like(in, left, negated);
  if (in.accept("OVERLAPS")) {
    const std::vector<Term> right = read_operand(in).parts;
    if (left.parts.size() != 2 || right.size() != 2)
      in.refuse("Synapse has no periods", "compare the bounds");
    return condition(fmt::format("{}({} < {} AND {} < {})", negated ? "NOT " : "", left.parts[0].sql,
                                 right[1].sql, right[0].sql, left.parts[1].sql));
  }
  if (in.accept("CONTAINS")) {
    const Term moment = read_arithmetic(in);
    if (left.shape != Term::Shape::row || left.parts.size() != 2 || moment.shape == Term::Shape::row)
      in.refuse("Synapse has no periods", "compare the bounds");
    return condition(fmt::format("{0}({1} <= {2} AND {2} < {3})", negated ? "NOT " : "", left.parts[0].sql,
                                 moment.sql, left.parts[1].sql));
  }
  in.expect("BETWEEN");
  const Sql low = read_compared(in, left).sql;
  in.expect("AND");
  return condition(fmt::format("{} {}BETWEEN {} AND {}", left.sql, negated ? "NOT " : "", low,
                               read_compared(in, left).sql));
}

Term read_negation(Reader& in) {
  if (!in.accept("NOT")) return read_test(in);
  const Nesting nesting(in);
  return condition("NOT " + as_condition(read_negation(in)));
}

}  // namespace

// AND and OR bind alike in all three dialects, so they are copied in their order.
Term read_expression(Reader& in) {
  Term first = read_negation(in);
  if (!in.peek().is_any({"AND", "OR"})) return first;
  Sql sql = as_condition(first);
  while (in.peek().is_any({"AND", "OR"})) {
    sql += in.take().is("OR") ? " OR " : " AND ";
    sql += as_condition(read_negation(in));
  }
  return condition(std::move(sql));
}

Sql read_condition(Reader& in) {
  return as_condition(read_expression(in));
}

Term as_value(Term term) {
  if (term.kind != Kind::condition) return term;
  return {fmt::format("CASE WHEN {} THEN 1 ELSE 0 END", term.sql), Kind::number};
}

Term read_value(Reader& in) {
  return as_value(read_expression(in));
}

}  // namespace poolsim::dialect
