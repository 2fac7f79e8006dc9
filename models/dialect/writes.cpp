#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/dialect/grammar.hpp"

namespace poolsim::dialect {
namespace {

// Teradata takes a value that is left out as NULL.
Sql read_row(Reader& in) {
  const auto read_one = [](Reader& from) -> Term {
    if (from.at(",") || from.at(")")) return {"NULL"};
    return from.accept("DEFAULT") ? Term{"DEFAULT"} : read_value(from);
  };
  return "(" + sql_list(in.bracketed_list(read_one)) + ")";
}

Sql read_target_column(Reader& in) {
  while (in.peek(1).is(".")) in.seek(in.index() + 2);
  const Sql place = in.here();
  return place + quoted_name(read_name(in));
}

// Before VALUES or a query, brackets hold names; alone, they hold the values.
Sql read_column_list(Reader& in) {
  const Token& next = in.token(in.after(in.index()));
  if (!in.at("(") || opens_query(in, in.index()) || !next.is_among("VALUES SELECT SEL WITH (")) return "";
  return " (" + join(in.bracketed_list(read_target_column), ", ") + ")";
}

// (a = 1, b = 2) as (a, b) VALUES (1, 2).
Sql read_assigned_row(Reader& in) {
  std::vector<Sql> columns;
  const std::vector<Term> values = in.bracketed_list([&](Reader& from) {
    columns.push_back(read_target_column(from));
    from.expect("=");
    return read_value(from);
  });
  return fmt::format(" ({}) VALUES ({})", join(columns, ", "), sql_list(values));
}

Sql read_assignments(Reader& in) {
  const auto read_one = [](Reader& from) {
    const Sql column = read_target_column(from);
    from.expect("=");
    return column + " = " + read_value(from).sql;
  };
  in.expect("SET");
  return "SET " + join(in.list(read_one), ", ");
}

Sql read_filter(Reader& in) {
  if (in.accept("WHERE")) return "\nWHERE " + read_condition(in);
  in.accept("ALL");
  return "";
}

void accept_error_logging(Reader& in) {
  if (!in.accept("LOGGING")) return;
  while (!in.peek().ends_statement()) in.skip();
  in.note("LOGGING ERRORS", "left out", "Synapse has no error tables");
}

struct Target {
  Sql name, from;

