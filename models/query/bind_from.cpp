#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/query/bind_query.hpp"
#include "models/query/limits.hpp"
#include "models/query/predicates.hpp"
#include "models/query/unknowns.hpp"
#include "models/sql/hints.hpp"

namespace poolsim {
namespace {

LogicalPtr one_empty_row(Binding& binding) {
  return binding.add(ConstantRows{.rows = {{}}});
}

std::vector<std::string> values_of(const std::vector<sql::Identifier>& identifiers) {
  std::vector<std::string> names;
  names.reserve(identifiers.size());
  for (const sql::Identifier& identifier : identifiers) names.push_back(identifier.value);
  return names;
}

// A query serves as a table only if each of its columns has a name of its own.
BoundTable as_table(BoundTable relation, const sql::Identifier& table, const std::vector<std::string>& names,
                    Binding& binding) {
  const auto fault = [&](const std::string& cause, const char* suggestion) {
    if (!relation.incomplete)
      binding.error(table.where, fmt::format("'{}' {}", table.value, cause), suggestion);
    return stand_in(binding);
  };
  if (!names.empty() && has_unlisted_columns(relation.columns)) return relation;
  if (!names.empty() && names.size() != relation.columns.size()) {
    return fault(fmt::format("names {} columns, but its query has {}", names.size(), relation.columns.size()),
                 "give one name for each");
  }
  std::set<std::string> seen;
  for (std::size_t i = 0; i < relation.columns.size(); ++i) {
    std::string& name = relation.columns[i].name;
    if (!names.empty()) name = names[i];
    if (name.empty())
      return fault(fmt::format("has no name for its column {}", i + 1), "add an alias with AS");
    if (!seen.insert(lower(name)).second)
      return fault(fmt::format("has two columns named '{}'", name), "rename one with AS");
  }
  return relation;
}

BoundTable bind_scan(TableId table, Binding& binding) {
  BoundTable relation;
  Scan scan{table};
  binding.query.tables.insert(table);
  const std::vector<Column>& columns = binding.schema.tables[table].columns;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const ColumnId id = add_column(binding.query, columns[i].name, columns[i].type);
    binding.query.columns[id].origin = TableColumn{table, i};
    scan.columns.push_back({id, i});
    relation.columns.push_back({columns[i].name, id});
  }
  relation.plan = binding.add(std::move(scan));
  return relation;
}

BoundTable bind_common_table(const VisibleTable& visible, const Position& where, Binding& binding) {
  const sql::CommonTable& table = *visible.table;
  if (visible.being_defined) {
    binding.error(
        where,
        fmt::format("the CTE '{}' reads itself, which a dedicated SQL pool does not allow", table.name.value),
        "rewrite it without recursion, or put the schema before a table of that name");
    return stand_in(binding);
  }
  const VisibleTable itself{&table, visible.earlier, true};
  return as_table(bind_query(*table.query, {nullptr, &itself}, binding), table.name, values_of(table.columns),
                  binding);
}

void report_unknown_table(const sql::Name& name, const Scope& scope, Binding& binding) {
  const auto& excuses = binding.surroundings.excuses_missing;
  if (excuses && excuses(name)) return binding.met_broken_object();
  const std::string written = join(name.parts, "."), key = object_key(name.parts);
  std::vector<std::string> known;
  for (const auto* common = scope.common_tables; common != nullptr; common = common->earlier) {
    known.push_back(common->table->name.value);
  }
  const Schema& schema = binding.schema;
  for_each_near(schema.table_index, binding.surroundings.key_of(name.parts),
                [&](TableId table) { known.push_back(schema.tables[table].name); });
  for_each_near(schema.views, key, [&](const View& view) { known.push_back(view.name); });
  // dbo is spelt out or left out as the user did, so that it does not count as a slip.
  for (std::string& candidate : known) {
    const auto parts = split_name(candidate);
    if (!object_key(parts).starts_with("dbo.")) continue;
    candidate = (name.parts.size() > 1 ? "dbo." : "") + parts.back();
  }
  binding.error(
      name.where, fmt::format("unknown table or view '{}'", written),
      suggest(written, known, "describe it under 'tables', or give its CREATE statement under 'sql'"));
}

BoundTable bind_named(const sql::Name& name, const Scope& scope, Binding& binding) {
  for (const auto* common = scope.common_tables; common != nullptr && name.parts.size() == 1;
       common = common->earlier) {
    if (same_name(common->table->name.value, name.parts[0]))
      return bind_common_table(*common, name.where, binding);
  }
  const Schema& schema = binding.schema;
  const std::string key = binding.surroundings.key_of(name.parts);
  if (schema.broken.contains(key)) {
    binding.met_broken_object();
  } else if (schema.table_index.contains(key)) {
    return bind_scan(schema.table_index.at(key), binding);
  } else if (schema.views.contains(key)) {
    return bind_view(schema.views.at(key), name.where, binding);
  } else if (is_system_object(name.parts)) {
    return bind_system_view(name, binding);
  } else {
    report_unknown_table(name, scope, binding);
  }
  return stand_in(binding);
}

struct SourceBinder {
  Scope& scope;
  Binding& binding;

