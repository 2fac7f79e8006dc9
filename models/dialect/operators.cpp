#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/dialect/grammar.hpp"
#include "models/sql/parser.hpp"

namespace poolsim::dialect {
namespace {

// Assumed, far above real use. Aliases and some functions repeat their parts, which can double the text each
// time.
constexpr std::size_t longest_term = 4 << 20;

void check_size(const Reader& in, const Term& term, int links = 0) {
  if (term.sql.size() > longest_term || links > sql::deepest_tree)
    in.refuse("this expression is too long to translate", "split the statement");
}

// (a - b) DAY(4) TO SECOND
bool at_span_unit(const Reader& in, const Term& term) {
  return in.is_teradata() && term.kind != Kind::interval && term.parts.size() == 2 &&
         term.shape != Term::Shape::row && in.peek().is_among("YEAR MONTH DAY HOUR MINUTE SECOND");
}

Term read_span_unit(Reader& in, const Term& difference) {
  const std::string unit = read_interval_fields(in);
  in.note("an interval between two times", "a count of its last unit", "Synapse has no intervals");
  const Sql count =
      fmt::format("DATEDIFF({}, {}, {})", unit, difference.parts[1].sql, difference.parts[0].sql);
  return {.sql = count, .kind = Kind::interval, .parts = {{.sql = count, .name = unit}}};
}

// Netezza prints a cast without a size after every constant of a view, and it changes nothing.
Term read_short_cast(Reader& in, Term term) {
  const std::string word = in.peek().is_name() && !in.peek(1).is("(") ? upper(in.peek().value()) : "";
  const Type type = read_type(in);
  const std::string text = word.empty() ? "" : readable(term.sql);
  if (is_among(word, "VARCHAR NVARCHAR TEXT BPCHAR NCHAR") && (term.kind == Kind::text || text == "NULL"))
    return term;
  const std::string number = text.starts_with('\'') ? text.substr(1, text.size() - 2) : text;
  if (word == "NUMERIC" && parse_number(number)) return {"(" + number + ")", Kind::number};
  return converted(in, as_value(std::move(term)), type);
}

Term read_postfixed(Reader& in) {
  Term term = read_operand(in);
  for (int links = 0;; check_size(in, term, ++links)) {
    if (in.accept("::")) {
      term = read_short_cast(in, std::move(term));
    } else if (at_conversion(in)) {
      in.take();
      term = read_conversion(in, term);
      in.expect(")");
    } else if (at_span_unit(in, term)) {
      term = read_span_unit(in, term);
    } else if (in.accept("AT LOCAL")) {
      in.note("AT LOCAL", "left out", "the pool's clock is in UTC");
    } else if (in.accept("AT TIME ZONE") || (in.at("AT") && in.peek(1).is_string() && in.accept("AT"))) {
      read_operand(in);
      in.note("AT TIME ZONE", "left out", "Synapse names time zones differently");
    } else {
      return term;
    }
  }
}

Term read_signed(Reader& in) {
  const Nesting nesting(in);
  if (in.accept("+")) return read_signed(in);
  if (in.accept("-")) {
    Term term = read_signed(in);
    term.sql = term.shape == Term::Shape::atom && !readable(term.sql).starts_with('-')
                   ? "-" + term.sql
                   : "-(" + term.sql + ")";
    if (term.kind != Kind::interval) return {term.sql, term.kind, Term::Shape::operation};
    for (Term& part : term.parts) part = {.sql = "(-" + part.operand() + ")", .name = part.name};
    return term;
  }
  Term base = read_postfixed(in);
  check_size(in, base);
  if (!in.accept("**") && (in.is_teradata() || !in.accept("^"))) return base;
  return {fmt::format("POWER(CAST({} AS FLOAT), {})", base.sql, read_signed(in).sql), Kind::number};
}

Term product_of(Reader& in, Term left, std::string_view sign, Term right) {
  if (right.kind == Kind::interval && sign == "*") std::swap(left, right);
  if (left.kind == Kind::date && in.is_teradata()) left = converted(in, left, {"INT", {}, Kind::number});
  Term product{fmt::format("{} {} {}", left.sql, sign, right.operand()), Kind::number,
               Term::Shape::operation};
  if (left.kind != Kind::interval) return product;
  product.kind = Kind::interval;
  for (const Term& part : left.parts)
    product.parts.push_back(
        {.sql = fmt::format("({} {} {})", part.operand(), sign, right.operand()), .name = part.name});
  return product;
}

Term read_product(Reader& in) {
  Term term = read_signed(in);
  for (int links = 0; in.peek().is_among("* / % MOD"); check_size(in, term, ++links)) {
    const Token& sign = in.take();
    term = product_of(in, std::move(term), sign.is("MOD") ? "%" : sign.text, read_signed(in));
  }
  return term;
}

Term read_sum(Reader& in) {
  Term term = read_product(in);
  for (int links = 0; in.peek().is_among("+ - & |"); check_size(in, term, ++links)) {
    const Token& sign = in.take();
    term = sign.is_among("& |") ? product_of(in, std::move(term), sign.text, read_product(in))
                                : sum_of(std::move(term), sign.is("-"), read_product(in));
  }
  return at_span_unit(in, term) ? read_span_unit(in, term) : term;
}

}  // namespace

Term read_arithmetic(Reader& in) {
  std::vector<Term> parts{read_sum(in)};
  while (in.accept_any({"||", "!!"})) parts.push_back(read_sum(in));
  if (parts.size() == 1) return std::move(parts.front());
  if (std::ranges::any_of(parts, [](const Term& part) { return part.kind != Kind::text; })) {
    in.note("|| of values not known to be text", "CONCAT", "CONCAT skips a NULL, where || gives NULL");
    return {"CONCAT(" + sql_list(parts) + ")", Kind::text};
  }
  std::vector<Sql> texts(parts.size());
  std::ranges::transform(parts, texts.begin(), &Term::sql);
  return {join(texts, " + "), Kind::text, Term::Shape::operation};
}

Sql sql_list(const std::vector<Term>& terms) {
  std::vector<Sql> texts(terms.size());
  std::ranges::transform(terms, texts.begin(), &Term::sql);
  return join(texts, ", ");
}

}  // namespace poolsim::dialect
