// Statements on workload groups, classifiers, roles and the database.
#include "models/session/jobs.hpp"

namespace poolsim {
namespace {

template <class Edit>
Job with_request(Job job, Edit edit) {
  Request request = *job.compiled;
  edit(request);
  const auto edited = std::make_shared<const Request>(std::move(request));
  return {edited, [edited, evaluate = std::move(job.evaluate)](const Context& at_start) {
            Underway underway = evaluate(at_start);
            underway.request = edited;
            return underway;
          }};
}

}  // namespace

Job management_job(const sql::Manage& manage, const sql::Statement& statement, const Context& context) {
  context.transaction.require_none();
  const double reserves =
      context.warehouse().catalog.management.added_reservation(manage.change, context.shared.settings.level);
  return with_request(control_job(statement, context,
                                  [&manage](const Context& at_end) {
                                    at_end.warehouse().catalog.management.apply(manage.change);
                                  }),
                      [&](Request& request) { request.reserves_pct = reserves; });
}

Job management_job(const sql::AlterDatabase& alter, const sql::Statement& statement, const Context& context) {
  context.transaction.require_none();
  return with_request(control_job(statement, context,
                                  [&alter](const Context& at_end) {
                                    if (alter.result_cache)
                                      at_end.shared.settings.result_cache = *alter.result_cache;
                                  }),
                      [&](Request& request) {
                        if (alter.level) request.pool_action = {PoolAction::Kind::scale, alter.level};
                      });
}

}  // namespace poolsim
