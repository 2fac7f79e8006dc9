// What stands around a table's columns: options, indexes, distribution and organization.
#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/dialect/table.hpp"
#include "models/schema/rules.hpp"

namespace poolsim::dialect {
namespace {

KeyDraft read_index_key(Reader& in) {
  KeyDraft key{in.here()};
  if (in.peek().is_name() && !in.at("ALL")) key.name = read_name(in);
  in.accept("ALL");
  key.columns = read_names(in);
  return key;
}

void add_unique(TableDraft& table, const KeyDraft& key) {
  const auto is_same = [&](const KeyDraft& other) {
    return std::ranges::equal(other.columns, key.columns, same_name);
  };
  if (std::ranges::none_of(table.keys, is_same))
    table.keys.push_back({.place = key.place, .columns = key.columns});
}

void read_secondary_index(Reader& in, TableDraft& table, bool unique) {
  table.indexes.push_back(read_index_key(in));
  if (unique) add_unique(table, table.indexes.back());
  if (in.accept("ORDER BY")) {
    in.accept_any({"VALUES", "HASH"});
    if (in.at("(")) in.skip();
  }
  in.accept_any({"WITH LOAD IDENTITY", "WITH NO LOAD IDENTITY"});
}

// The series' columns distribute, if there are any.
void read_time_index(Reader& in, TableDraft& table) {
  table.distribution = {in.here()};
  if (!in.at("(")) read_name(in);
  const std::size_t end = in.after(in.index());
  in.expect("(");
  while (!in.at(")")) {
    if (in.accept("COLUMNS")) {
      table.distribution->columns = read_names(in);
    } else {
      in.skip();
    }
  }
  in.seek(end);
  in.note("PRIMARY TIME INDEX", "only its columns distribute", "Synapse has no time series tables");
}

bool accept_teradata_clause(Reader& in, TableDraft& table) {
  const Sql place = in.here();
  const bool unique = in.accept("UNIQUE");
  if (in.accept("PRIMARY TIME INDEX")) {
    read_time_index(in, table);
  } else if (in.accept_any({"PRIMARY INDEX", "PRIMARY AMP INDEX", "PRIMARY AMP"})) {
    table.distribution = read_index_key(in);
    if (unique) add_unique(table, *table.distribution);
  } else if (in.accept("INDEX")) {
    read_secondary_index(in, table, unique);
  } else if (unique) {
    in.refuse_instead_of("INDEX or PRIMARY INDEX");
  } else if (in.accept("NO PRIMARY INDEX")) {
    table.distribution = {place};
  } else if (in.accept("PARTITION BY")) {
    const bool by_column = in.at("COLUMN") || in.at("( COLUMN");
    table.partition = read_partitioning(in, table);
    if (by_column && !table.distribution) table.distribution = {place};  // it implies NO PRIMARY INDEX
  } else if (in.accept("ON COMMIT DELETE ROWS")) {
    in.note("ON COMMIT DELETE ROWS", "left out", "Synapse keeps the rows");
  } else if (in.accept("WITH SYSTEM VERSIONING")) {
    table.drop("SYSTEM VERSIONING");
  } else {
    return in.accept("ON COMMIT PRESERVE ROWS");
  }
  return true;
}

bool accept_netezza_clause(Reader& in, TableDraft& table) {
  const Sql place = in.here();
  if (in.accept_any({"DISTRIBUTE ON RANDOM", "DISTRIBUTE ON ( RANDOM )"})) {
    table.distribution = {place};
  } else if (in.accept("DISTRIBUTE ON")) {
    in.accept("HASH");
    table.distribution = {.place = place,
                          .columns = in.at("(") ? read_names(in) : std::vector{read_name(in)}};
  } else if (in.accept("ORGANIZE ON")) {
    if (!in.accept("NONE")) table.organized_on = read_names(in);
  } else if (in.accept("ROW SECURITY")) {
    table.drop("ROW SECURITY");
  } else if (in.at("DATA_VERSION_RETENTION_TIME")) {
    table.drop(in.take().key);
    read_whole_number(in);
  } else {
    return false;
  }
  return true;
}

}  // namespace

void read_table_options(Reader& in, TableDraft& table) {
  while (in.accept(",") && !in.at("(")) {
    while (in.peek().is_among("NO DEFAULT DUAL WITH NOT LOCAL BEFORE AFTER MINIMUM MAXIMUM CONCURRENT") &&
           in.peek(1).is_name())
      in.take();
    if (in.peek().kind != Token::Is::word) in.refuse_instead_of("an option of the table");
    table.drop(in.take().key);
    while (!in.peek().is_among(", ( AS") || in.token(in.index() - 1).is("AUTOTEMP")) {
      if (in.at("(") && !in.peek(1).is_among("ALWAYS NEVER DEFAULT MANUAL")) break;
      in.skip();
    }
  }
}

void read_table_clauses(Reader& in, TableDraft& table) {
  do {
    in.accept(",");
  } while (accept_teradata_clause(in, table) || accept_netezza_clause(in, table));
}

Sql index_definition(Reader& in, const ObjectName& table, const KeyDraft& index) {
  const auto is_unbounded = [&](const std::string& name) {
    const KnownColumn* column = table.known ? find_column(table.known->columns, name) : nullptr;
    return column != nullptr && column->type.ends_with("(MAX)");
  };
  const std::string what = fmt::format("index on ({})", join(index.columns, ", "));
  if (index.columns.size() > most_key_columns || std::ranges::any_of(index.columns, is_unbounded)) {
    in.note(what, "left out", "it is too wide for an index of Synapse");
    return "";
  }
  in.note(what, "a nonclustered index", "it slows loads, and a columnstore often does without");
  const std::string name =
      index.name.empty() ? fmt::format("ix_{:.120}", join(index.columns, "_")) : index.name;
  return fmt::format("{0}CREATE INDEX {1} ON {2} ({0}{3})", index.place, quoted_name(name), table.sql,
                     name_list(index.columns));
}

}  // namespace poolsim::dialect
