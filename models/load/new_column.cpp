#include "models/load/new_column.hpp"

#include <fmt/core.h>

#include "models/core/text.hpp"

namespace poolsim {
namespace {

std::string bare_name(const std::string& name) {
  return name.starts_with('[') || name.starts_with('"') ? join(split_name(name), ".") : name;
}

}  // namespace

std::size_t find_named_column(const TableDesign& design, const Word& name) {
  if (const auto column = design.find_column(bare_name(name.value))) return *column;
  throw InputError(name.where, fmt::format("{} has no column '{}'", design.name, name.value),
                   suggest(name.value, design.column_names()));
}

void rise_with(std::vector<NewColumn>& columns, std::size_t follower, std::size_t followed) {
  const std::size_t old_leader = columns[follower].contents.leader,
                    leader = columns[followed].contents.leader;
  for (NewColumn& column : columns) {
    if (column.contents.leader == old_leader) column.contents.leader = leader;
  }
}

std::optional<std::size_t> LoadContext::filled_by(std::size_t file_column) const {
  if (const auto named = design.find_column(bare_name(rows.columns[file_column].name.value))) return named;
  if (file_column >= (filled.empty() ? design.columns.size() : filled.size())) return std::nullopt;
  const std::size_t placed = filled.empty() ? file_column : filled[file_column];
  for (const ColumnDescription& other : rows.columns) {
    if (same_name(bare_name(other.name.value), design.columns[placed].name)) return std::nullopt;
  }
  return placed;
}

std::size_t LoadContext::column_named(const Word& name) const {
  for (std::size_t f = 0; f < rows.columns.size(); ++f) {
    if (!same_name(rows.columns[f].name.value, name.value)) continue;
    if (const auto column = filled_by(f)) return *column;
  }
  return find_named_column(design, name);
}

std::size_t LoadContext::table_named(const Word& name) const {
  const auto found = schema.table_index.find(object_key(name.value));
  if (found != schema.table_index.end()) return found->second;
  std::vector<std::string> names;
  for (const auto& [key, table] : schema.table_index) names.push_back(schema.tables[table].name);
  throw InputError(name.where, fmt::format("unknown table '{}'", name.value), suggest(name.value, names));
}

ValuesPtr LoadContext::referenced_by(const ColumnDescription& said) const {
  if (!said.references) return nullptr;
  std::vector<std::string> parts = split_name(said.references->value);
  const Position& where = said.references->where;
  if (parts.size() < 2) {
    throw InputError(where, fmt::format("'{}' names no table and column", said.references->value),
                     "write references: Table.Column");
  }
  const Word column{parts.back(), where};
  parts.pop_back();
  const Word table{join(parts, "."), where};
  const auto values_in = [&](const TableDesign& holder, const TableContents& contents) -> ValuesPtr {
    const ValuesPtr& values = contents.columns[find_named_column(holder, column)].values;
    return contents.rows > 0 && values->distinct() > 0 ? values : nullptr;
  };
  const Origin* origin = origins.named(table.value);
  if (origin == nullptr || schema.table_index.contains(object_key(parts))) {
    const std::size_t id = table_named(table);
    find_named_column(schema.tables[id], column);
    if (ValuesPtr values = id < tables.size() ? values_in(tables[id].design, tables[id].contents) : nullptr)
      return values;
  }
  // It may be empty or dropped only while it is being replaced.
  return origin != nullptr ? values_in(origin->design, origin->contents) : nullptr;
}

void LoadContext::assume(const std::string& field, const std::string& value,
                         const std::string& reason) const {
  notes.assume({new_rows_of(design), field, value, reason});
}

}  // namespace poolsim
