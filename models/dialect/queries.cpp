#include <utility>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/dialect/grammar.hpp"

namespace poolsim::dialect {
namespace {

constexpr std::string_view set_operators = "UNION INTERSECT EXCEPT MINUS";

// With an order it is the first branch, and perhaps the only one.
Rows read_branch(Reader& in, std::optional<Order> order) {
  if (!in.at("(")) return read_select(in, order);
  in.take();
  Rows rows = read_query(in);
  in.expect(")");
  const bool stands_alone = order && !in.peek().is_among(set_operators);
  if (!stands_alone)
    rows.sql = rows.sql.find("ORDER BY") == Sql::npos ? "(" + rows.sql + ")"
                                                      : "SELECT * FROM (" + rows.sql + ") AS sorted";
  return rows;
}

Sql read_position_or_name(Reader& in) {
  Sql key = in.here();
  if (in.peek().is_number()) {
    key += in.take().text;
  } else {
    while (in.peek(1).is(".")) in.seek(in.index() + 2);
    key += quoted_name(read_name(in));
  }
  return key + read_direction(in);
}

Sql read_sample(Reader& in) {
  in.accept("WITH REPLACEMENT");
  in.accept("RANDOMIZED ALLOCATION");
  // Several samples are all counts or all fractions, which may add up to the whole table.
  const bool is_fraction = parse_number(in.peek().text).value_or(0) < 1;
  double size = 0;
  do {
    if (!in.peek().is_number()) in.refuse_instead_of("the size of the sample");
    size += parse_number(in.take().text).value_or(0);
  } while (in.accept(","));
  in.note("SAMPLE", "TOP", "Synapse takes the first rows that it finds, not random ones");
  return is_fraction && size <= 1 + 1e-9 ? fmt::format("TOP ({:.6g}) PERCENT ", size * 100)
                                         : fmt::format("TOP ({:.0f}) ", size);
}

struct CommonTableText {
  std::string name;
  std::size_t first = 0, end = 0;
  bool is_read = false;
};

CommonTableText pass_common_table(Reader& in) {
  if (in.at("RECURSIVE"))
    in.refuse("Synapse has no recursive queries", "use a WHILE loop and a temporary table");
  CommonTableText table{.first = in.index()};
  table.name = read_name(in);
  if (in.at("(")) in.skip();
  in.expect("AS");
  in.skip();
  table.end = in.index();
  return table;
}

// Teradata lets one read a later one, and before release 16 only a later one. T-SQL needs those first.
void read_common_table(Reader& in, CommonTableText& table, std::vector<CommonTableText>& all) {
  if (std::exchange(table.is_read, true)) return;
  const Nesting nesting(in);
  bool among_tables = false;
  for (std::size_t at = table.first; in.is_teradata() && at < table.end; ++at) {
    const Token& word = in.token(at);
    if (word.is_among("FROM JOIN SELECT SEL WHERE BY )")) among_tables = word.is_among("FROM JOIN");
    if (!among_tables || !word.is_among("FROM JOIN ,") || in.token(at + 2).is(".")) continue;
    const std::string name = in.token(at + 1).value();
    for (CommonTableText& other : all) {
      if (same_name(other.name, name)) read_common_table(in, other, all);
    }
  }
  in.seek(table.first);
  Sql sql = in.here();
  in.take();
  const std::vector<std::string> names = in.at("(") ? read_names(in) : std::vector<std::string>();
  in.expect("AS");
  Rows rows = read_subquery(in);
  rename_columns(rows.columns, names);
  sql += fmt::format("{}{} AS {}", quoted_name(table.name),
                     names.empty() ? "" : " (" + name_list(names) + ")", rows.sql);
  in.statement.common_tables.push_back(std::move(sql));
  in.statement.common_columns[lower(table.name)] = std::move(rows.columns);
}

}  // namespace

bool opens_query(const Reader& in, std::size_t index) {
  if (!in.token(index).is("(")) return false;
  for (++index; in.token(index).is("("); ++index) {
    const Token& next = in.token(in.after(index));
    if (!next.is_among(") ORDER LIMIT") && !next.is_among(set_operators)) return false;
  }
  return in.token(index).is_among("SELECT SEL WITH");
}

bool at_query(const Reader& in) {
  return in.peek().is_among("SELECT SEL WITH") || opens_query(in, in.index());
}

void rename_columns(std::vector<KnownColumn>& columns, const std::vector<std::string>& names) {
  if (names.empty()) return;
  columns.resize(names.size());
  for (std::size_t i = 0; i < names.size(); ++i) columns[i].name = names[i];
}

void read_common_tables(Reader& in) {
  if (!in.accept("WITH")) return;
  std::vector<CommonTableText> tables = in.list(pass_common_table);
  const std::size_t end = in.index();
  for (CommonTableText& table : tables) read_common_table(in, table, tables);
  in.seek(end);
}

Sql with_common_tables(Reader& in, const Sql& sql) {
  const std::vector<Sql> tables = std::exchange(in.statement.common_tables, {});
  return tables.empty() ? sql : fmt::format("WITH {}\n{}", join(tables, ",\n"), sql);
}

Sql read_limit(Reader& in) {
  if (in.accept("SAMPLE")) return read_sample(in);
  Sql count;
  Sql offset;
  while (in.peek().is_among("LIMIT OFFSET FETCH")) {
    const bool is_offset = in.take().is("OFFSET");
    in.accept_any({"FIRST", "NEXT"});
    if (!in.accept("ALL")) (is_offset ? offset : count) = read_arithmetic(in).sql;
    in.accept_any({"ROWS ONLY", "ROW ONLY", "ROWS", "ROW"});
  }
  if (!offset.empty()) in.note("OFFSET", "its rows are returned too", "Synapse has only TOP");
  return count.empty() ? "" : fmt::format("TOP ({}{}) ", count, offset.empty() ? "" : " + " + offset);
}

Rows read_query(Reader& in, Order order) {
  const Nesting nesting(in);
  read_common_tables(in);
  Rows rows = read_branch(in, order);
  while (in.peek().is_among(set_operators)) {
    const Token& word = in.take();
    const bool keeps_duplicates = in.accept("ALL");
    in.accept("DISTINCT");
    if (keeps_duplicates && !word.is("UNION"))
      in.note(word.key + " ALL", "drops duplicates", "Synapse has ALL only for UNION");
    rows.sql += fmt::format("\n{}{}\n", word.is("MINUS") ? "EXCEPT" : word.key,
                            keeps_duplicates && word.is("UNION") ? " ALL" : "");
    rows.sql += read_branch(in, std::nullopt).sql;
  }
  const Sql order_by =
      in.accept("ORDER BY") ? "\nORDER BY " + join(in.list(read_position_or_name), ", ") : "";
  const Sql top = read_limit(in);
  if (!top.empty()) rows.sql = fmt::format("SELECT {}*\nFROM (\n{}\n) AS limited", top, indented(rows.sql));
  if (!top.empty() || order == Order::kept) rows.sql += order_by;
  return rows;
}

Rows read_subquery(Reader& in) {
  in.expect("(");
  Rows rows = read_query(in);
  in.expect(")");
  rows.sql = "(\n" + indented(rows.sql) + "\n)";
  return rows;
}

}  // namespace poolsim::dialect
