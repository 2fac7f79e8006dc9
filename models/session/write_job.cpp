#include "models/cost/evaluate_write.hpp"
#include "models/session/beliefs.hpp"
#include "models/session/jobs.hpp"
#include "models/session/materialized_views.hpp"
#include "models/sql/hints.hpp"

namespace poolsim {
namespace {

BoundWrite bound_write(const sql::Statement& statement, const Context& context) {
  BoundWrite write = bind_write(statement, context.surroundings());
  if (const auto* external = std::get_if<sql::CreateExternalTable>(&statement.body))
    write.created->external = context.warehouse().catalog.place_of(*external);
  return write;
}

std::set<TableId> tables_read_by(const BoundWrite& write) {
  std::set<TableId> tables;
  for (const BoundQuery& query : write.queries) tables.insert(query.tables.begin(), query.tables.end());
  return tables;
}

// INSERT is documented. Assumed: the others take ExclusiveUpdate, which only readers pass.
Heading heading_of(const BoundWrite& write, const sql::Statement& statement, const Context& context) {
  using Kind = BoundWrite::Kind;
  const Warehouse& warehouse = context.warehouse();
  Heading heading{statement.text, write.queries.front().label, write.kind != Kind::insert_values};
  if (const sql::Name* created = name_created_by(statement)) {
    heading.locks.emplace_back(context.key_of(*created), LockMode::exclusive);
  } else {
    const bool only_adds = write.kind == Kind::insert || write.kind == Kind::insert_values;
    heading.locks.emplace_back(warehouse.states[write.target].key,
                               only_adds ? LockMode::shared_update : LockMode::exclusive_update);
  }
  for (const TableId id : tables_read_by(write))
    heading.locks.emplace_back(warehouse.states[id].key, LockMode::shared);
  return heading;
}

BoundQueries queries_of(const BoundWrite& write) {
  BoundQueries queries;
  for (const BoundQuery& query : write.queries) queries.push_back(&query);
  return queries;
}

std::optional<BoundWrite> write_through_views(const BoundWrite& write, const Context& context) {
  std::optional<BoundWrite> matched;
  for (std::size_t i = 0; i < write.queries.size(); ++i) {
    auto query = through_views(write.queries[i], context);
    if (query && !matched) matched = write;
    if (query) matched->queries[i] = std::move(*query);
  }
  return matched;
}

Underway run_write(const BoundWrite& bound, const sql::Statement& statement, const Request& compiled,
                   const Context& context) {
  Warehouse& warehouse = context.warehouse();
  const sql::Name* created = name_created_by(statement);
  if (created != nullptr) {
    context.require_free(*created);
  } else {
    warehouse.bring_up_to(bound.target, context.now);
  }
  const std::vector<Step> first = prepare_reading(queries_of(bound), context);
  const bool expands =
      std::visit([](const auto& body) { return sql::has_expand_views(body); }, statement.body);
  const std::optional<BoundWrite> matched = expands ? std::nullopt : write_through_views(bound, context);
  const BoundWrite& write = matched ? *matched : bound;
  const Believed believed(queries_of(write), warehouse);
  const Setting setting = context.setting();
  Evaluation evaluation = evaluate_write(write, believed.beliefs(), setting, context.rows_affected);
  believed.compare(evaluation.request, statement.where, context, [&](const Beliefs& truth) {
    return evaluate_write(write, truth, setting, context.rows_affected).request;
  });
  context.assume_once(statement.where, evaluation.assumptions);
  evaluation.request.steps.insert(evaluation.request.steps.begin(), first.begin(), first.end());
  for (const TableId id : tables_read_by(write)) {
    if (created != nullptr || id != write.target) warehouse.count_read(id);
  }
  if (write.kind == BoundWrite::Kind::insert_values) {
    TableActivity& activity = warehouse.states[write.target].activity;
    ++activity.insert_statements;
    activity.inserted_rows += static_cast<std::int64_t>(evaluation.rows);
  }
  const auto table = std::make_shared<std::optional<StoredTable>>(std::move(evaluation.created));
  Underway underway = underway_with_upkeep(std::move(evaluation), compiled, context);
  if (!*table) return underway;
  underway.commit = [table, key = context.key_of(*created)](const Context& at_end) {
    const TableId id = at_end.warehouse().add(key, std::move(**table));
    at_end.warehouse().states[id].is_export = true;
    if (const StoredTable& made = at_end.warehouse().tables[id]; made.design.external)
      at_end.warehouse().intake.remember_export(made);
  };
  return underway;
}

}  // namespace

Job write_job(const sql::Statement& statement, const Context& context) {
  if (const sql::Name* created = name_created_by(statement)) require_ddl_allowed(*created, context);
  const auto write = std::make_shared<const BoundWrite>(bound_write(statement, context));
  const auto request =
      compiled(heading_of(*write, statement, context), context, tables_read_by(*write).size());
  return {request,
          [&statement, write, request, names = context.warehouse().names_version](const Context& at_start) {
            if (names == at_start.warehouse().names_version)
              return run_write(*write, statement, *request, at_start);
            return run_write(bound_write(statement, at_start), statement, *request, at_start);
          }};
}

}  // namespace poolsim
