#include "models/core/text.hpp"
#include "models/sql/extent.hpp"
#include "models/sql/grammar.hpp"

namespace poolsim::sql {
namespace {

LiteralKind literal_kind(TokenKind kind) {
  switch (kind) {
    case TokenKind::integer:
      return LiteralKind::integer;
    case TokenKind::decimal:
      return LiteralKind::decimal;
    case TokenKind::floating:
      return LiteralKind::floating;
    case TokenKind::money:
      return LiteralKind::money;
    case TokenKind::binary:
      return LiteralKind::binary;
    case TokenKind::unicode_string:
      return LiteralKind::unicode_string;
    default:
      return LiteralKind::string;
  }
}

Literal parse_literal(Cursor& in) {
  const Token& token = in.peek();
  Literal literal{literal_kind(token.kind), unquoted(token)};
  if (token.kind == TokenKind::money) literal.text.erase(0, 1);
  if (!token.is_string() && token.kind != TokenKind::binary && !parse_number(literal.text)) {
    in.fail("this number is malformed or out of range", "write one such as 12, 0.5 or 1e6, up to 1.79e308");
  }
  in.take();
  return literal;
}

Case parse_case(Cursor& in) {
  Case node;
  if (!in.at("WHEN")) node.operand = parse_value(in);
  in.expect("WHEN");
  do {
    ExpressionPtr condition = node.operand ? parse_value(in) : parse_condition(in);
    in.expect("THEN");
    node.whens.push_back({std::move(condition), parse_value(in)});
  } while (in.accept("WHEN"));
  if (in.accept("ELSE")) node.otherwise = parse_value(in);
  in.expect("END");
  return node;
}

Cast parse_cast(Cursor& in) {
  const Token& function = in.take();
  Cast cast{.is_try = function.key.starts_with("TRY_")};
  in.expect("(");
  if (!function.key.ends_with("CONVERT")) {
    cast.operand = parse_value(in);
    in.expect("AS");
    cast.type = parse_data_type(in, cast_length).value;
    // Each culture reads text in its own way, so the text's value is not worked out.
    if (function.key.ends_with("PARSE") && in.accept("USING"))
      cast.operand =
          make_expression(cast.operand->where, Call{{"in_culture"}, {cast.operand, parse_value(in)}});
  } else {
    cast.type = parse_data_type(in, cast_length).value;
    in.expect(",");
    cast.operand = parse_value(in);
    if (in.accept(",")) cast.style = parse_value(in);
  }
  in.expect(")");
  return cast;
}

// DATE '2024-01-31' would otherwise pass for the column `date` with a string as its alias.
void refuse_typed_literal(const Cursor& in) {
  if (in.at("INTERVAL") && in.peek(1).is_literal())
    in.fail("T-SQL has no INTERVAL", "use DATEADD(day, n, date)");
  if (in.peek().is_any({"DATE", "TIMESTAMP"}) && in.peek(1).is_string()) {
    const std::string text = unquoted(in.peek(1));
    if (!parse_instant(text)) return;
    in.fail("T-SQL has no keyword before a date", "write the string alone, or CAST it AS date");
  }
}

ExpressionPtr parse_named(Cursor& in) {
  if (!in.peek().is_name()) {
    in.fail_expecting("a value",
                      in.peek().reserved ? "add the value; a name that is a keyword goes in [brackets]" : "");
  }
  refuse_typed_literal(in);
  Name name = parse_name(in);
  if (in.at("(") && !in.peek(1).is("SELECT")) return parse_call(in, std::move(name));
  return make_expression(std::move(name.where), ColumnName{std::move(name.parts)});
}

}  // namespace

ExpressionPtr parse_operand(Cursor& in) {
  const Position where = in.where();
  const Token& token = in.peek();
  if (token.is_literal()) return make_expression(where, parse_literal(in));
  if (token.kind == TokenKind::variable) return make_expression(where, Variable{unquoted(in.take())});
  if (opens_query(in, in.index())) return make_expression(where, ScalarSubquery{bracketed(in, parse_query)});
  if (token.is("(")) return bracketed(in, parse_value_or_condition);
  if (token.is("{")) return parse_odbc_escape(in);
  if (in.accept("NULL")) return make_expression(where, Literal{});
  if (in.accept("CASE")) return make_expression(where, parse_case(in));
  if (token.is_any({"CURRENT_TIMESTAMP", "CURRENT_DATE", "CURRENT_USER", "SESSION_USER", "SYSTEM_USER"})) {
    return make_expression(where, Call{.name = {unquoted(in.take())}});
  }
  if (in.peek(1).is("(")) {
    if (token.is_any({"CAST", "TRY_CAST", "CONVERT", "TRY_CONVERT", "PARSE", "TRY_PARSE"}))
      return make_expression(where, parse_cast(in));
    if (token.is_any({"LEFT", "RIGHT"})) return parse_call(in, {{unquoted(in.take())}, where});
  }
  return parse_named(in);
}

}  // namespace poolsim::sql
