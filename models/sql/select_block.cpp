#include "models/sql/extent.hpp"
#include "models/sql/grammar.hpp"
#include "models/sql/placeholders.hpp"

namespace poolsim::sql {
namespace {

SelectItem parse_select_item(Cursor& in) {
  SelectItem item{.where = in.where()};
  if (in.accept("*")) return item;
  if ((in.peek().is_name() || in.peek().is_string()) && in.peek(1).is("=")) {
    item.alias = parse_name_or_string(in);
    in.take();
    item.value = parse_value(in);
    return item;
  }
  item.value = parse_value(in);
  const auto* name = std::get_if<ColumnName>(&item.value->node);
  if (name != nullptr && in.accept({".", "*"})) return {.where = item.where, .qualifier = name->parts};
  item.alias = in.accept("AS") || in.peek().is_string() ? parse_name_or_string(in) : parse_alias(in);
  return item;
}

bool at_variable_assignment(const Cursor& in) {
  return in.peek().kind == TokenKind::variable &&
         (in.peek(1).is("=") || (in.peek(1).kind == TokenKind::symbol && in.peek(2).is("=")));
}

std::vector<SelectItem> parse_select_list(Cursor& in, SelectTarget* target) {
  const bool assigns = target != nullptr && at_variable_assignment(in);
  return comma_list(in, [&](Cursor& at) -> SelectItem {
    if (at_variable_assignment(at) != assigns) {
      at.fail("a SELECT that assigns a variable cannot also return rows", "assign in a statement of its own");
    }
    if (!assigns) return parse_select_item(at);
    SetVariable assignment = parse_variable_assignment(at);
    target->variables.push_back(assignment.variable);
    return {.where = assignment.variable.where, .value = std::move(assignment.value)};
  });
}

// (a, b) and () are lists, but the bracket of (a + b) * 2 belongs to a value.
bool at_grouping_list(const Cursor& in) {
  if (!in.at("(") || opens_query(in, in.index())) return false;
  for (std::size_t i = in.index() + 1; i < in.peek().closer; i = next_outside_brackets(in, i)) {
    if (in.token(i).is(",")) return true;
  }
  return in.peek(1).is(")");
}

Grouping parse_plain_grouping(Cursor& in) {
  Grouping grouping{.where = in.where()};
  if (!at_grouping_list(in)) {
    grouping.values = {parse_value(in)};
  } else if (!in.accept({"(", ")"})) {
    grouping.values = bracketed_list(in, parse_value);
  }
  return grouping;
}

Grouping parse_grouping_set(Cursor& in) {
  if (!in.peek().is_any({"ROLLUP", "CUBE"}) || !in.peek(1).is("(")) return parse_plain_grouping(in);
  return {.where = in.where(),
          .kind = in.take().is("CUBE") ? GroupingKind::cube : GroupingKind::rollup,
          .items = bracketed_list(in, parse_plain_grouping)};
}

Grouping parse_grouping(Cursor& in) {
  const Position where = in.where();
  if (!in.accept({"GROUPING", "SETS"})) return parse_grouping_set(in);
  return {.where = where, .kind = GroupingKind::sets, .items = bracketed_list(in, parse_grouping_set)};
}

std::vector<Grouping> parse_group_by(Cursor& in, std::vector<Hint>& hints) {
  in.expect("BY");
  std::vector<Grouping> items = comma_list(in, [&](Cursor& at) {
    Grouping item = parse_grouping(at);
    if (at.at({"WITH", "(", "DISTRIBUTED_AGG"})) hints.push_back(parse_table_hints(at).front());
    return item;
  });
  if (!in.at("WITH") || !in.peek(1).is_any({"ROLLUP", "CUBE"})) return items;
  if (std::ranges::any_of(items, [](const Grouping& item) { return item.kind != GroupingKind::plain; })) {
    in.fail("WITH ROLLUP and WITH CUBE follow only plain columns", "use GROUP BY ROLLUP (a, b) alone");
  }
  in.take();
  const Position where = items.front().where;
  const GroupingKind kind = in.take().is("CUBE") ? GroupingKind::cube : GroupingKind::rollup;
  return {{.where = where, .kind = kind, .items = std::move(items)}};
}

}  // namespace

std::optional<Top> parse_top(Cursor& in) {
  if (!in.accept("TOP")) return std::nullopt;
  if (in.peek().kind == TokenKind::word && find_placeholder(in.peek().text)) {
    const Position where = in.where();
    return Top{make_expression(where, ColumnName{{unquoted(in.take())}}), in.accept("PERCENT")};
  }
  if (!in.at("(") && !in.peek().is_literal() && in.peek().kind != TokenKind::variable) {
    in.fail_expecting("a number of rows", "write TOP (10)");
  }
  const bool bracketed_value = in.at("(") && !opens_query(in, in.index());
  return Top{.count = bracketed_value ? bracketed(in, parse_value) : parse_operand(in),
             .percent = in.accept("PERCENT"),
             .with_ties = in.accept({"WITH", "TIES"})};
}

SelectBlock parse_select_block(Cursor& in, SelectTarget* target) {
  in.expect("SELECT");
  SelectBlock block;
  block.distinct = !in.accept("ALL") && in.accept("DISTINCT");
  block.top = parse_top(in);
  block.items = parse_select_list(in, target);
  if (in.at("INTO")) {
    if (target == nullptr || !target->variables.empty())
      in.fail("INTO cannot stand here", "put it in the first SELECT of a statement that returns rows");
    in.take();
    target->table = parse_table_name(in);
  }
  if (in.accept("FROM")) block.from = comma_list(in, parse_table_source);
  if (in.accept("WHERE")) block.filter = parse_condition(in);
  if (in.accept("GROUP")) block.group_by = parse_group_by(in, block.hints);
  if (in.accept("HAVING")) block.having = parse_condition(in);
  return block;
}

}  // namespace poolsim::sql
