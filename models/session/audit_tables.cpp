// The check of statements that read, write or define tables.
#include <algorithm>

#include <fmt/core.h>

#include "models/core/overloaded.hpp"
#include "models/core/text.hpp"
#include "models/query/binder.hpp"
#include "models/query/check_only.hpp"
#include "models/query/view_definition.hpp"
#include "models/schema/ddl.hpp"
#include "models/schema/rules.hpp"
#include "models/session/auditor.hpp"
#include "models/session/redesign.hpp"
#include "models/session/support.hpp"

namespace poolsim {

Surroundings Auditor::surroundings() {
  return {.schema = catalog.schema,
          .now = start_,
          .variables = &variables_,
          .identity_insert = true,
          .excuses_missing = [this](const sql::Name& name) { return is_excused(name); }};
}

bool Auditor::is_excused(const sql::Name& name) {
  if (!excuses_ || !program_.quotes(name.parts.back())) return false;
  notes.assume({owner_, join(name.parts, "."), "made by dynamic SQL", "no other statement creates it"});
  return true;
}

TableDesign& Auditor::table(const sql::Name& name) {
  const std::string key = surroundings().key_of(name.parts);
  facts_->tables.insert(key);
  Schema& schema = catalog.schema;
  if (const auto known = schema.table_index.find(key); known != schema.table_index.end())
    return schema.tables[known->second];
  if (schema.broken.contains(key) || is_excused(name)) throw InputError(std::vector<Diagnostic>());
  const std::string written = join(name.parts, ".");
  if (schema.views.contains(key))
    throw InputError(name.where, written + " is a view, not a table", "name a table");
  std::vector<std::string> known;
  for_each_near(schema.table_index, key, [&](TableId id) { known.push_back(schema.tables[id].name); });
  throw InputError(
      name.where, fmt::format("unknown table '{}'", written),
      suggest(written, known, "describe it under 'tables', or give its CREATE statement under 'sql'"));
}

// A table that is made again with the same columns stays the same table, so that queries give clues to it.
void Auditor::create(const sql::Name& name, TableDesign design) {
  Schema& schema = catalog.schema;
  const std::string key = surroundings().key_of(name.parts);
  schema.broken.erase(key);
  const auto known = schema.table_index.find(key);
  if (known != schema.table_index.end() &&
      schema.tables[known->second].column_names() == design.column_names())
    return;
  design.name = display_name(name.parts);
  schema.table_index[key] = schema.tables.size();
  schema.tables.push_back(std::move(design));
}

BoundQuery Auditor::read_query(const sql::Select& select) {
  BoundQuery query = (is_run() ? bind_select : check_select)(select, surroundings());
  note_uses(query);
  return query;
}

void Auditor::note_uses(const BoundQuery& query) {
  const std::vector<TableDesign>& tables = catalog.schema.tables;
  for (const TableId id : query.tables) {
    facts_->tables.insert(object_key(tables[id].name));
    if (is_run() && tables[id].external) intake_.files_at({tables[id].external->location});
  }
  const auto count = [&](const std::set<TableColumn>& columns, double EntryFacts::Uses::*use) {
    for (const TableColumn at : columns) {
      const TableDesign& design = tables[at.table];
      if (!is_temporary(design.name))
        facts_->columns[{object_key(design.name), design.columns[at.column].name}].*use += 1;
    }
  };
  count(query.uses.joined, &EntryFacts::Uses::joins);
  count(query.uses.filtered, &EntryFacts::Uses::filters);
  count(query.uses.grouped, &EntryFacts::Uses::group_bys);
  const auto is_first = [&](TableColumn at) { return at.table < first_tables_; };
  for (const auto& join : query.uses.clues.joins) {
    if (is_first(join.first) && is_first(join.second)) found.clues.joins.push_back(join);
  }
  for (const auto& [at, values] : query.uses.clues.constants) {
    if (is_first(at))
      found.clues.constants[at].insert(found.clues.constants[at].end(), values.begin(), values.end());
  }
}

void Auditor::read_write(const sql::Statement& statement) {
  const sql::Name* created = name_created_by(statement);
  const std::string key = created != nullptr ? surroundings().key_of(created->parts) : "";
  // If it is not made after all, those who name it have no fault of their own.
  const bool is_new = created != nullptr && !catalog.has(key);
  try {
    BoundWrite write = (is_run() ? bind_write : check_write)(statement, surroundings());
    if (const auto* external = std::get_if<sql::CreateExternalTable>(&statement.body)) {
      write.created->external = catalog.place_of(*external);
      intake_.remember_export({.design = *write.created});
    }
    for (const BoundQuery& query : write.queries) note_uses(query);
    facts_->tables.insert(created != nullptr ? key : object_key(catalog.schema.tables[write.target].name));
    if (created != nullptr) create(*created, *write.created);
  } catch (const ServiceError&) {
    if (is_new) catalog.schema.broken.insert(key);
  } catch (const InputError& error) {
    if (is_new && (script_->typed || error.diagnostics().empty())) catalog.schema.broken.insert(key);
    throw;
  }
}

void Auditor::read_copy(const sql::CopyInto& copy) {
  const bool creates = copy.auto_create_table && !catalog.has(surroundings().key_of(copy.table.parts));
  const NewRows rows = is_run() || creates ? intake_.files_at(copy.locations) : NewRows();
  if (creates) create(copy.table, Intake::design_for(display_name(copy.table.parts), rows));
  const TableDesign& target = table(copy.table);
  for (const sql::CopyColumn& column : copy.columns) resolve_column(target, column.name);
  if (!is_run()) return;
  intake_.list_parts(copy.locations, notes);
  if (!intake_.holds_export(copy.locations)) found.loads.push_back({nullptr, &copy, target});
}

// Columns are added and never dropped, so that statements before and after the change both bind.
void Auditor::read_alter(const sql::AlterTable& alter) {
  const TableDesign design = table(alter.table);
  const auto boundary = [&](const sql::Expression& value) {
    read_value(value, design.partitioning ? std::optional(design.columns[design.partitioning->column].type)
                                          : std::nullopt);
  };
  std::visit(
      Overloaded{[&](const sql::SplitRange& split) { boundary(*split.boundary); },
                 [&](const sql::MergeRange& merge) { boundary(*merge.boundary); },
                 [&](const sql::SwitchPartition& change) {
                   table(change.target);
                   for (const sql::ExpressionPtr& number : {change.partition, change.target_partition}) {
                     if (number) read_value(*number, DataType());
                   }
                 },
                 [&](const sql::AddToTable& add) {
                   for (const Skipped& clause : add.ignored) notes.skip(clause);
                   if (!add.keys.empty())
                     notes.assume({owner_, "ADD CONSTRAINT", "no effect", "the service does not enforce it"});
                   create(alter.table, redesigned(design, add).design);
                 },
                 [](const auto&) {}},
      alter.action);
}

// Their joins and filters are clues to the tables' values. Their faults are reported with other views'.
void Auditor::read_materialized_views() {
  for (const auto& entry : catalog.schema.views) {
    if (entry.second.materialized)
      Notes().attempt([&] { note_uses(define_materialized(entry.second, catalog.schema).query()); });
  }
}

void Auditor::read_table_statement(const sql::Statement& statement) {
  const auto is_materialized = [&](const sql::Name& name) {
    const auto view = catalog.schema.views.find(object_key(name.parts));
    return view != catalog.schema.views.end() && view->second.materialized;
  };
  const auto require_materialized = [&](const sql::Name& name) {
    if (is_materialized(name)) return;
    if (catalog.schema.broken.contains(object_key(name.parts)) || is_excused(name))
      throw InputError(std::vector<Diagnostic>());
    std::vector<std::string> known;
    for (const auto& entry : catalog.schema.views) {
      if (entry.second.materialized) known.push_back(entry.second.name);
    }
    const std::string written = join(name.parts, ".");
    throw InputError(name.where, fmt::format("'{}' is not a materialized view", written),
                     suggest(written, known, "give its CREATE MATERIALIZED VIEW under 'sql'"));
  };
  const auto skip = [&](const std::vector<Skipped>& clauses) {
    for (const Skipped& clause : clauses) notes.skip(clause);
  };
  std::visit(
      Overloaded{
          [&](const sql::Select& select) { read_query(select); },
          [&](const sql::CreateTable& made) {
            const std::string key = surroundings().key_of(made.name.parts);
            if (script_->typed && !catalog.has(key)) catalog.schema.broken.insert(key);
            if (made.options.partition && is_temporary(made.name.parts.back())) return;
            create(made.name, definition_of(statement, notes).schema.tables.front());
          },
          [&](const sql::CreateExternalTable& made) {
            if (made.select) return read_write(statement);
            create(made.name, catalog.design_of(made));
          },
          [&](const sql::CreateView& view) {
            read_query({view.query});
            catalog.define(view, script_->typed);
          },
          [&](const sql::CreateMaterializedView& create) {
            const View view = view_of(create, script_->typed);
            const std::string key = object_key(create.name.parts);
            if (script_->typed && !catalog.has(key)) catalog.schema.broken.insert(key);
            note_uses(define_materialized(view, catalog.schema).query());
            catalog.schema.broken.erase(key);
            catalog.schema.views[key] = view;
          },
          [&](const sql::AlterMaterializedView& alter) { require_materialized(alter.name); },
          [&](const sql::CreateProcedure& procedure) { catalog.define(procedure, script_); },
          [&](const sql::CreateFunction& function) { catalog.define(function); },
          [&](const sql::CreateFileFormat& format) { catalog.define(format); },
          [&](const sql::CreateDataSource& source) { catalog.define(source); },
          [&](const sql::Rename& rename) {
            TableDesign design = table(rename.name);
            if (!rename.column) return create({renamed(rename)}, std::move(design));
            if (design.find_column(rename.new_name.value)) return;
            design.columns.push_back(design.columns[resolve_column(design, *rename.column)]);
            design.columns.back().name = rename.new_name.value;
            create(rename.name, std::move(design));
          },
          [&](const sql::CopyInto& copy) { read_copy(copy); },
          [&](const sql::AlterTable& alter) { read_alter(alter); },
          [&](const sql::Truncate& truncate) { table(truncate.table); },
          [&](const sql::CreateIndex& index) {
            resolve_columns(table(index.table), index.columns);
            skip(index.ignored);
          },
          [&](const sql::AlterIndex& index) {
            table(index.table);
            if (index.partition) read_value(*index.partition, DataType());
            skip(index.ignored);
          },
          [&](const sql::CreateStatistics& statistics) {
            resolve_columns(table(statistics.table), statistics.columns);
            skip(statistics.ignored);
          },
          [&](const sql::UpdateStatistics& statistics) {
            table(statistics.table);
            skip(statistics.ignored);
          },
          [&](const sql::Dbcc& dbcc) {
            if (!dbcc.table || is_materialized(*dbcc.table)) return;
            if (dbcc.command == sql::DbccCommand::show_view_overhead) require_materialized(*dbcc.table);
            table(*dbcc.table);
          },
          [&](const auto&) {
            if (is_any_of<sql::CreateTableAs, sql::Insert, sql::Update, sql::Delete, sql::Merge>(statement))
              read_write(statement);
          }},
      statement.body);
}

}  // namespace poolsim
