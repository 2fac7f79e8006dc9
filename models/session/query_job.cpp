#include <algorithm>
#include <cmath>

#include "models/cost/evaluate_plan.hpp"
#include "models/query/binder.hpp"
#include "models/session/beliefs.hpp"
#include "models/session/cached_result.hpp"
#include "models/session/jobs.hpp"
#include "models/session/lookup.hpp"
#include "models/session/materialized_views.hpp"
#include "models/session/value_classes.hpp"
#include "models/sql/hints.hpp"

namespace poolsim {
namespace {

// Assumed: finer steps would change the rows that a date filter keeps very little, and cost a plan each.
constexpr Seconds clock_step = one_hour;

Instant stepped_clock(const Context& context) {
  const Instant start = context.shared.settings.start;
  return start + std::floor((context.now - start) / clock_step) * clock_step;
}

Key with_clock(Key key, const BoundQuery& query, const Context& context) {
  return query.reads_clock ? key.with_number(stepped_clock(context).seconds) : key;
}

Key with_versions(Key key, std::uint64_t TableState::*version, const BoundQuery& query,
                  const Context& context) {
  for (const TableId id : query.tables) key = key.with(context.warehouse().states[id].*version);
  return key;
}

std::uint64_t present_values(const BoundQuery& query, const Context& context) {
  return with_clock(exact_values(query, context), query, context).bits();
}

void bind_afresh(CachedQuery& query, const sql::Select& select, const Context& context) {
  Surroundings surroundings = context.surroundings();
  surroundings.now = stepped_clock(context);
  query.bound = bind_select(select, surroundings);
  query.bound_for = present_values(query.bound, context);
  query.plan = nullptr;
}

std::shared_ptr<CachedQuery> bound_query(const sql::Select& select, const sql::Statement& statement,
                                         const Context& context) {
  const Warehouse& warehouse = context.warehouse();
  if (auto kept = context.shared.plans.query(select.query, warehouse.names_version)) return kept;
  auto query = std::make_shared<CachedQuery>(CachedQuery{.names_version = warehouse.names_version});
  bind_afresh(*query, select, context);
  const BoundQuery& bound = query->bound;
  Heading heading{statement.text, bound.label, !bound.tables.empty()};
  for (const TableId id : bound.tables)
    heading.locks.emplace_back(warehouse.states[id].key, LockMode::shared);
  query->compiled = compiled(std::move(heading), context, bound.tables.size());
  query->exclusions = exclusions_of(bound, context);
  if (bound.reads_clock) {
    context.assume("GETDATE()", format_timestamp(context.shared.settings.start).substr(0, 16),
                   "the scenario's `start`; a query reads the clock again once an hour");
  }
  const auto is_private = [&](TableId id) { return is_temporary(warehouse.tables[id].design.name); };
  if (std::ranges::none_of(bound.tables, is_private)) context.shared.plans.keep(select.query, query);
  return query;
}

// One execution of a query, from the moment that it holds its grant.
struct QueryRun {
  CachedQuery& query;
  const sql::Select& select;
  const sql::Statement& statement;
  const Context& context;
  bool wants_row = !std::holds_alternative<sql::Select>(statement.body);  // for variables or a condition

  Evaluation evaluate(const BoundQuery& bound, PhysicalPtr& plan) const {
    const Believed believed({&bound}, context.warehouse());
    if (!plan) plan = plan_query(bound, believed.beliefs());
    const Setting setting = context.setting();
    Evaluation evaluation = evaluate_plan(bound, *plan, setting);
    believed.compare(evaluation.request, statement.where, context, [&](const Beliefs& truth) {
      return evaluate_plan(bound, *plan_query(bound, truth), setting).request;
    });
    context.assume_once(statement.where, evaluation.assumptions);
    return evaluation;
  }

