#include "models/sql/statements.hpp"

namespace poolsim::sql {
namespace {

ExpressionPtr parse_range_boundary(Cursor& in) {
  in.expect("RANGE");
  return bracketed(in, parse_value);
}

SwitchPartition parse_switch(Cursor& in) {
  SwitchPartition move;
  if (in.accept("PARTITION")) move.partition = parse_value(in);
  in.expect("TO");
  move.target = parse_name(in);
  if (in.accept("PARTITION")) move.target_partition = parse_value(in);
  if (in.accept({"WITH", "("})) {
    in.expect("TRUNCATE_TARGET");
    move.truncate_target = parse_on_or_off(in);
    in.expect(")");
  }
  return move;
}

AddToTable parse_additions(Cursor& in) {
  if (in.at("COLUMN")) in.fail("T-SQL has no COLUMN after ADD", "remove it");
  CreateTable added;
  parse_table_elements(in, added);
  return {std::move(added.columns), std::move(added.keys), std::move(added.ignored),
          std::move(added.defaults)};
}

// A name is a constraint's, unless COLUMN was the last keyword before it.
DropFromTable parse_removals(Cursor& in) {
  DropFromTable drop;
  bool columns = false;
  do {
    if (in.peek().is_any({"COLUMN", "CONSTRAINT"})) columns = in.take().is("COLUMN");
    drop.if_exists = in.accept({"IF", "EXISTS"}) || drop.if_exists;
    (columns ? drop.columns : drop.constraints).push_back(parse_identifier(in));
  } while (in.accept(","));
  return drop;
}

AlterColumn parse_alter_column(Cursor& in) {
  in.expect("COLUMN");
  AlterColumn alter{{.name = parse_identifier(in), .type = parse_data_type(in)}};
  if (in.accept("COLLATE")) parse_identifier(in);
  const Position where = in.where();
  if (in.accept({"NOT", "NULL"})) {
    alter.column.nullable = {false, where};
  } else if (in.accept("NULL")) {
    alter.column.nullable = {true, where};
  }
  return alter;
}

// Masks, the checking of constraints, and settings.
bool at_action_without_tree(const Cursor& in) {
  return in.peek().is_any({"CHECK", "NOCHECK", "ENABLE", "DISABLE", "SET"}) ||
         (in.at({"ALTER", "COLUMN"}) && in.peek(3).is_any({"ADD", "DROP"}));
}

}  // namespace

std::optional<StatementBody> parse_alter_table(Cursor& in) {
  Name table = parse_name(in);
  if (!in.accept({"WITH", "CHECK"})) in.accept({"WITH", "NOCHECK"});
  if (at_action_without_tree(in)) return std::nullopt;
  if (in.at("REBUILD")) return parse_index_action(in, {.table = table, .written_as_alter_table = true});
  const std::string_view action =
      in.expect_one_of({"ADD", "DROP", "ALTER", "SPLIT", "MERGE", "SWITCH", "REBUILD"});
  if (action == "ADD") return AlterTable{table, parse_additions(in)};
  if (action == "DROP") return AlterTable{table, parse_removals(in)};
  if (action == "ALTER") return AlterTable{table, parse_alter_column(in)};
  if (action == "SPLIT") return AlterTable{table, SplitRange{parse_range_boundary(in)}};
  if (action == "MERGE") return AlterTable{table, MergeRange{parse_range_boundary(in)}};
  return AlterTable{table, parse_switch(in)};
}

}  // namespace poolsim::sql
