// What a name in an expression stands for. Both dialects let an alias of the select list stand anywhere.
#include <utility>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/dialect/grammar.hpp"

namespace poolsim::dialect {
namespace {

struct ColumnName {
  std::string schema, table, name;
};

const KnownColumn* column_in(const Block& block, const ColumnName& wanted) {
  for (const Source& source : block.sources) {
    if (!wanted.table.empty() && !source.answers_to(wanted.schema, wanted.table)) continue;
    if (const KnownColumn* column = find_column(source.columns, wanted.name)) return column;
  }
  return nullptr;
}

const KnownColumn* column_in_scope(const Block* block, const ColumnName& wanted) {
  for (; block != nullptr; block = block->outer) {
    if (const KnownColumn* column = column_in(*block, wanted)) return column;
  }
  return nullptr;
}

const Source* source_in_scope(const Block* block, const ColumnName& column) {
  for (; block != nullptr; block = block->outer) {
    for (const Source& source : block->sources) {
      if (source.answers_to(column.schema, column.table)) return &source;
    }
  }
  return nullptr;
}

// In both dialects, a column of a table that FROM does not name joins that table. The schema stays, since
// stage.t and core.t often meet in one statement.
Sql qualifier_for(Reader& in, const ColumnName& column) {
  Block* block = in.statement.block;
  if (const Source* source = source_in_scope(block, column))
    return qualifier_of(*source, !column.schema.empty());
  const ObjectName table = object_named(in, {.schema = column.schema, .name = column.table}, in.here());
  if (block == nullptr || !table.known)
    return qualifier_of({.name = column.table, .schema = column.schema}, true);
  if (const Source* source = source_in_scope(block, {table.schema, column.table}))
    return qualifier_of(*source, true);
  in.note(readable(table.sql), "added to FROM",
          "a column names it, which joins it in " + std::string(title_of(in.dialect)));
  block->implied.push_back(add_table(*block, table, ""));
  return qualifier_of(block->sources.back(), true);
}

// ROWID and its like. They stand on a real column, so that they differ from row to row.
std::optional<Term> pseudo_column(Reader& in, const ColumnName& column, const Sql& qualifier) {
  const std::string word = upper(column.name);
  const Block* block = in.statement.block;
  if (!is_among(word, in.is_teradata() ? "ROWID PARTITION" : "ROWID DATASLICEID CREATEXID DELETEXID") ||
      block == nullptr || block->sources.empty())
    return std::nullopt;
  const Source* source = column.table.empty() ? &block->sources.front() : source_in_scope(block, column);
  if (source == nullptr || source->columns.empty()) return std::nullopt;
  ++in.statement.columns_read;
  return untranslated_number(in, word,
                             (qualifier.empty() ? qualifier_of(*source, true) : qualifier) +
                                 quoted_name(source->columns.front().name));
}

// A column hides an alias of its name. Where the table is unknown, SUM(x) AS x shows that it has such a
// column.
const Item* aliased(const Block& block, const std::string& name) {
  if (column_in(block, {.name = name}) != nullptr || block.names_read.contains(lower(name))) return nullptr;
  const auto item = std::ranges::find_if(
      block.items, [&](const Item& one) { return one.has_alias && same_name(one.name, name); });
  return item == block.items.end() ? nullptr : &*item;
}

std::optional<Term> variable_named(const Reader& in, const std::string& name) {
  if (!in.routine) return std::nullopt;
  const auto found = in.routine->variables.find(lower(name));
  if (found == in.routine->variables.end()) return std::nullopt;
  return Term{found->second.name, found->second.kind};
}

}  // namespace

Term hoisted(Block& block, Term value) {
  const std::string text = lower(readable(value.sql));
  const auto is_same = [&](const Item& item) { return lower(readable(item.value.sql)) == text; };
  for (const std::vector<Item>* items : {&block.items, &block.hidden}) {
    const auto item = std::ranges::find_if(*items, is_same);
    if (item != items->end()) return {quoted_name(item->name), value.kind};
  }
  const Kind kind = value.kind;
  block.hidden.push_back({std::move(value), fmt::format("qualify_{}", block.hidden.size() + 1)});
  return {block.hidden.back().name, kind};
}

Term read_variable(Reader& in) {
  const Token& token = in.take();
  if (token.text == "?") return {fmt::format("@p{}", ++in.statement.question_marks)};
  if (auto known = variable_named(in, token.text.starts_with('$') ? std::string(token.text) : token.value()))
    return *known;
  return {(token.text.starts_with('$') ? "@p" : "@") + token.value()};
}

Sql read_target(Reader& in) {
  const Sql place = in.here();
  if (in.peek().kind == Token::Is::variable) return place + read_variable(in).sql;
  const auto variable = variable_named(in, in.peek().value());
  if (!variable) in.refuse_instead_of("a variable that is declared");
  in.take();
  return place + variable->sql;
}

Term read_column(Reader& in) {
  ColumnName written{.name = read_name(in)};
  while (in.accept(".")) written = {written.table, written.name, in.at(".") ? "" : read_name(in)};
  const std::string& name = written.name;
  Sql qualifier = written.table.empty() ? "" : qualifier_for(in, written);
  Block* block = in.statement.block;
  const KnownColumn* column = column_in_scope(block, written);
  if (qualifier.empty() && (column == nullptr || !in.is_teradata())) {
    if (auto variable = variable_named(in, name)) return *variable;
  }
  Term term{.kind = column != nullptr ? column->kind : Kind::unknown, .name = name};
  if (term.kind == Kind::interval) term.kind = Kind::unknown;
  const Item* item = qualifier.empty() && block != nullptr ? aliased(*block, name) : nullptr;
  if (auto pseudo =
          column == nullptr && item == nullptr ? pseudo_column(in, written, qualifier) : std::nullopt)
    return block->hoists ? hoisted(*block, *pseudo) : *pseudo;
  if (item == nullptr || !item->is_constant) ++in.statement.columns_read;
  if (item != nullptr) {
    term = item->value;
    term.sql = term.operand();
    term.shape = Term::Shape::atom;
    term.name = name;
  } else {
    if (qualifier.empty() && block != nullptr) {
      block->names_read.insert(lower(name));
      if (block->shared.contains(lower(name))) qualifier = quoted_name(block->shared.at(lower(name))) + ".";
    }
    term.sql = qualifier + quoted_name(name);
  }
  if (block == nullptr || !block->hoists) return term;
  return hoisted(*block, item != nullptr ? item->value : term);
}

}  // namespace poolsim::dialect
