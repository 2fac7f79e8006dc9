// Columns and constraints.
#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/dialect/table.hpp"

namespace poolsim::dialect {
namespace {

constexpr std::string_view attribute_words =
    "NOT NULL DEFAULT FORMAT TITLE NAMED COMPRESS CHARACTER CASESPECIFIC CS UPPERCASE UC PRIMARY UNIQUE "
    "CHECK REFERENCES CONSTRAINT GENERATED WITH";

bool at_element_end(const Reader& in) {
  return in.peek().is_any({",", ")"}) || in.peek().ends_statement();
}

void read_reference(Reader& in, const std::vector<std::string>& columns) {
  in.accept_any({"WITH NO CHECK OPTION", "WITH CHECK OPTION"});
  std::string parent = read_name(in);
  while (in.accept(".")) parent += "." + (in.at(".") ? "" : read_name(in));
  if (in.at("(")) in.skip();
  in.accept_any({"MATCH FULL", "MATCH PARTIAL", "MATCH SIMPLE"});
  while (in.accept_any({"ON UPDATE", "ON DELETE"})) {
    if (!in.accept_any({"CASCADE", "RESTRICT", "NO ACTION", "SET NULL", "SET DEFAULT"}))
      in.refuse_instead_of("an action");
  }
  in.note(fmt::format("foreign key ({}) to {}", join(columns, ", "), parent), "left out",
          "Synapse has none; state `references` in the scenario");
}

// `column` is null in a constraint of the table.
void read_constraint(Reader& in, TableDraft& table, const ColumnDraft* column) {
  KeyDraft key{in.here()};
  if (in.accept("CONSTRAINT") && !at_constraint(in)) key.name = read_name(in);
  if (in.accept_any({"CURRENT", "SEQUENCED", "NONSEQUENCED"})) {
    in.accept("VALIDTIME");
    in.accept_any({"AND CURRENT TRANSACTIONTIME", "TRANSACTIONTIME"});
  }
  const auto read_columns = [&] {
    return column != nullptr && !in.at("(") ? std::vector{column->name} : read_names(in);
  };
  key.primary = in.accept("PRIMARY KEY");
  if (key.primary || in.accept("UNIQUE")) {
    key.columns = read_columns();
    table.keys.push_back(std::move(key));
  } else if (in.accept("CHECK")) {
    in.skip();
    table.drop("CHECK");
  } else if (column != nullptr && in.accept_any({"NOT NULL", "NULL"})) {
    table.columns.back().not_null = in.token(in.index() - 2).is("NOT");
  } else {
    if (column == nullptr) in.expect("FOREIGN KEY");
    const std::vector<std::string> columns = read_columns();
    in.expect("REFERENCES");
    read_reference(in, columns);
  }
  while (in.accept_any({"NOT DEFERRABLE", "DEFERRABLE", "INITIALLY DEFERRED", "INITIALLY IMMEDIATE"})) {
  }
}

// Synapse takes only a constant. Without its default a column must be nullable, or inserts that omit it would
// fail.
bool read_default(Reader& in, ColumnDraft& column) {
  const std::size_t first = in.index();
  const bool is_typed = in.peek().is_among("DATE TIME TIMESTAMP") && in.peek(1).is_string();
  const Token& literal = in.peek(is_typed || in.peek().is_among("- + (") ? 1 : 0);
  if (in.accept("NEXT VALUE FOR")) {
    read_object(in);
    return false;
  }
  const bool is_negative = in.at("-");
  const bool is_interval = in.at("INTERVAL");
  const bool reads_clock = column.kind != Kind::text && lower(literal.value()).starts_with("now");
  const Sql value = read_arithmetic(in).sql;
  if (literal.is_any({"TRUE", "FALSE", "NULL"}) || readable(value).starts_with("0x")) {
    column.default_value = value;
  } else if (literal.is_string() && column.type == "BIT") {
    column.default_value = is_among(lower(literal.value()), "t true 1 y yes") ? "1" : "0";
  } else if ((literal.is_number() && column.kind == Kind::date) ||
             (is_negative && column.type == "TINYINT")) {
    return false;  // Synapse would reject it
  } else if ((literal.is_string() || literal.is_number()) && !is_interval && !reads_clock) {
    column.default_value = mark(in.token(first).offset) + (is_negative ? "-" : "") + Sql(literal.text);
  }
  return !column.default_value.empty();
}

void read_generated(Reader& in, TableDraft& table, ColumnDraft& column) {
  if (!in.accept("ALWAYS")) in.expect("BY DEFAULT");
  if (in.accept_any({"AS ROW START", "AS ROW END"})) return table.drop("GENERATED AS ROW");
  in.expect("AS IDENTITY");
  Sql start = "1";
  Sql step = "1";
  if (in.accept("(")) {
    while (!in.accept(")")) {
      Sql* setting = in.accept("START WITH") ? &start : in.accept("INCREMENT BY") ? &step : nullptr;
      if (setting == nullptr) in.take();
      if (setting != nullptr) *setting = read_arithmetic(in).sql;
    }
  }
  column.identity = fmt::format("IDENTITY({}, {})", start, step);
  if (is_among(column.type, "INT BIGINT")) return;
  in.note(column.name, "BIGINT, not " + column.type, "an IDENTITY column is INT or BIGINT");
  column.type = "BIGINT";
}

void skip_compression(Reader& in) {
  if (in.accept("USING")) {
    do {
      read_name(in);
    } while (in.accept("."));
  } else if (in.at("(")) {
    in.skip();
  } else if (in.at("NULL") || (!at_element_end(in) && !in.peek().is_among(attribute_words))) {
    in.accept_any({"-", "+"});
    read_operand(in);
  }
}

// False if the column had a default that is lost.
bool read_attribute(Reader& in, TableDraft& table, ColumnDraft& column) {
  const std::string word = in.peek().key;
  if (in.accept("DEFAULT")) return read_default(in, column);
  if (in.accept("WITH DEFAULT")) {
    column.default_value = column.kind == Kind::number ? "0" : column.kind == Kind::text ? "''" : "";
    return !column.default_value.empty();
  }
  if (in.accept("GENERATED")) {
    read_generated(in, table, column);
  } else if (in.accept_any({"COMPRESS", "DECOMPRESS"})) {
    table.drop("COMPRESS");
    skip_compression(in);
  } else if (in.accept_any({"FORMAT", "TITLE", "NAMED", "INLINE LENGTH", "STORAGE FORMAT"})) {
    table.drop(word);
    in.take();
  } else if (in.accept("BETWEEN")) {
    table.drop("CHECK");
    read_arithmetic(in);
    in.expect("AND");
    read_arithmetic(in);
  } else if (in.accept_any({"CHARACTER SET", "CHAR SET"})) {
    in.take();
  } else if (in.accept_any({"CASESPECIFIC", "CS", "UPPERCASE", "UC", "AS VALIDTIME", "AS TRANSACTIONTIME",
                            "AUTO COLUMN", "NO COMPRESS", "NOT AUTO COLUMN"})) {
    table.drop(in.token(in.index() - 1).key);
  } else if (!in.accept_any({"NOT CASESPECIFIC", "NOT CS"})) {
    if (!is_among(word, "NOT NULL CONSTRAINT PRIMARY UNIQUE CHECK REFERENCES"))
      in.refuse_instead_of("',' or an attribute of the column");
    read_constraint(in, table, &column);
  }
  return true;
}

void read_column_definition(Reader& in, TableDraft& table) {
  ColumnDraft& column = table.columns.emplace_back(ColumnDraft{.place = in.here()});
  column.name = read_name(in);
  bool keeps_default = true;
  const auto at_attribute = [&] {
    return in.peek().is_among(attribute_words) && (!in.at("CHARACTER") || in.peek(1).is("SET"));
  };
  // Teradata lets attributes come before the type, and CREATE TABLE AS leaves the type out.
  while (at_attribute()) keeps_default &= read_attribute(in, table, column);
  if (at_element_end(in)) return;
  const Type type = read_type(in);
  column.type = type.sql();
  column.kind = type.kind;
  if (type.kind == Kind::interval)
    in.note("INTERVAL", type.sql(), "Synapse has no such type, so it is kept as text");
  while (!at_element_end(in) && !in.peek().is_among("ADD DROP RESTRICT CASCADE"))
    keeps_default &= read_attribute(in, table, column);
  if (keeps_default) return;
  in.note("DEFAULT of " + column.name, column.not_null ? "left out, with NOT NULL" : "left out",
          "Synapse takes only a constant");
  column.not_null = false;
}

}  // namespace

void TableDraft::drop(const std::string& attribute) {
  if (std::ranges::count(dropped, attribute) == 0) dropped.push_back(attribute);
}

const ColumnDraft* TableDraft::find(std::string_view column) const {
  const auto found =
      std::ranges::find_if(columns, [&](const ColumnDraft& one) { return same_name(one.name, column); });
  return found == columns.end() ? nullptr : &*found;
}

bool at_constraint(const Reader& in) {
  return in.at("CONSTRAINT") || in.at("PRIMARY KEY") || in.at("UNIQUE (") || in.at("FOREIGN KEY") ||
         in.at("CHECK (") ||
         (in.peek().is_among("CURRENT SEQUENCED NONSEQUENCED") &&
          in.peek(1).is_among("VALIDTIME TRANSACTIONTIME"));
}

void read_table_element(Reader& in, TableDraft& table) {
  const Nesting nesting(in);
  if (at_constraint(in)) return read_constraint(in, table, nullptr);
  if (in.accept("PERIOD FOR")) {
    table.drop("PERIOD FOR");
    while (!at_element_end(in)) in.skip();
  } else if (in.accept_any({"COLUMN (", "ROW (", "("})) {  // a group of a column-partitioned table
    do {
      read_table_element(in, table);
    } while (in.accept(","));
    in.expect(")");
    in.accept_any({"NO AUTO COMPRESS", "AUTO COMPRESS"});
  } else {
    read_column_definition(in, table);
  }
}

Sql column_definition(const ColumnDraft& column) {
  std::vector<Sql> parts{column.place + quoted_name(column.name), column.type, column.identity,
                         column.not_null ? "NOT NULL" : "",
                         column.default_value.empty() ? "" : "DEFAULT " + column.default_value};
  std::erase(parts, "");
  return join(parts, " ");
}

Sql key_definition(const KeyDraft& key) {
  return fmt::format("{}{}{} ({}) NOT ENFORCED", key.place,
                     key.name.empty() ? "" : "CONSTRAINT " + quoted_name(key.name) + " ",
                     key.primary ? "PRIMARY KEY NONCLUSTERED" : "UNIQUE", name_list(key.columns));
}

void note_dropped(Reader& in, const TableDraft& table) {
  if (!table.dropped.empty()) in.note(join(table.dropped, ", "), "left out", "Synapse has no such settings");
  if (!table.keys.empty() && in.is_teradata())
    in.note("keys", "NOT ENFORCED", "Synapse does not check that rows are unique");
}

}  // namespace poolsim::dialect
