#include <fmt/core.h>

#include "models/sql/extent.hpp"
#include "models/sql/grammar.hpp"

namespace poolsim::sql {
namespace {

bool is_join_hint(const Token& token) {
  return token.is_any({"HASH", "LOOP", "MERGE", "REMOTE", "REDUCE", "REPLICATE", "REDISTRIBUTE"});
}

Located<std::vector<ExpressionPtr>> parse_row(Cursor& in) {
  Position where = in.where();
  return {bracketed_list(in, parse_value), std::move(where)};
}

ValuesTable parse_values_table(Cursor& in) {
  auto rows = comma_list(in, parse_row);
  in.expect(")");
  ValuesTable table{.alias = parse_required_alias(in), .columns = parse_column_names(in)};
  if (table.columns.empty())
    in.fail("the columns of VALUES need names", "add them, as in (VALUES ...) AS t (a, b)");
  for (auto& row : rows) {
    if (row.value.size() != table.columns.size()) {
      throw InputError(
          row.where,
          fmt::format("this row has {} values for {} columns", row.value.size(), table.columns.size()),
          "give each row one value for each column");
    }
    table.rows.push_back(std::move(row.value));
  }
  return table;
}

// The old spelling of a table hint has no WITH.
bool at_bare_hints(const Cursor& in) {
  return in.at("(") && in.peek(1).is_any({"NOLOCK", "READUNCOMMITTED", "TABLOCK", "TABLOCKX", "NOEXPAND",
                                          "READCOMMITTED", "ROWLOCK", "UPDLOCK"});
}

TableSourcePtr parse_named_source(Cursor& in) {
  Name name = parse_table_name(in);
  const Position where = name.where;
  if (in.at("(") && !at_bare_hints(in) && !(in.peek().starts_line && opens_query(in, in.index())))
    return make_source(where, parse_table_call(in, std::move(name)));
  NamedTable table{.name = std::move(name), .alias = parse_alias(in)};
  table.sample = parse_table_sample(in);
  table.hints = parse_table_hints(in);
  return make_source(where, std::move(table));
}

TableSourcePtr parse_single_source(Cursor& in) {
  const Position where = in.where();
  if (in.accept({"(", "VALUES"})) return make_source(where, parse_values_table(in));
  if (opens_query(in, in.index())) {
    return make_source(
        where, DerivedTable{bracketed(in, parse_query), parse_required_alias(in), parse_column_names(in)});
  }
  if (in.at("(")) return bracketed(in, parse_table_source);
  if (in.accept({"{", "OJ"})) {  // ODBC's outer join
    TableSourcePtr join = parse_table_source(in);
    in.expect("}");
    return join;
  }
  if (in.accept({"PREDICT", "("})) return make_source(where, parse_prediction(in));
  if (in.at({"OPENROWSET", "("}))
    in.fail("a dedicated SQL pool has no OPENROWSET", "use an external table or COPY INTO");
  return parse_named_source(in);
}

std::optional<JoinKind> accept_join_kind(Cursor& in) {
  if (in.at("JOIN") || in.accept("INNER")) return JoinKind::inner;
  if (in.accept("CROSS")) return JoinKind::cross;
  if (!in.peek().is_any({"LEFT", "RIGHT", "FULL"})) return std::nullopt;
  const Token& side = in.take();
  in.accept("OUTER");
  return side.is("LEFT") ? JoinKind::left : side.is("RIGHT") ? JoinKind::right : JoinKind::full;
}

std::optional<Hint> parse_join_hint(Cursor& in) {
  if (!is_join_hint(in.peek())) return std::nullopt;
  const Position where = in.where();
  const std::size_t first = in.index();
  in.take();
  if (in.at("(")) in.skip_brackets();
  return Hint{in.text_since(first, Strings::left_out), where};
}

// A join, APPLY, PIVOT or UNPIVOT after `left`; null if none follows.
TableSourcePtr parse_table_operator(Cursor& in, const TableSourcePtr& left) {
  const Position where = in.where();
  if (in.accept("PIVOT")) return make_source(where, parse_pivot(in, left));
  if (in.accept("UNPIVOT")) return make_source(where, parse_unpivot(in, left));
  if (const bool is_outer = in.accept({"OUTER", "APPLY"}); is_outer || in.accept({"CROSS", "APPLY"})) {
    return make_source(where, Join{.kind = is_outer ? JoinKind::left : JoinKind::cross,
                                   .left = left,
                                   .right = parse_single_source(in),
                                   .applies = true});
  }
  const auto kind = accept_join_kind(in);
  if (!kind) return nullptr;
  Join join{.kind = *kind, .left = left, .hint = parse_join_hint(in)};
  in.expect("JOIN");
  if (*kind == JoinKind::cross) {
    join.right = parse_single_source(in);
  } else {
    join.right = parse_table_source(in);  // a JOIN b JOIN c ON ... ON ... nests to the right
    in.expect("ON");
    join.on = parse_condition(in);
  }
  return make_source(where, std::move(join));
}

}  // namespace

Identifier parse_required_alias(Cursor& in) {
  std::optional<Identifier> alias = parse_alias(in);
  if (!alias) in.fail("a subquery in FROM needs a name", "add one after its bracket, as in (...) AS t");
  return std::move(*alias);
}

Name parse_table_name(Cursor& in) {
  if (in.peek().kind == TokenKind::variable)
    in.fail("a dedicated SQL pool has no table variables", "name a table or a view");
  return parse_name(in);
}

std::vector<Hint> parse_table_hints(Cursor& in) {
  if (at_bare_hints(in) || in.at({"WITH", "("})) {
    in.accept("WITH");
    return bracketed_list(in, parse_hint);
  }
  return {};
}

TableSourcePtr parse_table_source(Cursor& in) {
  const Nesting nesting(in);
  Chain chain(in);
  TableSourcePtr source = parse_single_source(in);
  while (true) {
    TableSourcePtr longer = parse_table_operator(in, source);
    if (!longer) return source;
    source = std::move(longer);
    chain.link();
  }
}

}  // namespace poolsim::sql