  Sql from_with(const Block& block) const {
    return with_implied(block, from.empty() && !block.implied.empty() ? "\nFROM " + name : from);
  }
};

// The table that UPDATE or DELETE changes: by itself, or among the tables of a FROM, which may name it again.
Target read_target_table(Reader& in, Block& block, std::size_t from) {
  const std::size_t first = in.index();
  const bool is_bare = !in.peek(1).is(".");
  Sql others;
  std::size_t rest = first;
  if (from != 0) {
    in.seek(from + 1);
    others = read_sources(in, block);
    rest = in.index();
    in.seek(first);
  }
  const auto source_named = [&](const std::string& schema, const std::string& name) {
    return std::ranges::find_if(block.sources,
                                [&](const Source& source) { return source.answers_to(schema, name); });
  };
  const ObjectName table = is_bare && source_named("", in.peek().value()) != block.sources.end()
                               ? ObjectName{.name = read_name(in)}
                               : read_object(in);
  const std::string alias = read_alias(in);
  const std::string name = alias.empty() ? table.name : alias;
  const Sql place = mark(in.token(first).offset);
  if (from != 0 && in.index() == from) in.seek(rest);
  if (const auto listed = source_named(alias.empty() ? table.schema : "", name);
      listed != block.sources.end())
    return {is_bare || listed->schema.empty() ? place + quoted_name(name) : table.sql, "\nFROM " + others};
  const Sql own = add_table(block, table, alias);
  if (others.empty() && own == table.sql) return {table.sql};
  return {own == table.sql ? own : place + quoted_name(name),
          "\nFROM " + own + (others.empty() ? "" : ", " + others)};
}

// Outside brackets, before the WHERE; 0 if there is none.
std::size_t find_other_tables(const Reader& in, std::string_view words) {
  for (std::size_t at = in.index(); !in.token(at).ends_statement() && !in.token(at).is("WHERE");
       at = in.after(at)) {
    if (in.token(at).is_among(words) && !in.token(at - 1).is("DISTINCT")) return at;
  }
  return 0;
}

Sql read_merge_action(Reader& in) {
  if (in.accept_any({"UPDATE", "UPD"})) return "UPDATE " + read_assignments(in);
  if (in.accept_any({"DELETE", "DEL"})) return "DELETE";
  if (!in.accept_any({"INSERT", "INS"})) in.refuse_instead_of("UPDATE, INSERT or DELETE");
  if (in.at("(") && in.peek(2).is("=")) return "INSERT" + read_assigned_row(in);
  const Sql columns = read_column_list(in);
  in.accept("VALUES");
  return fmt::format("INSERT{} VALUES {}", columns, read_row(in));
}

}  // namespace

Sql read_insert(Reader& in) {
  in.accept("INTO");
  Sql sql = "INSERT INTO " + read_object(in).sql;
  sql += read_column_list(in);
  if (in.accept("DEFAULT VALUES")) return sql + " DEFAULT VALUES";
  if (at_query(in)) {
    sql += "\n" + read_query(in).sql;
  } else {
    in.accept("VALUES");
    sql += " VALUES " + join(in.list(read_row), ", ");
  }
  accept_error_logging(in);
  return sql;
}

// Teradata puts FROM before SET, and Netezza after it.
Sql read_update(Reader& in) {
  Sql sql;
  {
    OpenBlock block(in);
    const Target target = read_target_table(in, block, find_other_tables(in, "FROM"));
    sql = fmt::format("UPDATE {}\n{}", target.name, read_assignments(in));
    if (in.accept("FROM")) {
      OpenBlock again(in);
      read_sources(in, again);
    }
    const Sql filter = read_filter(in);
    sql += target.from_with(block) + filter;
  }
  if (!in.accept_any({"ELSE INSERT", "ELSE INS"})) return sql;
  return fmt::format("{};\nIF @@ROWCOUNT = 0 {}", sql, read_insert(in));
}

Sql read_delete(Reader& in) {
  in.accept("FROM");
  OpenBlock block(in);
  const Target target = read_target_table(in, block, find_other_tables(in, "FROM USING ,"));
  const Sql filter = read_filter(in);
  const Sql from = target.from_with(block);
  return fmt::format("DELETE {}{}{}{}", from.empty() ? "FROM " : "", target.name, from, filter);
}

Sql read_merge(Reader& in) {
  in.accept("INTO");
  OpenBlock block(in);
  const ObjectName table = read_object(in);
  Sql sql = "MERGE INTO " + add_table(block, table, read_alias(in));
  in.expect("USING");
  if (in.accept("VALUES")) {
    const Sql values = sql_list(in.bracketed_list(read_value));
    block.sources.push_back({read_alias(in)});
    sql += fmt::format("\nUSING (SELECT {}) AS {} ({})", values, quoted_name(block.sources.back().name),
                       name_list(read_names(in)));
  } else {
    sql += "\nUSING " + read_source(in, block);
  }
  in.expect("ON");
  sql += " ON " + read_condition(in);
  do {
    in.expect("WHEN");
    sql += in.accept("NOT") ? "\nWHEN NOT MATCHED" : "\nWHEN MATCHED";
    in.expect("MATCHED");
    if (in.accept("AND")) sql += " AND " + read_condition(in);
    in.expect("THEN");
    sql += " THEN " + read_merge_action(in);
  } while (in.at("WHEN"));
  accept_error_logging(in);
  return sql;
}

}  // namespace poolsim::dialect
