// Views, indexes and statistics; DROP and RENAME.
#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/dialect/table.hpp"

namespace poolsim::dialect {
namespace {

// The lists of columns in COLLECT STATISTICS. Those on PARTITION, on expressions or by an index's name give
// none.
void read_statistics_targets(Reader& in, std::vector<std::vector<std::string>>& targets) {
  while (!in.peek().ends_statement() && !in.at("ON") && !starts_statement(in, in.index())) {
    const bool is_column = in.accept("COLUMN");
    const bool is_list = in.at("(") && in.peek(1).is_name() && in.peek(2).is_any({",", ")"});
    std::vector<std::string> columns;
    if (is_list) {
      columns = read_names(in);
    } else if (is_column && in.peek().is_name() && !in.peek(1).is("(")) {
      columns = {read_name(in)};
    } else {
      in.skip();
    }
    std::erase_if(columns, [](const std::string& name) {
      return upper(name).starts_with("PARTITION#") || same_name(name, "PARTITION");
    });
    if (!columns.empty()) targets.push_back(std::move(columns));
    if (in.accept("VALUES")) in.skip();
  }
}

bool has_word_ahead(const Reader& in, std::string_view word) {
  for (std::size_t at = in.index(); !in.token(at).ends_statement(); at = in.after(at)) {
    if (in.token(at).is(word)) return true;
  }
  return false;
}

}  // namespace

Sql create_verb(const Reader& in, bool replaces) {
  return replaces && in.purpose == Purpose::run ? "CREATE OR ALTER" : "CREATE";
}

Sql read_view(Reader& in, bool replaces) {
  const ObjectName view = read_new_object(in);
  remember(in, view, {});
  const std::vector<std::string> names = in.at("(") ? read_names(in) : std::vector<std::string>();
  in.expect("AS");
  const bool brackets_lock = in.at("(") && in.peek(1).is_any({"LOCKING", "LOCK"}) && in.accept("(");
  skip_locks(in);
  Rows rows = read_query(in);
  if (brackets_lock) in.expect(")");
  if (in.accept("WITH CHECK OPTION"))
    in.note("WITH CHECK OPTION", "left out", "Synapse cannot write through a view");
  rename_columns(rows.columns, names);
  remember(in, view, {.columns = rows.columns});
  return fmt::format("{} VIEW {}{} AS\n{}", create_verb(in, replaces), view.sql,
                     names.empty() ? "" : " (" + name_list(names) + ")", with_common_tables(in, rows.sql));
}

Sql read_index(Reader& in) {
  if (in.accept("UNIQUE")) in.note("UNIQUE of an index", "left out", "Synapse has no unique indexes");
  in.expect("INDEX");
  std::vector<KeyDraft> indexes;
  do {
    KeyDraft& index = indexes.emplace_back(KeyDraft{in.here()});
    if (!in.at("(") && !in.at("ALL")) index.name = read_name(in);
    in.accept("ALL");
    if (in.at("(")) index.columns = read_names(in);
    while (!in.at("ON") && !in.at(",")) in.skip();
  } while (in.accept_any({", UNIQUE INDEX", ", INDEX"}));
  in.expect("ON");
  in.accept("TEMPORARY");
  const ObjectName table = read_object(in);
  in.statement.object = table.title();
  if (indexes.front().columns.empty()) indexes.front().columns = read_names(in);
  std::vector<Sql> statements;
  statements.reserve(indexes.size());
  for (const KeyDraft& index : indexes) statements.push_back(index_definition(in, table, index));
  std::erase(statements, "");
  return join(statements, ";\n");
}

// A materialized view of Synapse must aggregate.
Sql read_join_index(Reader& in) {
  TableDraft view{read_new_object(in)};
  if (!has_word_ahead(in, "GROUP"))
    return left_out(in, "join or hash index",
                    "a materialized view must aggregate; consider a second table with another hash key");
  in.statement.is_join_index = true;
  read_table_options(in, view);
  in.expect("AS");
  const Rows rows = read_query(in);
  for (const KnownColumn& column : rows.columns) view.columns.push_back({column});
  read_table_clauses(in, view);
  in.note("aggregate join index", "a materialized view", "it has no partitions or indexes of its own");
  return fmt::format("CREATE MATERIALIZED VIEW {}\nWITH ({})\nAS {}", view.name.sql,
                     distribution_option(view, choose_hash_key(in, view)), rows.sql);
}

Sql read_statistics(Reader& in) {
  while (!in.accept_any({"STATISTICS", "STATS", "STAT"})) in.take();
  std::vector<std::vector<std::string>> targets;
  if (in.peek().ends_statement())
    return left_out(in, "statistics of a whole database", "Synapse updates them table by table");
  if (has_word_ahead(in, "ON")) {
    read_statistics_targets(in, targets);
    in.expect("ON");
  }
  in.accept("TEMPORARY");
  const ObjectName table = read_object(in);
  read_statistics_targets(in, targets);
  if (in.purpose == Purpose::run || in.routine) return "UPDATE STATISTICS " + table.sql;
  if (targets.empty() || table.temporary) return left_out(in, "a refresh of statistics", "they start fresh");
  std::vector<Sql> statements(targets.size());
  std::ranges::transform(targets, statements.begin(), [&](const std::vector<std::string>& columns) {
    return fmt::format("CREATE STATISTICS {} ON {} ({})",
                       quoted_name(fmt::format("st_{:.120}", join(columns, "_"))), table.sql,
                       name_list(columns));
  });
  return join(statements, ";\n");
}

Sql read_drop(Reader& in) {
  in.accept_any({"TEMPORARY", "MATERIALIZED"});
  if (!in.peek().is_among("TABLE VIEW PROCEDURE MACRO"))
    return left_out(in, "DROP " + in.peek().key,
                    "its object is not translated, or has another name in Synapse");
  const std::string kind = in.at("MACRO") ? "PROCEDURE" : in.peek().key;
  in.take();
  bool is_optional = in.accept("IF EXISTS");
  const std::vector<ObjectName> objects = in.list(read_object);
  if (in.at("(")) in.skip();
  is_optional = in.accept("IF EXISTS") || is_optional;
  in.accept_any({"ALL", "CASCADE", "RESTRICT"});
  std::vector<Sql> statements(objects.size());
  std::ranges::transform(objects, statements.begin(), [&](const ObjectName& object) {
    Sql drop = fmt::format("DROP {} {}", kind, object.sql);
    // BTEQ goes on after an error, and scripts rely on it to drop what may not exist.
    if (!is_optional && (!in.is_teradata() || in.routine)) return drop;
    return fmt::format("IF OBJECT_ID({}) IS NOT NULL {}",
                       quoted_string((object.temporary ? "tempdb.." : "") + readable(object.sql)), drop);
  });
  return join(statements, ";\n");
}

Sql renamed(Reader& in, const ObjectName& object) {
  ObjectName target = object;
  do {
    target.name = read_name(in);
  } while (in.accept("."));
  remember(in, target, object.known.value_or(KnownObject{}));
  return fmt::format("RENAME OBJECT {} TO {}", object.sql, quoted_name(target.name));
}

Sql read_rename(Reader& in) {
  in.expect("TABLE");
  const ObjectName table = read_object(in);
  if (!in.accept("AS")) in.expect("TO");
  return renamed(in, table);
}

}  // namespace poolsim::dialect
