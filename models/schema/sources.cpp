#include "models/schema/sources.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/schema/ddl.hpp"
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

Skipped replaced(const Position& earlier, const std::string& kind, const sql::Name& later) {
  return {earlier, kind,
          fmt::format("{} is defined again at {}, and the last definition counts", display_name(later.parts),
                      to_string(later.where))};
}

void add_table(Sources& sources, const sql::CreateTable& ddl, bool typed, Notes& notes) {
  TableSources& table = table_for(sources, object_key(ddl.name.parts));
  if (table.ddl != nullptr) notes.skip(replaced(table.ddl->name.where, "CREATE TABLE", ddl.name));
  table.ddl = &ddl;
  table.ddl_is_typed = typed;
}

template <class Create>
void add_view(Sources& sources, const Create& ddl, bool typed, Notes& notes) {
  View& view = sources.views[object_key(ddl.name.parts)];
  if (view.query) notes.skip(replaced(view.where, "CREATE VIEW", ddl.name));
  view = view_of(ddl, typed);
}

void add_unreadable(Sources& sources, const sql::Invalid& invalid, bool typed) {
  if (!invalid.defines) return;
  const std::string key = object_key(invalid.defines->parts);
  if (typed) sources.broken.insert(key);
  sources.unreadable[key] = invalid.fault;
}

// An index's name is its identity within a table: a later one of that name replaces it.
void add_index(Sources& sources, const sql::CreateIndex& index, Faults& faults, Notes& notes) {
  const std::string key = object_key(index.table.parts);
  const auto found = sources.table_index.find(key);
  if (found == sources.table_index.end()) {
    if (sources.broken.contains(key)) return;
    const std::string name = display_name(index.table.parts);
    faults.report("CREATE INDEX", {index.table.where, fmt::format("there is no table '{}' to index", name),
                                   suggest(name, sources.table_names(), "define the table")});
    return;
  }
  auto& indexes = sources.tables[found->second].indexes;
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

std::vector<std::string> Sources::table_names() const {
  std::vector<std::string> names;
  names.reserve(tables.size());
  for (const TableSources& table : tables) names.push_back(table.name());
  return names;
}

Sources gather_sources(const std::vector<Definition>& statements,
                       const std::vector<TableDescription>& described, Faults& faults, Notes& notes) {
  Sources sources;
  for (const TableDescription& description : described) add_description(sources, description, notes);
  for (const Definition& definition : statements) {
    const auto* body = &definition.statement->body;
    if (const auto* table = std::get_if<sql::CreateTable>(body))
      add_table(sources, *table, definition.typed, notes);
    if (const auto* view = std::get_if<sql::CreateView>(body))
      add_view(sources, *view, definition.typed, notes);
    if (const auto* view = std::get_if<sql::CreateMaterializedView>(body))
      add_view(sources, *view, definition.typed, notes);
    if (const auto* invalid = std::get_if<sql::Invalid>(body))
      add_unreadable(sources, *invalid, definition.typed);
  }
  for (const Definition& definition : statements) {
    if (const auto* index = std::get_if<sql::CreateIndex>(&definition.statement->body))
      add_index(sources, *index, faults, notes);
  }
  return sources;
}

}  // namespace poolsim
