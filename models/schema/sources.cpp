#include "models/schema/sources.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "models/core/overloaded.hpp"
#include "models/core/text.hpp"
#include "models/schema/ddl.hpp"
#include "models/schema/other_names.hpp"
#include "models/schema/overlay.hpp"

namespace poolsim {
namespace {

TableSources& table_for(Sources& sources, const std::string& key) {
  const auto entry = sources.table_index.emplace(key, sources.tables.size());
  if (entry.second) sources.tables.push_back({.key = key});
  return sources.tables[entry.first->second];
}

// Two spellings of one name are a slip within a file, and an override across files.
void add_description(Sources& sources, const TableDescription& written, Notes& notes) {
  TableSources& table = table_for(sources, object_key(written.name.value));
  TableDescription description = without_brackets(written);
  if (!table.described) {
    table.described = std::move(description);
  } else if (file_of(table.described->name.where) != file_of(description.name.where)) {
    overlay(*table.described, description);
  } else {
    notes.error(
        description.name.where,
        fmt::format("'{}' is the same table as '{}'", written.name.value, table.described->name.value),
        "describe it once");
  }
}

// Only layout, case and brackets aside: setup scripts often repeat one another.
bool repeats(const sql::Statement& earlier, const sql::Statement& later) {
  const auto bare = [](const sql::Statement& statement) {
    std::string text = lower(statement.text);
    std::erase_if(text, [](unsigned char c) { return c <= ' ' || c == '[' || c == ']' || c == '"'; });
    return text;
  };
  return !later.text.ends_with("...") && bare(earlier) == bare(later);  // unless it is cut short
}

Skipped replaced(const Position& earlier, const std::string& kind, const sql::Name& later) {
  return {earlier, kind,
          fmt::format("{} is defined again at {}, and the last definition counts", display_name(later.parts),
                      to_string(later.where))};
}

void note_redefinition(const sql::Statement& earlier, const Position& named_at, const sql::Statement& later,
                       const sql::Name& name, Notes& notes) {
  if (!repeats(earlier, later)) return notes.skip(replaced(named_at, sql::kind_of(later), name));
  notes.assume({display_name(name.parts), "definition", "that at " + to_string(later.where),
                "it is defined again just as at " + to_string(earlier.where)});
}

void add_table(Sources& sources, const sql::CreateTable& ddl, const Definition& definition, Notes& notes) {
  TableSources& table = table_for(sources, sources.key_of(object_key(ddl.name.parts)));
  if (table.ddl != nullptr)
    note_redefinition(*table.statement, table.ddl->name.where, *definition.statement, ddl.name, notes);
  table.ddl = &ddl;
  table.statement = definition.statement;
  table.ddl_is_typed = definition.typed;
}

using ViewStatements = std::map<std::string, const sql::Statement*>;

// ALTER VIEW is meant to replace a view, whichever file is read first.
template <class Create>
void add_view(Sources& sources, const Create& ddl, const Definition& definition, ViewStatements& earlier,
              Notes& notes) {
  const auto alters = [](const sql::Statement& statement) { return sql::kind_of(statement) == "ALTER VIEW"; };
  const std::string key = object_key(ddl.name.parts);
  View& view = sources.views[key];
  if (view.query && alters(*earlier[key]) && !alters(*definition.statement)) return;
  if (view.query && alters(*earlier[key]) == alters(*definition.statement))
    note_redefinition(*earlier[key], view.where, *definition.statement, ddl.name, notes);
  view = view_of(ddl, definition.typed);
  earlier[key] = definition.statement;
}

void add_function(Sources& sources, const sql::CreateFunction& ddl, Notes& notes) {
  auto& function = sources.functions[object_key(ddl.name.parts)];
  if (function) {
    notes.assume({display_name(ddl.name.parts), "definition", "that at " + to_string(ddl.name.where),
                  "it is also defined at " + to_string(function->name.where)});
  }
  function = std::make_shared<const sql::CreateFunction>(ddl);
}

void add_unreadable(Sources& sources, const sql::Invalid& invalid, bool typed) {
  if (!invalid.defines) return;
  const std::string key = object_key(invalid.defines->parts);
  if (typed) sources.broken.insert(key);
  sources.unreadable[key] = invalid.fault;
}

// Null, with the fault reported, if there is none.
TableSources* table_named(Sources& sources, const sql::Name& table, const std::string& kind,
                          std::string_view purpose, Faults& faults) {
  const std::string key = sources.key_of(object_key(table.parts));
  if (const auto found = sources.table_index.find(key); found != sources.table_index.end())
    return &sources.tables[found->second];
  if (sources.broken.contains(key)) return nullptr;
  const std::string name = display_name(table.parts);
  faults.report(kind, {table.where, fmt::format("there is no table '{}' to {}", name, purpose),
                       suggest(name, sources.table_names_near(key), "define the table")});
  return nullptr;
}

// An index's name is its identity within a table: a later one of that name replaces it.
void add_index(Sources& sources, const sql::CreateIndex& index, Faults& faults, Notes& notes) {
  TableSources* table = table_named(sources, index.table, "CREATE INDEX", "index", faults);
  if (table == nullptr) return;
  auto& indexes = table->indexes;
  const auto earlier = std::ranges::find_if(
      indexes, [&](const sql::CreateIndex* other) { return same_name(other->name.value, index.name.value); });
  if (earlier != indexes.end()) {
    notes.skip(replaced((*earlier)->name.where, "CREATE INDEX", {{index.name.value}, index.name.where}));
    indexes.erase(earlier);
  }
  indexes.push_back(&index);
}

}  // namespace

std::string TableSources::name() const {
  return described ? described->name.value : display_name(ddl->name.parts);
}

const std::string& Sources::key_of(const std::string& key) const {
  const auto other = other_names.find(key);
  return other == other_names.end() ? key : other->second;
}

std::vector<std::string> Sources::table_names_near(const std::string& key) const {
  std::vector<std::string> names;
  for_each_near(table_index, key, [&](std::size_t table) { names.push_back(tables[table].name()); });
  return names;
}

Sources gather_sources(const std::vector<Definition>& statements,
                       const std::vector<TableDescription>& described, Faults& faults, Notes& notes) {
  Sources sources;
  for (const TableDescription& description : described) add_description(sources, description, notes);
  sources.other_names = other_names_in(statements, sources.table_index, notes);
  ViewStatements views;
  for (const Definition& definition : statements) {
    std::visit(
        Overloaded{[&](const sql::CreateTable& table) { add_table(sources, table, definition, notes); },
                   [&](const sql::CreateView& view) { add_view(sources, view, definition, views, notes); },
                   [&](const sql::CreateMaterializedView& view) {
                     add_view(sources, view, definition, views, notes);
                   },
                   [&](const sql::CreateFunction& function) { add_function(sources, function, notes); },
                   [&](const sql::Invalid& invalid) { add_unreadable(sources, invalid, definition.typed); },
                   [](const auto&) {}},
        definition.statement->body);
  }
  for (const Definition& definition : statements) {
    if (const auto* index = std::get_if<sql::CreateIndex>(&definition.statement->body))
      add_index(sources, *index, faults, notes);
    const auto* alter = std::get_if<sql::AlterTable>(&definition.statement->body);
    if (TableSources* table =
            alter != nullptr ? table_named(sources, alter->table, "ALTER TABLE", "alter", faults) : nullptr)
      table->changes.push_back(alter);
  }
  return sources;
}

}  // namespace poolsim
