// What FROM can hold besides tables, subqueries and joins.
#include "models/sql/grammar.hpp"

namespace poolsim::sql {
namespace {

// name type ['path'] [AS JSON]
TypedColumn parse_declared_column(Cursor& in) {
  TypedColumn column{parse_identifier(in), parse_data_type(in).value};
  if (in.accept("COLLATE")) parse_identifier(in);
  if (in.peek().is_string()) in.take();
  if (!in.accept({"AS", "JSON"}) && !in.accept("NULL")) in.accept({"NOT", "NULL"});
  return column;
}

TableCall with_result(Cursor& in, TableCall call) {
  if (in.at({"WITH", "("}) && in.accept("WITH")) call.declared = bracketed_list(in, parse_declared_column);
  call.alias = parse_alias(in).value_or(Identifier{call.name.parts.back(), call.name.where});
  call.columns = parse_column_names(in);
  return call;
}

// The IN (...)) that ends both PIVOT and UNPIVOT.
template <class Rule>
auto parse_rotated(Cursor& in, Rule rule) {
  in.expect("IN");
  auto items = bracketed_list(in, rule);
  in.expect(")");
  return items;
}

}  // namespace

TableCall parse_table_call(Cursor& in, Name name) {
  TableCall call{.name = std::move(name)};
  if (!in.accept({"(", ")"})) call.arguments = bracketed_list(in, parse_function_argument);
  return with_result(in, std::move(call));
}

// MODEL = value, DATA = source [, RUNTIME = ONNX]) WITH (columns) AS alias
Join parse_prediction(Cursor& in) {
  const Position where = in.where();
  Join join{.kind = JoinKind::cross, .applies = true};
  do {
    const std::string_view part = in.expect_one_of({"MODEL", "DATA", "RUNTIME"});
    in.expect("=");
    if (part == "DATA") {
      join.left = parse_table_source(in);
    } else {
      parse_value(in);
    }
  } while (in.accept(","));
  if (!join.left) in.fail("PREDICT has no rows to score", "add DATA = table AS alias");
  in.expect(")");
  join.right = make_source(where, with_result(in, {.name = {{"PREDICT"}, where}}));
  return join;
}

Pivot parse_pivot(Cursor& in, TableSourcePtr source) {
  in.expect("(");
  Pivot pivot{.source = std::move(source), .aggregate = parse_operand(in)};
  const auto* call = std::get_if<Call>(&pivot.aggregate->node);
  if (call == nullptr || call->arguments.empty() || call->over) {
    throw InputError(pivot.aggregate->where, "PIVOT needs an aggregate of a column",
                     "write one such as SUM(amount) or COUNT(id)");
  }
  in.expect("FOR");
  pivot.column = parse_name(in);
  pivot.values = parse_rotated(in, parse_identifier);
  pivot.alias = parse_required_alias(in);
  return pivot;
}

Unpivot parse_unpivot(Cursor& in, TableSourcePtr source) {
  in.expect("(");
  Unpivot unpivot{.source = std::move(source), .value = parse_identifier(in)};
  in.expect("FOR");
  unpivot.name = parse_identifier(in);
  unpivot.columns = parse_rotated(in, parse_name);
  unpivot.alias = parse_required_alias(in);
  return unpivot;
}

std::optional<Top> parse_table_sample(Cursor& in) {
  if (!in.accept("TABLESAMPLE")) return std::nullopt;
  in.accept("SYSTEM");
  in.expect("(");
  const Top sample{.count = parse_value(in), .percent = in.accept("PERCENT")};
  if (!sample.percent) in.accept("ROWS");
  in.expect(")");
  if (in.accept("REPEATABLE")) bracketed(in, parse_value);
  return sample;
}

}  // namespace poolsim::sql
