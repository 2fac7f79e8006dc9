#include <utility>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/dialect/table.hpp"

namespace poolsim::dialect {
namespace {

constexpr std::string_view table_kinds =
    "SET MULTISET VOLATILE GLOBAL LOCAL TEMPORARY TEMP TRACE EXTERNAL FOREIGN";

void read_table_head(Reader& in, TableDraft& table) {
  std::set<std::string> kinds;
  while (!in.accept_any({"TABLE", "CT"})) kinds.insert(in.take().key);
  const bool is_global = in.is_teradata() && kinds.contains("GLOBAL");
  const bool temporary =
      !is_global && (kinds.contains("VOLATILE") || kinds.contains("TEMPORARY") || kinds.contains("TEMP"));
  if (in.accept("IF NOT EXISTS")) table.drop("IF NOT EXISTS");
  if (in.peek().is_string())
    in.refuse("an export to a file is not translated", "write CREATE EXTERNAL TABLE AS SELECT in T-SQL");
  table.name = read_new_object(in, temporary);
  if (kinds.contains("EXTERNAL") || kinds.contains("FOREIGN")) {
    table.distribution = KeyDraft{};
    in.note("table of outside files", "an ordinary table",
            "its files must move; describe their arrival with `load`");
  }
  if (kinds.contains("SET")) in.note("SET", "left out", "Synapse does not reject duplicate rows");
  if (is_global)
    in.note("GLOBAL TEMPORARY", "an ordinary table",
            "Synapse has none whose definition outlives the session");
  read_table_options(in, table);
}

void copy_columns(TableDraft& table, const std::vector<KnownColumn>& columns, const Sql& place) {
  for (const KnownColumn& column : columns) table.columns.push_back({column, place});
}

// Netezza names a computed column by itself. Empty if every column has a name.
std::vector<std::string> names_for_unnamed(Reader& in, const std::vector<KnownColumn>& columns) {
  if (std::ranges::count(columns, std::string(), &KnownColumn::name) == 0) return {};
  in.note("a column without a name", "named by its position", "Synapse needs a name for each");
  std::vector<std::string> names(columns.size());
  for (std::size_t i = 0; i < names.size(); ++i)
    names[i] = columns[i].name.empty() ? fmt::format("column_{}", i + 1) : columns[i].name;
  return names;
}

// Empty if the table is a copy, without rows, of one whose definition is known.
Sql read_rows(Reader& in, TableDraft& table) {
  const Sql place = in.here();
  const std::vector<ColumnDraft> named = std::exchange(table.columns, {});
  skip_locks(in);
  std::optional<ObjectName> model;
  Rows rows;
  if (at_query(in)) {
    rows = read_query(in);
  } else {
    model = read_object(in);
    rows = {"SELECT * FROM " + model->sql, model->known ? model->known->columns : std::vector<KnownColumn>()};
  }
  const bool is_empty = in.accept("WITH NO DATA");
  in.accept("WITH DATA");
  if (in.accept_any({"AND STATISTICS", "AND STATS", "AND STAT"})) table.drop("AND STATISTICS");
  in.accept_any({"AND NO STATISTICS", "AND NO STATS"});
  std::vector<std::string> names(named.size());
  std::ranges::transform(named, names.begin(), &ColumnDraft::name);
  if (names.empty()) names = names_for_unnamed(in, rows.columns);
  rename_columns(rows.columns, names);
  copy_columns(table, rows.columns, place);
  if (model && model->known && names.empty()) {
    table.distribution = {.place = place, .columns = model->known->hash_key};
    if (!table.name.temporary) table.partition = model->known->partition;
  }
  const bool is_typed = !rows.columns.empty() && !rows.columns.front().type.empty();
  if (is_empty && model && is_typed) return "";
  if (!is_empty && names.empty()) return rows.sql;
  return fmt::format("SELECT {}*\nFROM (\n{}\n) AS source{}", is_empty ? "TOP (0) " : "", indented(rows.sql),
                     names.empty() ? "" : " (" + name_list(names) + ")");
}

Sql element_list(const Reader& in, const TableDraft& table) {
  std::vector<Sql> elements;
  for (const ColumnDraft& column : table.columns) {
    if (column.type.empty()) in.refuse(fmt::format("the column '{}' has no type", column.name), "add one");
    elements.push_back(column_definition(column));
  }
  for (const KeyDraft& key : table.keys) elements.push_back(key_definition(key));
  return " (\n    " + join(elements, ",\n    ") + "\n)";
}

}  // namespace

bool at_table(const Reader& in) {
  std::size_t ahead = 0;
  while (in.peek(ahead).is_among(table_kinds)) ++ahead;
  return in.peek(ahead).is("TABLE");
}

Sql read_create_table(Reader& in) {
  TableDraft table;
  read_table_head(in, table);
  if (in.accept("SAMEAS")) {
    const Sql place = in.here();
    const ObjectName model = read_object(in);
    if (!model.known) in.refuse("the columns of that table are not known", "add its definition");
    copy_columns(table, model.known->columns, place);
  } else if (!in.at("AS")) {
    in.expect("(");
    do {
      read_table_element(in, table);
    } while (in.accept(",") && !in.at(")"));
    in.expect(")");
  }
  if (table.distribution && in.accept("USING")) in.skip();
  const Sql query = in.accept("AS") ? read_rows(in, table) : "";
  read_table_clauses(in, table);
  const std::vector<std::string> hash_key = choose_hash_key(in, table);
  std::vector<Sql> options{distribution_option(table, hash_key), storage_option(in, table), table.partition};
  std::erase(options, "");
  if (!query.empty() && !std::exchange(table.keys, {}).empty()) table.drop("UNIQUE");
  Sql sql = fmt::format("CREATE TABLE {}{}\nWITH (\n    {}\n)", table.name.sql,
                        query.empty() ? element_list(in, table) : "", join(options, ",\n    "));
  if (!query.empty()) sql += "\nAS " + with_common_tables(in, query);
  table.name.known = {.columns = {table.columns.begin(), table.columns.end()},
                      .hash_key = hash_key,
                      .partition = readable(table.partition)};
  remember(in, table.name, *table.name.known);
  for (const KeyDraft& index : table.indexes) {
    if (const Sql definition = index_definition(in, table.name, index); !definition.empty())
      sql.append(";\n").append(definition);
  }
  note_dropped(in, table);
  return sql;
}

}  // namespace poolsim::dialect
