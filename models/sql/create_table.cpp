#include "models/core/text.hpp"
#include "models/sql/statements.hpp"

namespace poolsim::sql {
namespace {

// `column` is the one that the constraint stands on; null in a constraint of the table.
void parse_key(Cursor& in, CreateTable& table, const ColumnDefinition* column) {
  KeyConstraint key{.where = in.where(), .primary = in.take().is("PRIMARY")};
  if (key.primary) in.expect("KEY");
  if (in.at("CLUSTERED")) {
    table.ignored.push_back({in.where(), "CLUSTERED KEY",
                             "a dedicated SQL pool builds no index for a key; state the index in WITH"});
  }
  if (in.peek().is_any({"CLUSTERED", "NONCLUSTERED"})) in.take();
  key.columns = column == nullptr || in.at("(") ? parse_key_columns(in) : std::vector{column->name};
  if (in.at({"WITH", "("})) {
    table.ignored.push_back({in.where(), "KEY OPTIONS", "a dedicated SQL pool builds no index for a key"});
    in.take();
    in.skip_brackets();
  }
  parse_filegroup(in, table.ignored);
  table.keys.push_back(std::move(key));
}

void parse_foreign_key(Cursor& in, CreateTable& table) {
  table.ignored.push_back({in.where(), "FOREIGN KEY",
                           "a dedicated SQL pool has no foreign keys; state `references` in the scenario"});
  if (in.accept("FOREIGN")) {
    in.expect("KEY");
    parse_column_names(in);
  }
  in.expect("REFERENCES");
  parse_name(in);
  parse_column_names(in);
  while (in.accept("ON")) {
    in.expect_one_of({"DELETE", "UPDATE"});
    if (in.expect_one_of({"CASCADE", "NO", "SET"}) != "CASCADE")
      in.expect_one_of({"ACTION", "NULL", "DEFAULT"});
  }
}

bool at_constraint(const Cursor& in) {
  return in.peek().is_any({"CONSTRAINT", "PRIMARY", "UNIQUE", "FOREIGN", "REFERENCES", "CHECK", "DEFAULT"});
}

void parse_constraint(Cursor& in, CreateTable& table, ColumnDefinition* column) {
  if (in.accept("CONSTRAINT")) parse_identifier(in);
  if (in.peek().is_any({"PRIMARY", "UNIQUE"})) {
    parse_key(in, table, column);
  } else if (in.peek().is_any({"FOREIGN", "REFERENCES"})) {
    parse_foreign_key(in, table);
  } else if (in.at("CHECK")) {
    table.ignored.push_back({in.where(), "CHECK", "a dedicated SQL pool has no check constraints"});
    in.take();
    in.skip_brackets();
  } else if (in.accept("DEFAULT")) {
    const ExpressionPtr value = parse_value(in);
    if (column == nullptr) {
      in.expect("FOR");
      const Identifier name = parse_identifier(in);
      for (ColumnDefinition& defined : table.columns) {
        if (same_name(defined.name.value, name.value)) column = &defined;
      }
      if (column == nullptr) table.defaults.push_back({name, value});
    }
    if (column != nullptr) column->default_value = value;
    in.accept({"WITH", "VALUES"});
  } else {
    in.fail_expecting("PRIMARY KEY or UNIQUE");
  }
  in.accept({"NOT", "ENFORCED"});
}

// Collations and masks change neither the size nor the placement of rows, so they are not kept.
bool parse_column_property(Cursor& in, CreateTable& table, ColumnDefinition& column) {
  const Position where = in.where();
  if (in.accept({"NOT", "FOR", "REPLICATION"}) || in.accept("ROWGUIDCOL") || in.accept("SPARSE")) {
    table.ignored.push_back({where, "COLUMN OPTION", "only SQL Server has this option"});
  } else if (in.at("NULL") || in.at("NOT")) {
    column.nullable = {!in.accept("NOT"), where};
    in.expect("NULL");
  } else if (in.accept("IDENTITY")) {
    column.identity = true;
    if (in.at("(")) bracketed_list(in, parse_value);
  } else if (in.accept("COLLATE")) {
    parse_identifier(in);
  } else if (in.accept({"MASKED", "WITH"})) {
    in.skip_brackets();
  } else if (at_constraint(in)) {
    parse_constraint(in, table, &column);
  } else {
    return false;
  }
  return true;
}

void parse_column(Cursor& in, CreateTable& table) {
  ColumnDefinition column{.name = parse_identifier(in)};
  if (in.at("AS"))
    in.fail("a dedicated SQL pool has no computed columns",
            "give the column a type, or compute it in a view");
  column.type = parse_data_type(in);
  while (parse_column_property(in, table, column)) {
  }
  table.columns.push_back(std::move(column));
}

}  // namespace

void parse_table_elements(Cursor& in, CreateTable& table) {
  do {
    if (at_constraint(in)) {
      parse_constraint(in, table, nullptr);
    } else {
      parse_column(in, table);
    }
  } while (in.accept(",") && !in.at(")"));
}

CreateTable parse_create_table(Cursor& in, Name name) {
  CreateTable table{.name = std::move(name)};
  in.expect("(");
  parse_table_elements(in, table);
  in.expect(")");
  parse_filegroup(in, table.ignored);
  parse_table_options(in, table.options);
  parse_filegroup(in, table.ignored);
  return table;
}

}  // namespace poolsim::sql
