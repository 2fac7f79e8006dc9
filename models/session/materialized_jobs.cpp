// CREATE and ALTER MATERIALIZED VIEW.
#include "models/cost/evaluate_write.hpp"
#include "models/schema/ddl.hpp"
#include "models/session/beliefs.hpp"
#include "models/session/jobs.hpp"
#include "models/session/materialized_views.hpp"

namespace poolsim {
namespace {

using DefinitionPtr = std::shared_ptr<const ViewDefinition>;

// Documented: making and keeping up a view does not hold up the queries on its tables. Assumed: writes wait,
// since the view would miss them.
Heading view_heading(const ViewDefinition& view, bool governed, const sql::Statement& statement,
                     const Context& context) {
  context.transaction.require_none();
  Heading heading{.command = statement.text, .governed = governed};
  heading.locks.emplace_back(object_key(view.view.materialized->name.parts), LockMode::exclusive);
  for (const TableId id : view.query().tables)
    heading.locks.emplace_back(context.warehouse().states[id].key, LockMode::exclusive_update);
  return heading;
}

// Works the rows out from the view's tables, as a CTAS would.
Underway fill_view(const DefinitionPtr& view, const sql::Statement& statement, const Request& compiled,
                   const Context& context) {
  const std::vector<Step> first = prepare_reading({&view->query()}, context);
  const Believed believed({&view->query()}, context.warehouse());
  Evaluation evaluation = evaluate_write(view->fill, believed.beliefs(), context.setting(), {});
  context.assume_once(statement.where, evaluation.assumptions);
  evaluation.request.steps.insert(evaluation.request.steps.begin(), first.begin(), first.end());
  for (const TableId id : view->query().tables) context.warehouse().count_read(id);
  Underway underway{headed(std::move(evaluation.request), compiled)};
  if (!evaluation.created) return underway;
  underway.commit = [view, rows = std::move(*evaluation.created)](const Context& at_end) {
    at_end.warehouse().store_view(view, rows);
  };
  return underway;
}

}  // namespace

Job view_job(const sql::CreateMaterializedView& create, const sql::Statement& statement, bool typed,
             const Context& context) {
  const auto define = [&create, typed](const Context& at) {
    at.require_free(create.name);
    return std::make_shared<const ViewDefinition>(
        define_materialized(view_of(create, typed), at.warehouse().catalog.schema));
  };
  const DefinitionPtr view = define(context);
  const auto request =
      compiled(view_heading(*view, true, statement, context), context, view->query().tables.size());
  return {request, [&statement, define, request](const Context& at_start) {
            return fill_view(define(at_start), statement, *request, at_start);
          }};
}

Job view_job(const sql::AlterMaterializedView& alter, const sql::Statement& statement,
             const Context& context) {
  const auto definition = [&alter](const Context& at) {
    return at.warehouse().views.at(materialized_view(alter.name, at));
  };
  const DefinitionPtr view = definition(context);
  Heading heading = view_heading(*view, alter.rebuilds, statement, context);
  if (!alter.rebuilds) {
    return catalog_job(std::move(heading), context, [&alter](const Context& at_start) {
      return [id = materialized_view(alter.name, at_start)](const Context& at_end) {
        at_end.warehouse().disable_view(id);
      };
    });
  }
  context.assume("REBUILD of " + view->view.name, "reads its tables again",
                 "how the service rebuilds a materialized view is not documented");
  const auto request = compiled(std::move(heading), context, view->query().tables.size());
  return {request, [&statement, definition, request](const Context& at_start) {
            return fill_view(definition(at_start), statement, *request, at_start);
          }};
}

}  // namespace poolsim
