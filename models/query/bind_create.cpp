// CTAS, SELECT INTO and CETAS.

#include <fmt/core.h>

#include "models/core/service_error.hpp"
#include "models/core/text.hpp"
#include "models/query/write_parts.hpp"
#include "models/schema/ddl.hpp"
#include "models/schema/rules.hpp"

namespace poolsim {
namespace {

void check_new_names(const TableDesign& design) {
  if (design.columns.size() > most_columns) {
    throw ServiceError(
        1702, fmt::format(
                  "CREATE TABLE failed because column '{}' in table '{}' exceeds the maximum of {} columns.",
                  design.columns[most_columns].name, design.name, most_columns));
  }
  std::set<std::string> seen;
  for (const Column& column : design.columns) {
    if (column.name.empty()) {
      throw ServiceError(
          1038, fmt::format("An object or column name is missing or empty. Column {} of '{}' has no name.",
                            seen.size() + 1, design.name));
    }
    if (!seen.insert(lower(column.name)).second) {
      throw ServiceError(2705, fmt::format("Column names in each table must be unique. Column name '{}' in "
                                           "table '{}' is specified more than once.",
                                           column.name, design.name));
    }
  }
}

// The query, and a round-robin columnstore with its columns.
BoundWrite table_from(const sql::Name& name, const std::vector<sql::Identifier>& names,
                      const sql::Select& select, Binding& binding) {
  const BoundTable rows = bind_query(*select.query, {}, binding);
  binding.throw_errors();
  note_options(select.label, select.hints, binding);
  TableDesign design{.name = display_name(name.parts)};
  if (!names.empty() && names.size() != rows.columns.size()) {
    throw ServiceError(0, fmt::format("'{}' names {} columns, but its query has {}.", design.name,
                                      names.size(), rows.columns.size()));
  }
  const ColumnSet filled = never_null(*rows.plan, binding.schema);
  WriteAction action;
  for (std::size_t c = 0; c < rows.columns.size(); ++c) {
    const NamedColumn& column = rows.columns[c];
    const ExprPtr& value = action.values.emplace_back(column_expr(binding.query, column.id));
    design.columns.push_back(
        {names.empty() ? column.name : names[c].value, value->type, !filled.contains(column.id)});
  }
  check_new_names(design);
  return {.kind = BoundWrite::Kind::create,
          .created = std::move(design),
          .queries = {finish_query(within_row_limit(rows.plan, binding), rows.ids(), binding)},
          .actions = {std::move(action)}};
}

void check_option_names(const sql::TableOptions& options, const TableDesign& design) {
  Notes faults;
  if (options.distribution)
    faults.attempt([&] { resolve_columns(design, options.distribution->value.columns); });
  if (options.index) faults.attempt([&] { resolve_columns(design, options.index->value.columns); });
  if (options.partition) faults.attempt([&] { resolve_column(design, options.partition->column); });
  faults.throw_errors();
}

void check_columnstore_types(const TableDesign& design) {
  for (const Column& column : design.columns) {
    if (design.is_columnstore() && column.type.size == DataType::max_size) {
      throw ServiceError(35343, fmt::format("The statement failed. Column '{}' has a data type that cannot "
                                            "participate in a columnstore index.",
                                            column.name));
    }
  }
}

// Once the names are known to exist, whatever breaks a rule is the service's to reject.
void apply_table_options(const sql::TableOptions& options, TableDesign& design) {
  check_option_names(options, design);
  if (options.distribution) design.distribution = options.distribution->value.kind;
  if (options.index) design.index = options.index->value.kind;
  check_columnstore_types(design);
  try {
    if (options.distribution) design.hash_columns = resolve_distribution(design, *options.distribution);
    if (options.index) design.index_columns = resolve_index(design, *options.index);
    if (options.partition)
      design.partitioning =
          resolve_partitioning(design, describe_partition(*options.partition), DayOrder::month_first);
  } catch (const InputError& broken_rule) {
    throw ServiceError(
        0, fmt::format("{} cannot be created: {}.", design.name, broken_rule.diagnostics().front().cause));
  }
}

}  // namespace

BoundWrite bind_create(const sql::CreateTableAs& create, Binding& binding) {
  BoundWrite write = table_from(create.name, create.columns, create.select, binding);
  apply_table_options(create.options, *write.created);
  if (!create.select_into && !create.options.distribution)
    throw ServiceError(
        0, "Distribution option must be explicitly specified in a CREATE TABLE AS SELECT statement.");
  return write;
}

BoundWrite bind_export(const sql::CreateExternalTable& create, Binding& binding) {
  BoundWrite write = table_from(create.name, create.column_names, create.select.value(), binding);
  if (is_temporary(write.created->name)) throw ServiceError(0, "An external table cannot be temporary.");
  write.created->index = IndexKind::heap;
  write.created->external = External{.location = create.location};
  return write;
}

}  // namespace poolsim
