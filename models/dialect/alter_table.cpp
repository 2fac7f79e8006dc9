#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/dialect/table.hpp"

namespace poolsim::dialect {
namespace {

std::vector<Sql> read_additions(Reader& in, ObjectName& table) {
  TableDraft added;
  in.accept("COLUMN");
  const bool is_list = in.accept("(");
  do {
    read_table_element(in, added);
  } while (!in.at(", ADD") && !in.at(", DROP") && in.accept(","));
  if (is_list) in.expect(")");
  std::vector<Sql> actions;
  for (const ColumnDraft& column : added.columns) {
    // Teradata's ADD also changes a column that exists.
    const KnownColumn* known = table.known ? find_column(table.known->columns, column.name) : nullptr;
    if (column.type.empty()) {
      added.drop("new attributes of " + column.name);
    } else if (known != nullptr && in.is_teradata() && known->type != column.type) {
      actions.push_back(fmt::format("ALTER COLUMN {} {}", quoted_name(column.name), column.type));
    } else {
      actions.push_back("ADD " + column_definition(column));
      if (table.known && known == nullptr) table.known->columns.push_back(column);
    }
  }
  for (const KeyDraft& key : added.keys) actions.push_back("ADD " + key_definition(key));
  note_dropped(in, added);
  return actions;
}

std::vector<Sql> read_removal(Reader& in, ObjectName& table) {
  if (in.peek().is_among("CONSTRAINT FOREIGN CHECK UNIQUE PRIMARY")) {
    while (!in.peek().ends_statement() && !in.at(",")) in.skip();
    in.note("DROP CONSTRAINT", "left out", "Synapse enforces no constraint");
    return {};
  }
  in.accept("COLUMN");
  const std::string name = read_name(in);
  if (table.known)
    std::erase_if(table.known->columns, [&](const KnownColumn& one) { return same_name(one.name, name); });
  return {"DROP COLUMN " + quoted_name(name)};
}

std::vector<Sql> read_action(Reader& in, ObjectName& table) {
  if (in.accept("ADD")) return read_additions(in, table);
  if (in.accept("DROP")) return read_removal(in, table);
  if (in.accept("MODIFY COLUMN (")) {
    const Sql name = quoted_name(read_name(in));
    const Sql action = fmt::format("ALTER COLUMN {} {}", name, read_type(in).sql());
    in.expect(")");
    return {action};
  }
  in.refuse("this change of a table is not translated",
            "state the table as it should be in CREATE TABLE, or in the scenario");
}

}  // namespace

Sql read_alter_table(Reader& in) {
  ObjectName table = read_object(in);
  in.statement.object = table.title();
  if (in.accept("RENAME TO")) return renamed(in, table);
  if (in.accept_any({"RENAME COLUMN", "RENAME"})) {
    const Sql old_name = quoted_name(read_name(in));
    if (!in.accept("AS")) in.expect("TO");
    return fmt::format("RENAME OBJECT {} COLUMN {} TO {}", table.sql, old_name, quoted_name(read_name(in)));
  }
  if (in.at(",") || in.peek().is_among("OWNER ALTER"))
    return left_out(in, "ALTER TABLE of a setting", "it moves no rows");
  std::vector<Sql> statements;
  do {
    for (const Sql& action : read_action(in, table))
      statements.push_back(fmt::format("ALTER TABLE {} {}", table.sql, action));
    in.accept_any({"RESTRICT", "CASCADE"});
  } while (in.accept(",") || in.peek().is_any({"ADD", "DROP"}));
  if (table.known) remember(in, table, *table.known);
  return join(statements, ";\n");
}

}  // namespace poolsim::dialect
