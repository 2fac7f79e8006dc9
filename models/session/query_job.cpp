#include <algorithm>
#include <cmath>

#include "models/cost/evaluate_plan.hpp"
#include "models/query/binder.hpp"
#include "models/session/beliefs.hpp"
#include "models/session/jobs.hpp"
#include "models/session/lookup.hpp"

namespace poolsim {
namespace {

// Assumed: finer steps would change the rows that a date filter keeps very little, and cost a plan each.
constexpr Seconds clock_step = one_hour;

Instant stepped_clock(const Context& context) {
  const Instant start = context.shared.settings.start;
  return start + std::floor((context.now - start) / clock_step) * clock_step;
}

std::vector<std::optional<Variable>> variables_read(const BoundQuery& query, const Context& context) {
  std::vector<std::optional<Variable>> read;
  for (const std::string& name : query.variables) {
    const Variables& holder = context.variables->contains(name) ? *context.variables : *context.state;
    const auto found = holder.find(name);
    read.push_back(found == holder.end() ? std::nullopt : std::optional(found->second));
  }
  return read;
}

bool still_binds(const CachedQuery& cached, const Context& context) {
  return cached.is_shareable && cached.names_version == context.warehouse().names_version &&
         (!cached.bound.reads_clock || cached.clock == stepped_clock(context)) &&
         cached.variables == variables_read(cached.bound, context);
}

std::shared_ptr<CachedQuery> bound_query(const sql::Select& select, const sql::Statement& statement,
                                         const Context& context) {
  auto& slot = context.shared.plans.slot(select.query,
                                         context.identity.resource_class.value_or(ResourceClass::smallrc));
  if (slot && still_binds(*slot, context)) return slot;
  const Warehouse& warehouse = context.warehouse();
  Surroundings surroundings = context.surroundings();
  surroundings.now = stepped_clock(context);
  CachedQuery query{.bound = bind_select(select, surroundings),
                    .names_version = warehouse.names_version,
                    .clock = surroundings.now,
                    .is_shareable = true};
  query.variables = variables_read(query.bound, context);
  Heading heading{statement.text, query.bound.label, !query.bound.tables.empty()};
  for (const TableId id : query.bound.tables) {
    heading.locks.emplace_back(warehouse.states[id].key, LockMode::shared);
    if (is_temporary(warehouse.tables[id].design.name)) query.is_shareable = false;
  }
  query.compiled = compiled(std::move(heading), context, query.bound.tables.size());
  if (query.bound.reads_clock) {
    context.assume("GETDATE()", format_timestamp(context.shared.settings.start).substr(0, 16),
                   "the scenario's `start`; a query reads the clock again once an hour");
  }
  return slot = std::make_shared<CachedQuery>(std::move(query));
}

// Notes the tables' present versions. False if they are those noted before.
bool note_versions(std::vector<std::uint64_t>& noted, std::uint64_t TableState::*version,
                   const CachedQuery& query, const Warehouse& warehouse) {
  noted.resize(query.bound.tables.size());
  bool changed = false;
  auto one = noted.begin();
  for (const TableId id : query.bound.tables) {
    const std::uint64_t now = warehouse.states[id].*version;
    changed = std::exchange(*one++, now) != now || changed;
  }
  return changed;
}

void evaluate_query(CachedQuery& query, bool replan, const sql::Statement& statement,
                    const Context& context) {
  const BoundQuery& bound = query.bound;
  const Believed believed({&bound}, context.warehouse());
  if (replan || !query.plan) query.plan = plan_query(bound, believed.beliefs());
  const Setting setting = context.setting();
  Evaluation evaluation = evaluate_plan(bound, *query.plan, setting);
  believed.compare(evaluation.request, statement.where, context, [&](const Beliefs& truth) {
    return evaluate_plan(bound, *plan_query(bound, truth), setting).request;
  });
  context.assume_once(statement.where, evaluation.assumptions);
  query.rows = evaluation.request.observed.result_rows;
  query.request = headed(std::move(evaluation.request), *query.compiled);
  query.row.clear();
  for (std::size_t c = 0; c < evaluation.typical_row.size(); ++c)
    query.row.push_back({bound.columns[bound.output[c]].type, evaluation.typical_row[c]});
  vary_with_key(query.row, bound, setting.tables);
}

Underway run_query(CachedQuery& query, const sql::Statement& statement, bool wants_row,
                   const Context& context) {
  Warehouse& warehouse = context.warehouse();
  std::vector<Step> first = prepare_reading({&query.bound}, context);
  const bool replan = note_versions(query.belief_versions, &TableState::belief_version, query, warehouse);
  const bool changed = note_versions(query.versions, &TableState::version, query, warehouse);
  if (replan || changed || !query.request) {
    query.request.reset();  // in case it throws
    evaluate_query(query, replan, statement, context);
  }
  for (const TableId id : query.bound.tables) warehouse.count_read(id);
  Underway underway{.request = query.request, .rows = query.rows};
  if (wants_row) underway.row = query.row;
  if (first.empty()) return underway;
  Request longer = *query.request;
  longer.steps.insert(longer.steps.begin(), first.begin(), first.end());
  underway.request = std::make_shared<const Request>(std::move(longer));
  return underway;
}

}  // namespace

Job query_job(const sql::Select& select, const sql::Statement& statement, const Context& context) {
  const auto query = bound_query(select, statement, context);
  return {query->compiled, [&select, &statement, query](const Context& at_start) {
            // While it waited, another table may have taken the name of one of its own.
            const bool is_valid = query->names_version == at_start.warehouse().names_version;
            return run_query(is_valid ? *query : *bound_query(select, statement, at_start), statement,
                             !std::holds_alternative<sql::Select>(statement.body), at_start);
          }};
}

}  // namespace poolsim
