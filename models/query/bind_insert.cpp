#include <algorithm>

#include "models/query/unknowns.hpp"
#include "models/query/write_parts.hpp"

namespace poolsim {
namespace {

// Null, with a fault recorded, if there is no such table.
const TableDesign* insert_target(const sql::Name& name, BoundWrite& write, Binding& binding) {
  check_writable(name, binding);
  const Schema& schema = binding.schema;
  const std::string key = binding.surroundings.key_of(name.parts);
  if (schema.table_index.contains(key) && !schema.broken.contains(key)) {
    write.target = schema.table_index.at(key);
    return &schema.tables[write.target];
  }
  Scope scope;
  bind_from({std::make_shared<const sql::TableSource>(sql::TableSource{name.where, sql::NamedTable{name}})},
            scope, binding);
  return nullptr;
}

LogicalPtr rows_of_query(const sql::Insert& insert, const TableDesign* target, WriteAction& action,
                         Binding& binding) {
  const sql::Query& query = *std::get<sql::QueryPtr>(insert.source);
  const BoundTable rows = bind_query(query, {}, binding);
  binding.throw_errors();
  Operands values;
  for (const NamedColumn& column : rows.columns)
    values.push_back(
        {column.bare_null ? constant_expr({}, {}) : column_expr(binding.query, column.id), query.where});
  if (has_unlisted_columns(rows.columns)) {
    const auto listed =
        static_cast<std::size_t>(std::ranges::count(target->columns, false, &Column::identity));
    values.resize(insert.columns.empty() ? listed : insert.columns.size(),
                  {unlisted_column("column", binding), query.where});
  }
  action.values = inserted_values(*target, insert.columns, values, true, binding);
  return within_row_limit(rows.plan, binding);
}

LogicalPtr rows_of_values(const sql::Insert& insert, const TableDesign* target, WriteAction& action,
                          Binding& binding) {
  const Scope nothing;
  Pending none;
  std::vector<Operands> rows;
  for (const auto& row : std::get<sql::ValueRows>(insert.source))
    rows.push_back(bind_values(row, insert.table.where, {binding, nothing, none, {"VALUES"}}));
  binding.throw_errors();
  ConstantRows constants;
  for (const Operands& row : rows) {
    action.values = inserted_values(*target, insert.columns, row, false, binding);
    std::erase(constants.rows.emplace_back(action.values), nullptr);
  }
  for (std::size_t c = 0; c < action.values.size(); ++c) {
    if (!action.values[c]) continue;
    constants.columns.push_back(add_column(binding.query, target->columns[c].name, target->columns[c].type));
    action.values[c] = column_expr(binding.query, constants.columns.back());
  }
  return binding.add(std::move(constants));
}

}  // namespace

BoundWrite bind_insert(const sql::Insert& insert, Binding& binding) {
  const bool has_query = std::holds_alternative<sql::QueryPtr>(insert.source);
  BoundWrite write{.kind = has_query ? BoundWrite::Kind::insert : BoundWrite::Kind::insert_values};
  const TableDesign* target = insert_target(insert.table, write, binding);
  WriteAction& action = write.actions.emplace_back();
  const LogicalPtr plan = (has_query ? rows_of_query : rows_of_values)(insert, target, action, binding);
  note_options(insert.label, insert.hints, binding);
  write.queries.push_back(finish_query(plan, columns_needed(action, {}), binding));
  return write;
}

}  // namespace poolsim
