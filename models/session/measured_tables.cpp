#include "models/session/measured_tables.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "models/catalog/landing.hpp"
#include "models/catalog/partition_shares.hpp"
#include "models/core/text.hpp"
#include "models/storage/placement.hpp"

namespace poolsim {
namespace {

ColumnList measured_columns(const std::vector<Word>& names, const TableDesign& design, Notes& notes) {
  ColumnList columns;
  for (const Word& name : names) {
    if (const auto column = design.find_column(join(split_name(name.value), "."))) {
      columns.push_back(*column);
    } else {
      notes.error(name.where, fmt::format("{} has no column '{}'", design.name, name.value),
                  suggest(name.value, design.column_names()));
    }
  }
  return columns;
}

// The key's columns carry the correction, wherever their values go.
void tie_to_key(const PerDistribution& rows, const TableDesign& then, TableContents& contents,
                std::uint64_t placement_seed) {
  const Key function = hash_function(placement_seed, hash_types_of(then));
  const PerDistribution modelled =
      place_hashed(hash_key_of(then, contents), static_cast<double>(contents.rows), function);
  Landing landing = fit_landing(modelled, rows, function);
  landing.types = hash_types_of(then);
  const auto shared = std::make_shared<const Landing>(std::move(landing));
  for (const std::size_t c : then.hash_columns)
    contents.columns[c].values = with_landing(contents.columns[c].values, shared);
}

bool partitioned_alike(const TableDesign& a, const TableDesign& b) {
  return a.partition_count() == b.partition_count() &&
         (!a.partitioning || !b.partitioning || a.partitioning->column == b.partitioning->column);
}

}  // namespace

MeasuredTables::MeasuredTables(const std::vector<TableDescription>& described,
                               const std::vector<Definition>& statements, bool is_projected, Notes& notes)
    : is_projected_(is_projected), notes_(notes) {
  for (const TableDescription& table : described) {
    if (table.measured) tables_[object_key(table.name.value)].measured = table.measured.get();
  }
  if (tables_.empty()) return;
  for (const Definition& definition : statements) {
    const auto* create = std::get_if<sql::CreateTable>(&definition.statement->body);
    const auto table = create != nullptr ? tables_.find(object_key(create->name.parts)) : tables_.end();
    if (table != tables_.end()) table->second.ddl = definition;
  }
}

// The scenario only adds columns after those of the DDL, so their numbers hold in both designs.
TableDesign MeasuredTables::design_then(const Table& table, const TableDesign& now) const {
  TableDesign then = now;
  Notes said_before;
  const Definitions created =
      table.ddl.statement != nullptr ? define({table.ddl}, {}, said_before) : Definitions{};
  for (const TableDesign& design : created.schema.tables) {
    then.distribution = design.distribution;
    then.hash_columns = design.hash_columns;
    if (design.partitioning) then.partitioning = design.partitioning;
    if (!design.partitioning && !table.measured->rows_per_partition) then.partitioning.reset();
    if (design.is_columnstore()) {
      then.index = design.index;
      then.index_columns = design.index_columns;
    }
  }
  if (const auto& distribution = table.measured->distribution) {
    then.distribution = distribution->value.kind;
    then.hash_columns = measured_columns(distribution->value.columns, now, notes_);
  }
  if (const auto& index = table.measured->index) {
    then.index = index->value.kind;
    then.index_columns = measured_columns(index->value.columns, now, notes_);
  }
  return then;
}

void MeasuredTables::set_aside(const TableDesign& design, const char* key, const std::string& reason) const {
  notes_.assume({design.name, fmt::format("measured.{}", key), "not used", reason});
}

void MeasuredTables::shape_partitions(const Measured& measured, const TableDesign& then,
                                      TableContents& contents) const {
  const std::vector<double>& rows = measured.rows_per_partition->value;
  if (is_projected_) return set_aside(then, "rows_per_partition", "`project` moves the dates");
  if (rows.size() != then.partition_count()) {
    return set_aside(
        then, "rows_per_partition",
        fmt::format("it lists {} partitions, and the table has {}", rows.size(), then.partition_count()));
  }
  if (!then.partitioning) return;
  ValuesPtr& values = contents.columns[then.partitioning->column].values;
  auto shaped = with_partition_rows(*values, *then.partitioning, rows);
  if (!shaped) return set_aside(then, "rows_per_partition", "poolsim gives text no order");
  values = std::make_shared<const Values>(std::move(*shaped));
}

MeasuredTables::Placed MeasuredTables::apply(const std::string& key, const TableDesign& design,
                                             TableContents& contents, std::uint64_t placement_seed) const {
  const auto table = tables_.find(key);
  if (table == tables_.end() || contents.rows == 0) return {};
  const Measured& measured = *table->second.measured;
  const TableDesign then = design_then(table->second, design);
  const bool same_distribution = describe_distribution(then) == describe_distribution(design);
  Placed placed;
  if (measured.rows_per_partition) shape_partitions(measured, then, contents);
  if (measured.rows_per_distribution) {
    PerDistribution rows;
    std::ranges::copy(measured.rows_per_distribution->value, rows.begin());
    if (!then.hash_columns.empty()) tie_to_key(rows, then, contents, placement_seed);
    if (same_distribution) {
      placed.lie_in = rows;
    } else {
      set_aside(design, "rows_per_distribution", "it was measured under " + describe_distribution(then));
    }
  }
  if (measured.rowgroups.empty()) return placed;
  if (design.is_columnstore() && same_distribution && describe_index(then) == describe_index(design) &&
      (is_projected_ || partitioned_alike(then, design))) {
    placed.rowgroups = &measured.rowgroups;
  } else {
    set_aside(design, "rowgroups", "the design has changed since, so the table starts newly built");
  }
  return placed;
}

}  // namespace poolsim
