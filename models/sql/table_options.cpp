#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/sql/extent.hpp"
#include "models/sql/grammar.hpp"

namespace poolsim::sql {
namespace {

KeyedChoice<IndexKind> parse_clustered(Cursor& in) {
  if (in.expect_one_of({"COLUMNSTORE", "INDEX"}) == "INDEX")
    return {IndexKind::clustered, parse_key_columns(in)};
  in.expect("INDEX");
  if (in.accept("ORDER")) return {IndexKind::ordered, parse_key_columns(in)};
  return {IndexKind::columnstore};
}

// Of the styles in "CAST and CONVERT (Transact-SQL)", those with the month before the day or the year first.
bool is_default_day_order(const Expression& style) {
  const auto* literal = std::get_if<Literal>(&style.node);
  const Keys styles{"0",   "20",  "21",  "23",  "100", "101", "102",
                    "110", "111", "112", "120", "121", "126", "127"};
  return literal != nullptr && std::ranges::find(styles, literal->text) != styles.end();
}

Value literal_value(const Literal& literal) {
  if (literal.kind == LiteralKind::null) return Null{};
  if (literal.kind >= LiteralKind::string) return literal.text;
  return parse_number(literal.text).value_or(0);
}

Value boundary_value(const Expression& expression) {
  if (const auto* literal = std::get_if<Literal>(&expression.node)) return literal_value(*literal);
  if (const auto* unary = std::get_if<Unary>(&expression.node);
      unary != nullptr && unary->op == UnaryOperator::negate) {
    const Value operand = boundary_value(*unary->operand);
    if (const auto* number = std::get_if<double>(&operand)) return -*number;
  }
  if (const auto* sum = std::get_if<Binary>(&expression.node);
      sum != nullptr && sum->op <= BinaryOperator::multiply) {
    const Value left = boundary_value(*sum->left), right = boundary_value(*sum->right);
    const auto *a = std::get_if<double>(&left), *b = std::get_if<double>(&right);
    if (a != nullptr && b != nullptr)
      return sum->op == BinaryOperator::add        ? *a + *b
             : sum->op == BinaryOperator::subtract ? *a - *b
                                                   : *a * *b;
  }
  if (const auto* cast = std::get_if<Cast>(&expression.node);
      cast != nullptr && (!cast->style || is_default_day_order(*cast->style))) {
    if (const auto converted = convert(boundary_value(*cast->operand), cast->type)) return *converted;
    throw InputError(expression.where, fmt::format("this boundary is not a valid {}", to_string(cast->type)),
                     "check the value; write a date as year-month-day");
  }
  throw InputError(expression.where, "a partition boundary must be a constant", "write a number or a string");
}

Located<Value> parse_boundary(Cursor& in) {
  const ExpressionPtr boundary = parse_value(in);
  return {boundary_value(*boundary), boundary->where};
}

PartitionClause parse_partition(Cursor& in) {
  PartitionClause partition{.column = parse_identifier(in)};
  in.expect("RANGE");
  if (!in.at("FOR") && in.expect_one_of({"LEFT", "RIGHT"}) == "RIGHT") partition.range = RangeSide::right;
  in.expect("FOR");
  in.expect("VALUES");
  partition.boundaries.where = in.where();
  if (!in.accept({"(", ")"})) partition.boundaries.value = bracketed_list(in, parse_boundary);
  return partition;
}

void parse_table_option(Cursor& in, TableOptions& table) {
  const Position where = in.where();
  const auto refuse_second = [&](bool stated, std::string_view what) {
    if (stated) throw InputError(where, fmt::format("the table's {} is stated twice", what), "keep one");
  };
  const std::string_view option =
      in.expect_one_of({"DISTRIBUTION", "CLUSTERED", "HEAP", "PARTITION", "LOCATION"});
  if (option == "DISTRIBUTION") {
    refuse_second(table.distribution.has_value(), "distribution");
    table.distribution = {parse_distribution(in), where};
  } else if (option == "PARTITION") {
    refuse_second(table.partition.has_value(), "partitioning");
    table.partition = bracketed(in, parse_partition);
  } else if (option == "LOCATION") {
    in.expect("=");
    in.expect("USER_DB");  // the only place there is for a temporary table
  } else {
    refuse_second(table.index.has_value(), "index");
    table.index = {option == "HEAP" ? KeyedChoice<IndexKind>{IndexKind::heap} : parse_clustered(in), where};
  }
}

}  // namespace

KeyedChoice<DistributionKind> parse_distribution(Cursor& in) {
  in.expect("=");
  const std::string_view kind = in.expect_one_of({"HASH", "ROUND_ROBIN", "REPLICATE"});
  if (kind == "HASH") return {DistributionKind::hash, bracketed_list(in, parse_identifier)};
  return {kind == "REPLICATE" ? DistributionKind::replicate : DistributionKind::round_robin};
}

void parse_table_options(Cursor& in, TableOptions& table) {
  if (starts_statement(in, in.index()) || !in.accept("WITH")) return;
  in.expect("(");
  do {
    parse_table_option(in, table);
  } while (in.accept(",") && !in.at(")"));
  in.expect(")");
}

}  // namespace poolsim::sql
