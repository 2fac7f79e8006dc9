// UPDATE and DELETE.
#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "models/core/overloaded.hpp"
#include "models/core/service_error.hpp"
#include "models/core/text.hpp"
#include "models/query/write_parts.hpp"

namespace poolsim {
namespace {

struct ListedTable {
  const sql::Name* name = nullptr;  // null for a derived table
  const sql::Identifier* alias = nullptr;
};

// In the order of Scope::sources.
void list_tables(const sql::TableSource& source, std::vector<ListedTable>& tables) {
  std::visit(Overloaded{[&](const sql::NamedTable& table) {
                          tables.push_back({&table.name, table.alias ? &*table.alias : nullptr});
                        },
                        [&](const sql::Join& join) {
                          list_tables(*join.left, tables);
                          list_tables(*join.right, tables);
                        },
                        [&](const auto& derived) {
                          tables.push_back({nullptr, &derived.alias});
                        }},
             source.node);
}

// T-SQL's rule: an alias; else the table where it has no alias; else its only mention. Without one, the
// target is a further table of the FROM clause.
std::size_t place_of_target(const sql::Name& target, const std::vector<ListedTable>& tables,
                            const Surroundings& around) {
  std::vector<std::size_t> mentions;
  for (std::size_t i = 0; i < tables.size(); ++i) {
    const ListedTable& table = tables[i];
    if (table.alias != nullptr && target.parts.size() == 1 && same_name(table.alias->value, target.parts[0]))
      return i;
    if (table.name != nullptr && around.key_of(table.name->parts) == around.key_of(target.parts))
      mentions.push_back(i);
  }
  const auto bare = std::ranges::find_if(mentions, [&](std::size_t i) { return tables[i].alias == nullptr; });
  if (bare != mentions.end()) return *bare;
  if (mentions.size() > 1)
    throw ServiceError(8154, fmt::format("The table '{}' is ambiguous.", join(target.parts, ".")));
  return mentions.empty() ? tables.size() : mentions.front();
}

// Adds the target to `from` if it is not there, and gives its place among the sources.
std::size_t include_target(const sql::Name& target, std::vector<sql::TableSourcePtr>& from,
                           const Scope& scope, const Binding& binding) {
  std::vector<ListedTable> tables;
  for (const sql::TableSourcePtr& source : from) list_tables(*source, tables);
  const std::size_t place = place_of_target(target, tables, binding.surroundings);
  if (place == tables.size()) {
    from.push_back(
        std::make_shared<const sql::TableSource>(sql::TableSource{target.where, sql::NamedTable{target}}));
    tables.push_back({&target});
  }
  const sql::Name* name = tables[place].name;
  if (name != nullptr && !names_common_table(*name, scope)) check_writable(*name, binding);
  return place;
}

// A DELETE has no assignments.
template <class Syntax>
BoundWrite bind_found_rows(const Syntax& syntax, const std::vector<sql::ColumnAssignment>& assignments,
                           Binding& binding) {
  Scope scope;
  const std::vector<VisibleTable> common_tables = show_common_tables(syntax.with, scope, binding);
  std::vector<sql::TableSourcePtr> from = syntax.from;
  const std::size_t place = include_target(syntax.target, from, scope, binding);
  LogicalPtr plan = bind_from(from, scope, binding);
  Pending pending;
  if (syntax.filter) {
    const ExprPtr filter = bind_condition(*syntax.filter, {binding, scope, pending, {"WHERE", true}});
    plan = apply_condition(plan, filter, std::exchange(pending.subqueries, {}), binding);
  }
  const Operands values = bind_assigned(assignments, {binding, scope, pending, {"SET", true}});
  for (const PendingJoin& subquery : pending.subqueries)
    plan = binding.add(subquery.join, {plan, subquery.right});
  const Top top = syntax.top ? bind_top(*syntax.top, binding) : Top{.count = row_limit(binding)};
  binding.throw_errors();

  const WrittenTable written = mark_written(scope.sources[place], plan, binding);
  WriteAction action{.kind = WriteAction::Kind::remove, .stays = true};
  if (!assignments.empty()) {
    const TableDesign& target = binding.schema.tables[written.id];
    action.kind = WriteAction::Kind::update;
    action.values = updated_values(target, scope.sources[place], assignments, values, binding);
    action.stays =
        std::ranges::none_of(target.hash_columns, [&](std::size_t c) { return action.values[c] != nullptr; });
  }
  note_options(syntax.label, syntax.hints, binding);
  return {.kind = assignments.empty() ? BoundWrite::Kind::remove : BoundWrite::Kind::update,
          .target = written.id,
          .queries = {finish_query(plan, columns_needed(action, written.columns), binding)},
          .actions = {action},
          .old_values = written.columns,
          .top = top};
}

}  // namespace

BoundWrite bind_update(const sql::Update& update, Binding& binding) {
  return bind_found_rows(update, update.assignments, binding);
}

BoundWrite bind_delete(const sql::Delete& removal, Binding& binding) {
  return bind_found_rows(removal, {}, binding);
}

}  // namespace poolsim