  Scope around() const { return {scope.outer, scope.common_tables}; }

  LogicalPtr bind(const sql::TableSource& source) const {
    const Binding::Level level(binding);
    return std::visit(*this, source.node);
  }

  LogicalPtr expose(BoundTable relation, const sql::Identifier& name, const std::string& key = "") const {
    for (const FromTable& other : scope.sources) {
      if (!same_name(other.name, name.value) || (!key.empty() && !other.key.empty() && key != other.key))
        continue;
      binding.error(name.where, fmt::format("'{}' names two tables in FROM", name.value),
                    "give each its own alias");
      return relation.plan;
    }
    scope.sources.push_back({name.value, key, std::move(relation.columns), relation.incomplete});
    return relation.plan;
  }

  LogicalPtr operator()(const sql::NamedTable& table) const {
    for (const sql::Hint& hint : table.hints) note_hint(hint, binding);
    BoundTable relation = bind_named(table.name, scope, binding);
    if (table.sample) {
      binding.assume("TABLESAMPLE", "as TOP", "the table is read whole, and then its share is kept");
      relation.plan = binding.add(bind_top(*table.sample, binding), {relation.plan});
    }
    if (table.alias) return expose(std::move(relation), *table.alias);
    return expose(std::move(relation), {table.name.parts.back(), table.name.where},
                  object_key(table.name.parts));
  }

  LogicalPtr operator()(const sql::DerivedTable& table) const {
    return expose(
        as_table(bind_query(*table.query, around(), binding), table.alias, values_of(table.columns), binding),
        table.alias);
  }

  LogicalPtr operator()(const sql::ValuesTable& table) const {
    const Scope outside = around();
    Pending none;
    ConstantRows constants;
    for (const auto& row : table.rows) {
      auto& values = constants.rows.emplace_back();
      for (const auto& value : bind_operands(row, {binding, outside, none, {"VALUES"}}))
        values.push_back(value.value);
    }
    BoundTable relation;
    for (std::size_t i = 0; i < table.columns.size(); ++i) {
      std::vector<ExprPtr> values;
      for (const auto& row : constants.rows) values.push_back(row[i]);
      const DataType type = common_type_of(values);
      for (std::size_t row = 0; row < values.size(); ++row) {
        constants.rows[row][i] =
            checked_cast({values[row], table.rows[row][i]->where}, type, nullptr, false, binding);
      }
      constants.columns.push_back(add_column(binding.query, table.columns[i].value, type));
      relation.columns.push_back({table.columns[i].value, constants.columns.back()});
    }
    relation.plan = binding.add(std::move(constants));
    return expose(as_table(std::move(relation), table.alias, {}, binding), table.alias);
  }

  LogicalPtr operator()(const sql::TableCall& call) const {
    return expose(
        as_table(bind_table_call(call, around(), binding), call.alias, values_of(call.columns), binding),
        call.alias);
  }

  LogicalPtr operator()(const sql::Pivot& pivot) const {
    Scope inner = around();
    const LogicalPtr source = SourceBinder{inner, binding}.bind(*pivot.source);
    return expose(as_table(bind_pivot(pivot, source, std::move(inner), binding), pivot.alias, {}, binding),
                  pivot.alias);
  }

  LogicalPtr operator()(const sql::Unpivot& unpivot) const {
    Scope inner = around();
    const LogicalPtr source = SourceBinder{inner, binding}.bind(*unpivot.source);
    return expose(as_table(bind_unpivot(unpivot, source, inner, binding), unpivot.alias, {}, binding),
                  unpivot.alias);
  }

