#include "models/session/start.hpp"

#include <fmt/core.h>

#include "models/catalog/resolve.hpp"
#include "models/core/text.hpp"
#include "models/load/recent_keys.hpp"
#include "models/session/declarations.hpp"
#include "models/session/materialized_views.hpp"
#include "models/session/measured_tables.hpp"
#include "models/session/projected_tables.hpp"
#include "models/storage/measured_groups.hpp"

namespace poolsim {
namespace {

// A reference to a table whose definition drew an error is not a second fault.
void drop_references_to_broken(Definitions& defined) {
  for (TableDescription& table : defined.descriptions) {
    for (ColumnDescription& column : table.columns) {
      std::vector<std::string> parts = split_name(column.references ? column.references->value : "");
      parts.pop_back();
      if (!parts.empty() && defined.schema.broken.contains(object_key(parts))) column.references.reset();
    }
  }
}

// They hold nothing until a query fetches their files.
void add_external_tables(const Declarations& declared, Definitions& defined) {
  for (const sql::CreateExternalTable* table : declared.external_tables) {
    if (!defined.schema.table_index.emplace(object_key(table->name.parts), defined.schema.tables.size())
             .second)
      continue;
    defined.schema.tables.push_back(declared.catalog.design_of(*table));
    defined.descriptions.push_back(described_as_empty(defined.schema.tables.back()));
  }
}

StoredTable starting_table(TableDesign design, TableContents contents, const TableDescription& described,
                           const MeasuredTables::Placed& measured, const PoolSettings& settings,
                           std::uint64_t placement_seed, Notes& notes) {
  if (!described.history || measured.rowgroups != nullptr) {
    if (described.history) notes.assume({design.name, "history", "not used", "its rowgroups were measured"});
    StoredTable table = store(std::move(design), std::move(contents), placement_seed, measured.lie_in);
    if (measured.rowgroups != nullptr) regroup_as_measured(table, *measured.rowgroups, settings.start);
    return table;
  }
  const LoadHistory& history = described.history->value;
  return store_with_history(std::move(design), std::move(contents), history,
                            grant_for(history.resource_class, settings.level).per_distribution,
                            settings.start, placement_seed, notes, measured.lie_in);
}

// The scenario's own indexes have no names, and take the place of those of CREATE INDEX.
void name_indexes_and_statistics(const Declarations& declared, Warehouse& warehouse) {
  const auto& tables = warehouse.catalog.schema.table_index;
  for (const Definition& definition : declared.of_schema) {
    const auto* index = std::get_if<sql::CreateIndex>(&definition.statement->body);
    const auto table = index != nullptr ? tables.find(object_key(index->table.parts)) : tables.end();
    if (table == tables.end()) continue;
    const TableDesign& design = warehouse.tables[table->second].design;
    IndexNames& names = warehouse.states[table->second].indexes;
    if (index->clustered) names.clustered = index->name.value;
    for (std::size_t i = 0; i < names.secondary.size() && !index->clustered; ++i) {
      if (!names.secondary[i].empty() ||
          design.secondary_indexes[i].front() != design.find_column(index->columns.front().value))
        continue;
      names.secondary[i] = index->name.value;
      break;
    }
  }
  for (const sql::CreateStatistics* statistics : declared.statistics) {
    const auto table = tables.find(object_key(statistics->table.parts));
    if (table == tables.end()) continue;
    const StoredTable& stored = warehouse.tables[table->second];
    Statistics& known = warehouse.states[table->second].statistics;
    const auto column = stored.design.find_column(statistics->columns.front().value);
    if (column && !known.objects().empty()) known.create(statistics->name.value, {*column}, stored.contents);
  }
}

// Ours, and together about 3 GB: a table takes some 35 kB, and a partition 1.3 kB.
constexpr std::size_t most_tables = 50'000, most_partitions_in_all = 1'000'000;

void check_size(const std::vector<TableDesign>& tables, Notes& notes) {
  const auto limit = [&](std::size_t count, std::size_t most, std::string_view what) {
    if (count <= most) return;
    notes.error(
        {}, fmt::format("the scenario has more than {} {}", format_count(static_cast<double>(most)), what),
        "leave out the tables that the workloads do not use");
    notes.throw_errors();
  };
  limit(tables.size(), most_tables, "tables");
  std::size_t partitions = 0;
  for (const TableDesign& table : tables) partitions += table.partition_count();
  limit(partitions, most_partitions_in_all, "partitions in all");
}

}  // namespace

Start prepare_start(Program& program, const std::vector<TableDescription>& described,
                    const std::vector<FileSet>& files, const PoolSettings& settings,
                    std::uint64_t placement_seed, Notes& notes, const std::optional<Projection>& projection) {
  Declarations declared = gather_declarations(program, described, notes);
  Definitions defined = define(declared.of_schema, described, notes);
  check_size(defined.schema.tables, notes);
  drop_references_to_broken(defined);
  add_external_tables(declared, defined);
  Catalog catalog = declared.catalog;
  defined.schema.procedures = catalog.schema.procedures;
  catalog.schema = defined.schema;

  Start start{.audit =
                  audit(program, catalog, files, projection ? projection->described : settings.start, notes)};
  start.audit.refused += declared.refused;
  for (const FileSet& set : files) imply_rising_keys(set.rows, defined, notes);
  for (const LoadToCheck& load : start.audit.loads) {
    if (load.load != nullptr) imply_rising_keys(load.load->rows, defined, notes);
  }
  const QueryClues& clues = start.audit.clues;
  const References references = find_references({defined.schema.tables, defined.descriptions}, clues, notes);
  if (projection) {
    project_tables(defined, references, clues, *projection, notes);
    list_literal_dates(program, files, notes);
  }
  std::vector<TableContents> contents =
      resolve_contents(defined.schema.tables, defined.descriptions, references, clues, settings.start, notes);
  check_size(defined.schema.tables, notes);  // now with the partitions that follow the dates
  notes.throw_errors();

  Warehouse& warehouse = start.warehouse;
  warehouse.placement_seed = placement_seed;
  warehouse.catalog = std::move(catalog);
  warehouse.catalog.schema.tables.clear();
  std::vector<std::string> keys(contents.size());
  for (const auto& [key, id] : defined.schema.table_index) keys[id] = key;
  const MeasuredTables measured(described, declared.of_schema, projection.has_value(), notes);
  for (TableId id = 0; id < contents.size(); ++id) {
    const TableDescription& description = defined.descriptions[id];
    const auto placed = measured.apply(keys[id], defined.schema.tables[id], contents[id], placement_seed);
    warehouse.add(keys[id], starting_table(defined.schema.tables[id], std::move(contents[id]), description,
                                           placed, settings, placement_seed, notes));
    warehouse.finish_replica(id);
    // An empty table has had nothing to make statistics from.
    const TableContents& held = warehouse.tables[id].contents;
    if (description.has_statistics ? description.has_statistics->value : held.rows > 0)
      warehouse.states[id].statistics = Statistics::fresh(held);
  }
  name_indexes_and_statistics(declared, warehouse);

  warehouse.intake =
      Intake(defined, warehouse.tables, files, settings.start, projection ? projection->years : 0);
  for (const LoadToCheck& load : start.audit.loads) {
    warehouse.intake.check(
        load.load != nullptr ? load.load->rows : warehouse.intake.files_at(load.copy->locations), load.target,
        start.audit.schema, notes);
  }
  fill_views(warehouse, settings, notes);
  notes.throw_errors();
  return start;
}

}  // namespace poolsim
