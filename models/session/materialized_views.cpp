#include "models/session/materialized_views.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/cost/evaluate_plan.hpp"
#include "models/cost/evaluate_write.hpp"
#include "models/query/view_match.hpp"
#include "models/session/beliefs.hpp"

namespace poolsim {
namespace {

// The enabled views that read only this query's tables. Those that it names come first, and then those that
// spare it the most rows; the rest are no cheaper than their tables.
std::vector<StoredView> views_for(const BoundQuery& query, const Context& context) {
  Warehouse& warehouse = context.warehouse();
  std::multimap<std::pair<bool, std::int64_t>, StoredView, std::greater<>> ranked;
  for (const auto& [id, view] : warehouse.views) {
    const std::set<TableId>& tables = view->query().tables;
    if (!warehouse.tables[id].view->is_enabled() || !std::ranges::includes(query.tables, tables)) continue;
    std::int64_t spared = -warehouse.tables[id].contents.rows;
    for (const TableId table : tables) spared += warehouse.tables[table].contents.rows;
    const bool is_named = query.views_named.contains(view->view.name);
    if (is_named || spared > 0) ranked.insert({{is_named, spared}, {id, view.get()}});
  }
  std::vector<StoredView> views;
  for (const auto& entry : ranked) views.push_back(entry.second);
  return views;
}

std::optional<TableId> rows_of_view(const sql::Name& name, const Context& context) {
  const auto& index = context.warehouse().catalog.schema.table_index;
  const auto found = index.find(stored_key(context.key_of(name)));
  if (found == index.end()) return std::nullopt;
  context.warehouse().bring_up_to(found->second, context.now);
  return found->second;
}

}  // namespace

void fill_views(Warehouse& warehouse, const PoolSettings& settings, Notes& notes) {
  for (const auto& [key, view] : warehouse.catalog.schema.views) {
    if (!view.materialized) continue;
    std::shared_ptr<const ViewDefinition> definition;
    try {
      definition =
          std::make_shared<const ViewDefinition>(define_materialized(view, warehouse.catalog.schema));
    } catch (const InputError&) {
      // The check has reported the fault, unless it is that a workload creates one of the tables.
      notes.assume({view.name, "materialized view", "an ordinary view", "it cannot be filled at the start"});
      continue;
    }
    const Setting setting{warehouse.tables,
                          settings.profile,
                          hardware_of(settings.level, settings.profile),
                          grant_for(ResourceClass::xlargerc, settings.level).per_distribution,
                          warehouse.placement_seed,
                          settings.start};
    try {
      Evaluation filled = evaluate_write(definition->fill, truth_of(warehouse.tables), setting, {});
      if (!filled.created) throw ServiceError(0, filled.request.error);
      for (Assumption& guess : filled.assumptions)
        notes.assume({view.name, guess.field, guess.value, guess.reason});
      // As a table starts: in rowgroups that ample memory has made.
      warehouse.store_view(definition,
                           store(filled.created->design, filled.created->contents, warehouse.placement_seed));
    } catch (const ServiceError& error) {
      notes.error(view.where,
                  fmt::format("the materialized view {} cannot be filled: {}", view.name, error.message()),
                  "give it fewer rows");
    }
  }
}

std::optional<BoundQuery> through_views(const BoundQuery& query, const Context& context) {
  const std::vector<StoredView> views = views_for(query, context);
  if (views.empty()) return std::nullopt;
  const Setting setting = context.setting();
  std::vector<Assumption> guesses;
  const auto estimate = [&](const BoundQuery& part) {
    std::shared_ptr<const Relation> rows;
    const Evaluation evaluation =
        evaluate_plan(part, *plan_query(part, truth_of(setting.tables)), setting,
                      [&](Flow flow, StepBuilder&, Evaluation&) {
                        rows = std::make_shared<const Relation>(std::move(flow.relation));
                      });
    guesses.insert(guesses.end(), evaluation.assumptions.begin(), evaluation.assumptions.end());
    return rows;
  };
  std::optional<BoundQuery> matched =
      matched_to_views(query, views, context.warehouse().catalog.schema, estimate);
  if (matched) matched->assumptions = std::move(guesses);  // the query's own are among them
  return matched;
}

TableId table_or_view(const sql::Name& name, const Context& context) {
  const auto id = rows_of_view(name, context);
  return id ? *id : context.table(name);
}

TableId materialized_view(const sql::Name& name, const Context& context) {
  if (const auto id = rows_of_view(name, context)) return *id;
  if (!context.warehouse().catalog.has(context.key_of(name))) refuse_missing(name);
  throw ServiceError(0, fmt::format("'{}' is not a materialized view.", join(name.parts, ".")));
}

}  // namespace poolsim
