#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/dialect/grammar.hpp"

namespace poolsim::dialect {
namespace {

Sql read_joins(Reader& in, Block& block);

Sql read_derived(Reader& in, Block& block) {
  // It cannot see the tables beside it.
  in.statement.block = block.outer;
  Rows rows = read_subquery(in);
  in.statement.block = &block;
  std::string alias = read_alias(in);
  if (alias.empty()) alias = fmt::format("derived_{}", block.sources.size() + 1);
  Sql sql = rows.sql + " AS " + quoted_name(alias);
  if (in.at("(")) {
    const std::vector<std::string> names = read_names(in);
    rename_columns(rows.columns, names);
    sql += " (" + name_list(names) + ")";
  }
  block.sources.push_back({alias, std::move(rows.columns)});
  return sql;
}

bool at_join(const Reader& in) {
  return in.peek().is_among("JOIN INNER LEFT RIGHT FULL CROSS NATURAL");
}

// The columns of USING or NATURAL, between the last source and those from `first` on.
Sql shared_condition(Block& block, std::size_t first, std::size_t right,
                     const std::vector<std::string>& names, bool keeps_right) {
  std::vector<Sql> equalities;
  for (const std::string& name : names) {
    std::string left = block.sources[right - 1].name;
    for (std::size_t i = right; i-- > first;) {
      if (find_column(block.sources[i].columns, name) != nullptr) left = block.sources[i].name;
    }
    left = block.shared.emplace(lower(name), left).first->second;
    equalities.push_back(fmt::format("{0}.{2} = {1}.{2}", quoted_name(left),
                                     quoted_name(block.sources[right].name), quoted_name(name)));
    if (keeps_right) block.shared[lower(name)] = block.sources[right].name;
  }
  return join(equalities, " AND ");
}

std::vector<std::string> natural_columns(const Reader& in, const Block& block, std::size_t first,
                                         std::size_t right) {
  std::vector<std::string> names;
  for (const KnownColumn& column : block.sources[right].columns) {
    bool is_shared = false;
    for (std::size_t i = first; i < right; ++i)
      is_shared |= find_column(block.sources[i].columns, column.name) != nullptr;
    if (is_shared) names.push_back(column.name);
  }
  if (names.empty())
    in.refuse("these tables are not known to share a column", "write the join's condition with ON");
  return names;
}

Sql read_join(Reader& in, Block& block, std::size_t first) {
  const Nesting nesting(in);
  const bool is_natural = in.accept("NATURAL");
  const std::string side = in.at("JOIN") ? "INNER" : in.take().key;
  in.accept("OUTER");
  in.expect("JOIN");
  const std::size_t right = block.sources.size();
  Sql sql = fmt::format("\n{} JOIN {}", side, read_source(in, block));
  if (side == "CROSS") return sql;
  if (is_natural)
    return sql + " ON " +
           shared_condition(block, first, right, natural_columns(in, block, first, right), side == "RIGHT");
  while (at_join(in)) sql += read_join(in, block, right);
  const Sql place = in.here();
  if (in.accept("USING"))
    return sql + " ON " + place + shared_condition(block, first, right, read_names(in), side == "RIGHT");
  in.expect("ON");
  return sql + " ON " + read_condition(in);
}

Sql read_joins(Reader& in, Block& block) {
  const Nesting nesting(in);
  const std::size_t first = block.sources.size();
  Sql sql = read_source(in, block);
  while (at_join(in)) sql += read_join(in, block, first);
  return sql;
}

}  // namespace

bool Source::answers_to(std::string_view its_schema, std::string_view its_name) const {
  return same_name(name, its_name) && (its_schema.empty() || schema.empty() || same_name(schema, its_schema));
}

Sql qualifier_of(const Source& source, bool with_schema) {
  return (with_schema && !source.schema.empty() ? quoted_name(source.schema) + "." : "") +
         quoted_name(source.name) + ".";
}

Sql with_implied(const Block& block, const Sql& from) {
  if (block.implied.empty()) return from;
  return (from.empty() ? "\nFROM " : from + ", ") + join(block.implied, ", ");
}

Sql add_table(Block& block, const ObjectName& table, const std::string& alias) {
  block.sources.push_back({alias.empty() ? table.name : alias,
                           table.known ? table.known->columns : std::vector<KnownColumn>(),
                           alias.empty() ? table.schema : ""});
  return alias.empty() && !table.temporary ? table.sql
                                           : table.sql + " AS " + quoted_name(block.sources.back().name);
}

Sql read_source(Reader& in, Block& block) {
  if (opens_query(in, in.index())) return read_derived(in, block);
  if (in.accept("(")) {
    const std::size_t first = block.sources.size();
    const Sql joins = read_joins(in, block);
    in.expect(")");
    return block.sources.size() > first + 1 ? "(" + joins + ")" : joins;
  }
  if (in.peek(1).is("(") && !in.peek(2).is_among("SELECT SEL"))
    in.refuse("table functions and table operators are not translated", "read a table or a view");
  if (!at_name(in)) in.refuse_instead_of("a table");
  const auto common = in.statement.common_columns.find(lower(in.peek().value()));
  ObjectName table;
  if (common == in.statement.common_columns.end() || in.peek(1).is(".")) {
    table = read_object(in);
  } else {
    table = {.sql = in.here() + quoted_name(in.peek().value()),
             .known = KnownObject{.columns = common->second}};
    table.name = read_name(in);
  }
  return add_table(block, table, read_alias(in));
}

Sql read_sources(Reader& in, Block& block) {
  return join(in.list([&](Reader& from) { return read_joins(from, block); }), ", ");
}

}  // namespace poolsim::dialect
