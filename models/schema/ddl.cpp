#include "models/schema/ddl.hpp"

#include <fmt/core.h>

#include "models/catalog/ddl_text.hpp"
#include "models/schema/overlay.hpp"
#include "models/schema/rules.hpp"

namespace poolsim {
namespace {

// Nothing for NULL.
std::optional<ColumnDefault> describe_default(const sql::Expression& value) {
  const auto* unary = std::get_if<sql::Unary>(&value.node);
  const bool negated = unary != nullptr && unary->op == sql::UnaryOperator::negate;
  const auto* literal = std::get_if<sql::Literal>(negated ? &unary->operand->node : &value.node);
  if (literal == nullptr) return ColumnDefault{};
  if (literal->kind == sql::LiteralKind::null) return std::nullopt;
  return ColumnDefault{(negated ? "-" : "") + literal->text};
}

ColumnDescription describe_column(const sql::ColumnDefinition& column) {
  ColumnDescription described{.name = column.name, .type = column.type, .nullable = column.nullable};
  if (column.default_value) described.default_value = describe_default(*column.default_value);
  if (column.identity) {
    described.identity = true;
    described.unique = {true, column.name.where};
    if (!described.nullable) described.nullable = {false, column.name.where};
  }
  return described;
}

// A unique key leaves no trace in the design, so its columns are checked here.
void add_key(TableDescription& table, const sql::KeyConstraint& key) {
  if (key.primary) {
    if (table.primary_key) throw InputError(key.where, "this is a second primary key", "make it UNIQUE");
    table.primary_key = {key.columns, key.where};
    return;
  }
  TableDesign names{.name = table.name.value};
  for (const ColumnDescription& column : table.columns) names.columns.push_back({.name = column.name.value});
  resolve_columns(names, key.columns);
  mark_unique(table, key.columns);
}

}  // namespace

PartitionDescription describe_partition(const sql::PartitionClause& clause) {
  std::vector<Word> boundaries;
  for (const Located<Value>& boundary : clause.boundaries.value) {
    const auto* number = std::get_if<double>(&boundary.value);  // to_string() would round a bigint
    boundaries.push_back(
        {number != nullptr ? fmt::format("{}", *number) : to_string(boundary.value), boundary.where});
  }
  return {.column = clause.column,
          .boundaries = {{std::move(boundaries), clause.boundaries.where}},
          .range = {{clause.range, clause.boundaries.where}}};
}

Column column_of(const sql::ColumnDefinition& column) {
  Column result{column.name.value, column.type.value, !column.nullable || column.nullable->value};
  if (column.default_value) result.default_value = describe_default(*column.default_value);
  return result;
}

View view_of(const sql::CreateView& view, bool typed) {
  View result{
      .name = display_name(view.name.parts), .query = view.query, .where = view.name.where, .typed = typed};
  for (const sql::Identifier& column : view.columns) result.columns.push_back(column.value);
  return result;
}

View view_of(const sql::CreateMaterializedView& view, bool typed) {
  View result = view_of(sql::CreateView{.name = view.name, .query = view.query}, typed);
  result.materialized = std::make_shared<const sql::CreateMaterializedView>(view);
  return result;
}

IndexKind kind_of_clustered(const sql::CreateIndex& index) {
  if (!index.columnstore) return IndexKind::clustered;
  return index.columns.empty() ? IndexKind::columnstore : IndexKind::ordered;
}

std::string display_name(const std::vector<std::string>& parts) {
  const std::size_t count = parts.size();
  // A temporary table is in no schema, whichever is written.
  if (is_temporary(parts.back())) return parts.back();
  // Tables are found by this name, so a part keeps its brackets if it would read otherwise without them.
  const auto spelt = [](const std::string& part) {
    return split_name(part).front() == part ? part : in_brackets(part);
  };
  const bool has_schema = count > 1 && !parts[count - 2].empty();
  return has_schema ? spelt(parts[count - 2]) + "." + spelt(parts.back()) : spelt(parts.back());
}

TableDescription describe(const sql::CreateTable& table, Faults& faults) {
  TableDescription described{.name = {display_name(table.name.parts), table.name.where},
                             .distribution = table.options.distribution,
                             .index = table.options.index};
  for (const sql::ColumnDefinition& column : table.columns)
    described.columns.push_back(describe_column(column));
  for (const sql::KeyConstraint& key : table.keys)
    faults.attempt("CREATE TABLE", [&] { add_key(described, key); });
  if (table.options.partition) described.partition = describe_partition(*table.options.partition);
  return described;
}

}  // namespace poolsim
