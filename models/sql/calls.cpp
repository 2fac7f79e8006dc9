#include "models/core/text.hpp"
#include "models/sql/grammar.hpp"

namespace poolsim::sql {
namespace {

OrderItem parse_order_item(Cursor& in) {
  ExpressionPtr value = parse_value(in);
  return {std::move(value), !in.accept("ASC") && in.accept("DESC")};
}

FrameBound parse_frame_bound(Cursor& in) {
  if (in.accept("CURRENT")) {
    in.expect("ROW");
    return {FrameEdge::current_row};
  }
  const bool unbounded = in.accept("UNBOUNDED");
  if (!unbounded && in.peek().kind != TokenKind::integer)
    in.fail_expecting("UNBOUNDED, CURRENT ROW or a number of rows");
  const double rows = unbounded ? 0 : parse_number(in.take().text).value_or(0);
  const bool preceding = in.expect_one_of({"PRECEDING", "FOLLOWING"}) == "PRECEDING";
  if (unbounded) return {preceding ? FrameEdge::unbounded_preceding : FrameEdge::unbounded_following};
  return {preceding ? FrameEdge::preceding : FrameEdge::following, rows};
}

Frame parse_frame(Cursor& in) {
  const Position where = in.where();
  Frame frame{.is_range = in.take().is("RANGE")};
  const bool has_end = in.accept("BETWEEN");
  frame.start = parse_frame_bound(in);
  if (has_end) {
    in.expect("AND");
    frame.end = parse_frame_bound(in);
  }
  if (frame.start.edge > frame.end.edge) {
    throw InputError(where, "this window frame ends before it starts",
                     "write BETWEEN the earlier bound AND the later one");
  }
  return frame;
}

Window parse_window(Cursor& in) {
  Window window;
  if (in.accept("PARTITION")) {
    in.expect("BY");
    window.partition_by = comma_list(in, parse_value);
  }
  window.order_by = parse_order_by(in);
  if (in.peek().is_any({"ROWS", "RANGE"})) window.frame = parse_frame(in);
  return window;
}

// TRIM([side] characters FROM text) gives its arguments in the order of LTRIM(text, characters).
void parse_trim(Cursor& in, Call& call) {
  const bool has_side = in.peek().is_any({"LEADING", "TRAILING", "BOTH"}) &&
                        (in.peek(1).kind != TokenKind::symbol || in.peek(1).is("("));
  if (has_side && !in.accept("BOTH")) call.name = {in.take().is("LEADING") ? "LTRIM" : "RTRIM"};
  if (has_side) in.accept("FROM");
  call.arguments = comma_list(in, parse_value);
  if (in.accept("FROM")) call.arguments.insert(call.arguments.begin(), parse_value(in));
}

void parse_arguments(Cursor& in, Call& call) {
  const auto is = [&](std::string_view function) {
    return call.name.size() == 1 && same_name(call.name[0], function);
  };
  call.star = in.accept("*");
  if (call.star || in.at(")")) return;
  call.distinct = !in.accept("ALL") && in.accept("DISTINCT");
  if (is("TRIM")) return parse_trim(in, call);
  const auto argument = call.name.size() > 1 ? parse_function_argument : parse_value;
  call.arguments.push_back(is("IIF") ? parse_condition(in) : argument(in));
  if (is("EXTRACT") && in.at("FROM")) in.fail("T-SQL has no EXTRACT", "use DATEPART(year, date)");
  while (in.accept(",")) call.arguments.push_back(argument(in));
}

}  // namespace

std::vector<OrderItem> parse_order_by(Cursor& in) {
  if (!in.accept("ORDER")) return {};
  in.expect("BY");
  return comma_list(in, parse_order_item);
}

ExpressionPtr parse_function_argument(Cursor& in) {
  const Position where = in.where();
  return in.accept("DEFAULT") ? make_expression(where, Variable{default_argument}) : parse_value(in);
}

ExpressionPtr parse_call(Cursor& in, Name name) {
  Call call{.name = std::move(name.parts)};
  in.expect("(");
  parse_arguments(in, call);
  in.expect(")");
  if (in.accept({"WITHIN", "GROUP"})) {
    call.within_group = bracketed(in, parse_order_by);
    if (call.within_group.empty())
      throw InputError(name.where, "WITHIN GROUP is empty", "put ORDER BY in its brackets");
  }
  if (!in.accept({"IGNORE", "NULLS"})) in.accept({"RESPECT", "NULLS"});  // the work is the same
  if (in.accept("OVER")) call.over = bracketed(in, parse_window);
  return make_expression(std::move(name.where), std::move(call));
}

}  // namespace poolsim::sql
