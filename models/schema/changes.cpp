#include "models/schema/changes.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/schema/ddl.hpp"

namespace poolsim {
namespace {

auto column_named(sql::CreateTable& table, const sql::Identifier& name) {
  return std::ranges::find_if(table.columns, [&](const sql::ColumnDefinition& column) {
    return same_name(column.name.value, name.value);
  });
}

sql::ColumnDefinition& existing_column(sql::CreateTable& table, const sql::Identifier& name) {
  if (const auto column = column_named(table, name); column != table.columns.end()) return *column;
  throw InputError(name.where,
                   fmt::format("{} has no column '{}'", display_name(table.name.parts), name.value),
                   "check the spelling");
}

void add_to(sql::CreateTable& table, const sql::AddToTable& added) {
  for (const sql::ColumnDefinition& column : added.columns) {
    if (column_named(table, column.name) == table.columns.end()) table.columns.push_back(column);
  }
  for (const sql::KeyConstraint& key : added.keys) {
    if (key.primary)
      std::erase_if(table.keys, [](const sql::KeyConstraint& earlier) { return earlier.primary; });
    table.keys.push_back(key);
  }
  table.ignored.insert(table.ignored.end(), added.ignored.begin(), added.ignored.end());
}

void change_columns(sql::CreateTable& table, const sql::AlterTable& alter) {
  if (const auto* added = std::get_if<sql::AddToTable>(&alter.action)) {
    for (const sql::DefaultConstraint& given : added->defaults)
      existing_column(table, given.column).default_value = given.value;
  } else if (const auto* altered = std::get_if<sql::AlterColumn>(&alter.action)) {
    sql::ColumnDefinition& column = existing_column(table, altered->column.name);
    column.type = altered->column.type;
    column.nullable = altered->column.nullable;
  } else {
    for (const sql::Identifier& name : std::get<sql::DropFromTable>(alter.action).columns) {
      if (const auto column = column_named(table, name); column != table.columns.end())
        table.columns.erase(column);
    }
  }
}

}  // namespace

bool changes_columns(const sql::AlterTable& alter) {
  const auto* drop = std::get_if<sql::DropFromTable>(&alter.action);
  return std::holds_alternative<sql::AddToTable>(alter.action) ||
         std::holds_alternative<sql::AlterColumn>(alter.action) ||
         (drop != nullptr && !drop->columns.empty());
}

sql::CreateTable with_changes(sql::CreateTable table, const std::vector<const sql::AlterTable*>& changes,
                              Faults& faults) {
  for (const sql::AlterTable* alter : changes) {
    if (const auto* added = std::get_if<sql::AddToTable>(&alter->action)) add_to(table, *added);
  }
  for (const sql::AlterTable* alter : changes)
    faults.attempt("ALTER TABLE", [&] { change_columns(table, *alter); });
  return table;
}

}  // namespace poolsim