  LogicalPtr apply(const sql::Join& join) const {
    const LogicalPtr left = bind(*join.left);
    const ColumnId first_inner = binding.query.columns.size();
    Scope inner{&scope, scope.common_tables};
    const LogicalPtr right = SourceBinder{inner, binding}.bind(*join.right);
    LogicalPtr plan =
        bind_apply(left, right, first_inner, {join.kind == sql::JoinKind::left, join.right->where},
                   inner.sources, binding);
    for (FromTable& source : inner.sources)
      expose({plan, std::move(source.columns), source.incomplete}, {source.name, join.right->where},
             source.key);
    return plan;
  }

  // A subquery in the ON of an outer join must be joined first, to the one side that it reads.
  void attach(const PendingJoin& subquery, LogicalPtr& left, LogicalPtr& right) const {
    const ColumnSet read = columns_read(subquery.join);
    const bool reads_left = overlaps(read, columns_yielded(*left));
    if (reads_left && overlaps(read, columns_yielded(*right))) {
      binding.error(subquery.where,
                    "a subquery that reads both sides of an outer join in its ON is not supported",
                    "move it into a derived table");
    }
    LogicalPtr& side = reads_left ? left : right;
    side = binding.add(subquery.join, {side, subquery.right});
  }

  LogicalPtr operator()(const sql::Join& join) const {
    if (join.applies) return apply(join);
    if (join.hint) note_hint(*join.hint, binding);
    const auto first_source = static_cast<std::ptrdiff_t>(scope.sources.size());
    LogicalPtr left = bind(*join.left), right = bind(*join.right);
    if (!join.on) return binding.add(Join{}, {left, right});
    Scope joined = around();
    joined.sources.assign(scope.sources.begin() + first_source, scope.sources.end());
    Pending pending;
    const ExprPtr on = bind_condition(*join.on, {binding, joined, pending, {"ON", true}});
    if (join.kind == sql::JoinKind::inner) {
      if (pending.subqueries.empty())
        return binding.add(Join{JoinKind::inner, conjuncts({on})}, {left, right});
      return apply_condition(binding.add(Join{}, {left, right}), on, std::move(pending.subqueries), binding);
    }
    if (join.kind == sql::JoinKind::right) std::swap(left, right);
    for (const PendingJoin& subquery : pending.subqueries) attach(subquery, left, right);
    return binding.add(
        Join{join.kind == sql::JoinKind::full ? JoinKind::full : JoinKind::left, conjuncts({on})},
        {left, right});
  }
};

}  // namespace

BoundTable stand_in(Binding& binding) {
  return {.plan = one_empty_row(binding), .incomplete = true};
}

void note_hint(const sql::Hint& hint, Binding& binding) {
  if (sql::expands_views(hint)) return;
  binding.assume("hint", hint.value, "hints do not change the simulated plan");
}

void note_options(const std::optional<std::string>& label, const std::vector<sql::Hint>& hints,
                  Binding& binding) {
  binding.query.label = label.value_or("");
  for (const sql::Hint& hint : hints) note_hint(hint, binding);
}

BoundTable bind_view(const View& view, const Position& where, Binding& binding) {
  if (std::ranges::count(binding.views, &view) > 0) {
    binding.error(where, fmt::format("the view {} is defined in terms of itself", view.name),
                  "break the cycle");
    return stand_in(binding);
  }
  if (binding.views.size() == deepest_views) {
    binding.error(
        where, fmt::format("views nest more than {} deep, which the service does not allow", deepest_views),
        "merge some of them");
    return stand_in(binding);
  }
  binding.views.push_back(&view);
  const auto* locals = std::exchange(binding.locals, nullptr);
  BoundTable relation = bind_query(*view.query, {}, binding);
  binding.locals = locals;
  binding.views.pop_back();
  binding.last_view = view.name;
  if (view.materialized) binding.query.views_named.insert(view.name);
  return as_table(std::move(relation), {view.name, view.where}, view.columns, binding);
}

LogicalPtr bind_from(const std::vector<sql::TableSourcePtr>& tables, Scope& scope, Binding& binding) {
  LogicalPtr plan;
  for (const sql::TableSourcePtr& table : tables) {
    const LogicalPtr next = SourceBinder{scope, binding}.bind(*table);
    plan = plan ? binding.add(Join{}, {plan, next}) : next;
  }
  return plan ? plan : one_empty_row(binding);
}

}  // namespace poolsim