  Costing cost() const {
    if (query.bound_for != present_values(query.bound, context)) bind_afresh(query, select, context);
    const std::uint64_t beliefs =
        with_versions(Key(0), &TableState::belief_version, query.bound, context).bits();
    if (std::exchange(query.planned_for, beliefs) != beliefs) query.plan = nullptr;
    const std::optional<BoundQuery> rewritten =
        sql::has_expand_views(select) ? std::nullopt : through_views(query.bound, context);
    const BoundQuery& bound = rewritten ? *rewritten : query.bound;
    PhysicalPtr plan_on_views;
    Evaluation evaluation = evaluate(bound, rewritten ? plan_on_views : query.plan);
    if (!wants_row) {
      note_cache_use(evaluation.request, query.exclusions | switched_off(context),
                     context.shared.settings.profile);
    }
    evaluation.request.steps.shrink_to_fit();
    Costing costing{.query = query.id,
                    .request = headed(std::move(evaluation.request), *query.compiled),
                    .tables = {bound.tables.begin(), bound.tables.end()}};
    if (!wants_row) return costing;
    for (std::size_t c = 0; c < evaluation.typical_row.size(); ++c)
      costing.row.push_back({bound.columns[bound.output[c]].type, evaluation.typical_row[c]});
    vary_with_key(costing.row, query.bound, context.warehouse().tables);
    return costing;
  }

  // A costing without a spill serves every grant that holds what it needs.
  Costing cost_once() const {
    if (query.id == 0) return cost();
    PlanCache& plans = context.shared.plans;
    const bool by_class = !wants_row && reads_drawn_value(query.bound, context);
    const Key ample =
        (by_class ? classes_of_values(query, select, context) : exact_values(query.bound, context))
            .with(query.id)
            .with(static_cast<std::uint64_t>(context.shared.settings.level.dwu))
            .with(static_cast<std::uint64_t>(switched_off(context)));
    const Key tight = ample.with_number(context.grant.value);
    Key state = with_clock(Key(0), query.bound, context);
    for (const auto version : {&TableState::version, &TableState::belief_version})
      state = with_versions(state, version, query.bound, context);
    const auto is_current = [&](const Costing* kept) {
      return kept != nullptr && kept->made_for == state.bits();
    };
    if (const Costing* kept = plans.costing(ample.bits());
        is_current(kept) && kept->request->observed.memory_needed <= context.grant) {
      return *kept;
    }
    if (const Costing* kept = plans.costing(tight.bits()); is_current(kept)) return *kept;
    Costing costing = cost();
    costing.made_for = state.bits();
    plans.keep((costing.request->observed.memory_needed <= context.grant ? ample : tight).bits(), costing);
    if (by_class) {
      context.shared.notes.assume(
          {"workloads", "params", "costed by class",
           "a heavy value is costed as itself; another as one with about as many rows, on the same node"});
    }
    return costing;
  }

  Underway start() const {
    const std::vector<Step> first = prepare_reading({&query.bound}, context);
    Costing costing = cost_once();
    for (const TableId id : costing.tables) context.warehouse().count_read(id);
    const Request& request = *costing.request;
    Underway underway{
        .request = costing.request, .rows = request.observed.result_rows, .row = std::move(costing.row)};
    if (request.result_cache_hit == 0) underway.commit = result_keeper(query, select, request, context);
    if (first.empty()) return underway;
    Request longer = request;
    longer.steps.insert(longer.steps.begin(), first.begin(), first.end());
    underway.request = std::make_shared<const Request>(std::move(longer));
    return underway;
  }
};

}  // namespace

Job query_job(const sql::Select& select, const sql::Statement& statement, const Context& context) {
  const auto query = bound_query(select, statement, context);
  if (std::holds_alternative<sql::Select>(statement.body)) {
    if (auto hit = cached_result_job(*query, select, context)) return std::move(*hit);
  }
  return {query->compiled, [&select, &statement, query](const Context& at_start) {
            // While it waited, another table may have taken the name of one of its own.
            const bool is_valid = query->names_version == at_start.warehouse().names_version;
            const auto present = is_valid ? query : bound_query(select, statement, at_start);
            return QueryRun{*present, select, statement, at_start}.start();
          }};
}

}  // namespace poolsim
