#include <fmt/core.h>

#include "models/sql/extent.hpp"
#include "models/sql/statements.hpp"

namespace poolsim::sql {
namespace {

void refuse_output(const Cursor& in) {
  if (in.at("OUTPUT")) in.fail("a dedicated SQL pool has no OUTPUT clause", "read the rows with a SELECT");
}

ExpressionPtr parse_value_or_default(Cursor& in) {
  return in.accept("DEFAULT") ? nullptr : parse_value(in);
}

// A table's name before a column is allowed here, and means nothing.
std::vector<Identifier> parse_inserted_columns(Cursor& in) {
  if (!in.at("(") || opens_query(in, in.index())) return {};
  return bracketed_list(in, [](Cursor& at) {
    const Name name = parse_name(at);
    return Identifier{name.parts.back(), name.where};
  });
}

// `width` is 0 if any number of values will do.
std::vector<ExpressionPtr> parse_inserted_row(Cursor& in, std::size_t width) {
  const Position where = in.where();
  std::vector<ExpressionPtr> row = bracketed_list(in, parse_value_or_default);
  if (width != 0 && row.size() != width) {
    throw InputError(where, fmt::format("this row has {} values for {} columns", row.size(), width),
                     "give each row one value for each column");
  }
  return row;
}

ValueRows parse_value_rows(Cursor& in, std::size_t width) {
  if (in.accept({"DEFAULT", "VALUES"})) return ValueRows(1);
  in.expect("VALUES");
  ValueRows rows{parse_inserted_row(in, width)};
  while (in.accept(",")) rows.push_back(parse_inserted_row(in, rows.front().size()));
  return rows;
}

Insert parse_insert(Cursor& in, std::vector<CommonTable> with) {
  if (in.at("TOP")) in.fail("a dedicated SQL pool has no INSERT TOP", "put TOP in the SELECT");
  in.accept("INTO");
  Insert insert{.table = parse_table_name(in), .hints = parse_table_hints(in)};
  insert.columns = parse_inserted_columns(in);
  refuse_output(in);
  if (in.peek().is_any({"EXEC", "EXECUTE"}))
    in.fail("a dedicated SQL pool has no INSERT ... EXEC", "let the procedure fill a temporary table");
  if (!with.empty()) {
    insert.source = parse_query_after(in, in.where(), std::move(with), nullptr);
  } else if (in.peek().is_any({"SELECT", "WITH", "("})) {
    insert.source = parse_query(in);
  } else {
    insert.source = parse_value_rows(in, insert.columns.size());
  }
  parse_query_options(in, insert.label, insert.hints);
  return insert;
}

ColumnAssignment parse_column_assignment(Cursor& in) {
  Name column = parse_name(in);
  if (in.accept({"=", "DEFAULT"})) return {std::move(column), nullptr};
  ExpressionPtr value = parse_assigned_value(in, make_expression(column.where, ColumnName{column.parts}));
  return {std::move(column), std::move(value)};
}

std::vector<ColumnAssignment> parse_assignments(Cursor& in) {
  in.expect("SET");
  return comma_list(in, parse_column_assignment);
}

template <class Write>
Write parse_affected_rows(Cursor& in, Write write) {
  refuse_output(in);
  if (in.accept("FROM")) write.from = comma_list(in, parse_table_source);
  if (in.accept("WHERE")) write.filter = parse_condition(in);
  parse_query_options(in, write.label, write.hints);
  return write;
}

Update parse_update(Cursor& in, std::vector<CommonTable> with) {
  Update update{.with = std::move(with), .top = parse_top(in), .target = parse_table_name(in)};
  update.hints = parse_table_hints(in);
  update.assignments = parse_assignments(in);
  return parse_affected_rows(in, std::move(update));
}

Delete parse_delete(Cursor& in, std::vector<CommonTable> with) {
  Delete removal{.with = std::move(with), .top = parse_top(in)};
  in.accept("FROM");
  removal.target = parse_table_name(in);
  removal.hints = parse_table_hints(in);
  return parse_affected_rows(in, std::move(removal));
}

MergeMatch parse_merge_match(Cursor& in) {
  const bool negated = in.accept("NOT");
  in.expect("MATCHED");
  if (!negated) return MergeMatch::matched;
  return in.accept("BY") && in.expect_one_of({"TARGET", "SOURCE"}) == "SOURCE"
             ? MergeMatch::not_matched_by_source
             : MergeMatch::not_matched_by_target;
}

MergeClause parse_merge_clause(Cursor& in) {
  MergeClause clause{.where = in.where()};
  in.expect("WHEN");
  clause.match = parse_merge_match(in);
  if (in.accept("AND")) clause.condition = parse_condition(in);
  in.expect("THEN");
  if (clause.match == MergeMatch::not_matched_by_target) {
    in.expect("INSERT");
    clause.action = MergeAction::insert;
    clause.columns = parse_inserted_columns(in);
    if (in.accept({"DEFAULT", "VALUES"})) return clause;
    in.expect("VALUES");
    clause.values = parse_inserted_row(in, clause.columns.size());
  } else if (in.expect_one_of({"UPDATE", "DELETE"}) == "UPDATE") {
    clause.action = MergeAction::update;
    clause.assignments = parse_assignments(in);
  } else {
    clause.action = MergeAction::remove;
  }
  return clause;
}

Merge parse_merge(Cursor& in, std::vector<CommonTable> with) {
  Merge merge{.with = std::move(with), .top = parse_top(in)};
  in.accept("INTO");
  merge.target = {.name = parse_table_name(in), .hints = parse_table_hints(in)};
  if (!in.at("USING")) merge.target.alias = parse_alias(in);
  in.expect("USING");
  merge.source = parse_table_source(in);
  in.expect("ON");
  merge.on = parse_condition(in);
  do {
    merge.clauses.push_back(parse_merge_clause(in));
  } while (in.at("WHEN"));
  refuse_output(in);
  parse_query_options(in, merge.label, merge.hints);
  return merge;
}

}  // namespace

StatementBody parse_query_or_write(Cursor& in) {
  const Nesting nesting(in);
  const Position where = in.where();
  std::vector<CommonTable> with = parse_with(in);
  if (in.accept("INSERT")) return parse_insert(in, std::move(with));
  if (in.accept("UPDATE")) return parse_update(in, std::move(with));
  if (in.accept("DELETE")) return parse_delete(in, std::move(with));
  if (in.accept("MERGE")) return parse_merge(in, std::move(with));
  SelectTarget target;
  Select select{.query = parse_query_after(in, where, std::move(with), &target)};
  parse_query_options(in, select.label, select.hints);
  if (target.table)
    return CreateTableAs{.name = *target.table, .select = std::move(select), .select_into = true};
  if (target.variables.empty()) return select;
  if (!std::holds_alternative<SelectBlock>(select.query->body)) {
    throw InputError(where, "a SELECT that assigns a variable cannot have UNION, EXCEPT or INTERSECT",
                     "move the set operation into a subquery");
  }
  return SelectVariables{std::move(target.variables), std::move(select)};
}

}  // namespace poolsim::sql
