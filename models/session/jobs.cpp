#include "models/session/jobs.hpp"

#include "models/core/overloaded.hpp"
#include "models/cost/write_cost.hpp"
#include "models/session/materialized_views.hpp"

namespace poolsim {
namespace {

// Assumed: enough to follow a run, and little enough to print.
constexpr std::size_t most_snapshots = 100;

Job transaction_job(const sql::Transaction& control, const sql::Statement& statement,
                    const Context& context) {
  Transaction& transaction = context.transaction;
  if (control.action == sql::TransactionAction::begin) {
    transaction.require_none();
    return control_job(statement, context, [](const Context& at_end) { at_end.transaction.begin(); });
  }
  transaction.require_open();
  if (control.action == sql::TransactionAction::commit)
    return control_job(statement, context, [](const Context& at_end) { at_end.transaction.commit(); });
  return control_job(statement, context, [](const Context& at_end) { at_end.transaction.roll_back(); });
}

Job wait_job(const sql::WaitFor& wait, const sql::Statement& statement, const Context& context) {
  const Value delay = context.value(*wait.delay, {TypeKind::time});
  const auto* time = std::get_if<Instant>(&delay);
  return control_job(statement, context, {}, time != nullptr ? time_of_day(*time) : Seconds{});
}

Job dbcc_job(const sql::Dbcc& dbcc, const sql::Statement& statement, const Context& context) {
  if (dbcc.command == sql::DbccCommand::drop_result_cache)
    return control_job(statement, context, [](const Context& at_end) { at_end.shared.results.clear(); });
  Heading heading{statement.text};
  if (dbcc.table) heading.locks = {{context.key_of(*dbcc.table), LockMode::shared}};
  const auto request = compiled(std::move(heading), context);
  return {request, [&dbcc, request](const Context& at_start) {
            Warehouse& warehouse = at_start.warehouse();
            TableSnapshot snapshot{at_start.action,        request->command,
                                   dbcc.command,           at_start.now,
                                   dbcc.table.has_value(), at_start.shared.settings.level.nodes()};
            const auto named =
                dbcc.command == sql::DbccCommand::show_view_overhead ? materialized_view : table_or_view;
            if (dbcc.table) snapshot.tables.push_back(warehouse.tables[named(*dbcc.table, at_start)]);
            for (TableId id = 0; id < warehouse.tables.size() && !dbcc.table; ++id) {
              const TableDesign& design = warehouse.tables[id].design;
              if (warehouse.states[id].key.empty() || design.external || is_temporary(design.name)) continue;
              warehouse.bring_up_to(id, at_start.now);
              snapshot.tables.push_back(warehouse.tables[id]);
            }
            auto& snapshots = at_start.shared.snapshots;
            snapshots.push_back(std::move(snapshot));
            if (snapshots.size() > most_snapshots) {
              snapshots.pop_front();
              at_start.shared.notes.assume(
                  {"pool", "snapshots", "the last 100", "DBCC ran more often than that"});
            }
            Request with_steps{.steps = catalog_steps("read the sizes", at_start.shared.settings.profile)};
            return Underway{headed(std::move(with_steps), *request)};
          }};
}

}  // namespace

Job control_job(const sql::Statement& statement, const Context& context, CatalogChange change,
                std::optional<Seconds> time) {
  Request request = *compiled({statement.text}, context);
  request.compile = {};
  request.steps = {{.kind = StepKind::on,
                    .on_control = true,
                    .reason = sql::kind_of(statement),
                    .work = {.fixed = time.value_or(Seconds{context.shared.settings.profile.control_step_s})},
                    .marks = {.is_stated = time.has_value()}}};
  const auto shared = std::make_shared<const Request>(std::move(request));
  return {shared, [shared, change = std::move(change)](const Context&) { return Underway{shared, change}; }};
}

void require_ddl_allowed(const sql::Name& name, const Context& context) {
  if (!is_temporary(name.parts.back())) context.transaction.require_none();
}

Job job_for(const sql::Statement& statement, const ScriptPtr& script, const Context& context) {
  const auto define = [&](const auto& object) {
    context.transaction.require_none();
    return control_job(statement, context,
                       [&object](const Context& at_end) { at_end.warehouse().catalog.define(object); });
  };
  return std::visit(
      Overloaded{
          [&](const sql::Select& select) { return query_job(select, statement, context); },
          [&](const sql::CopyInto& copy) { return copy_job(copy, statement, context); },
          [&](const sql::CreateTable& create) { return create_job(create, statement, context); },
          [&](const sql::CreateExternalTable& create) {
            return create.select ? write_job(statement, context) : create_job(create, statement, context);
          },
          [&](const sql::CreateView& create) {
            return create_job(create, statement, script->typed, context);
          },
          [&](const sql::CreateMaterializedView& create) {
            return view_job(create, statement, script->typed, context);
          },
          [&](const sql::AlterMaterializedView& alter) { return view_job(alter, statement, context); },
          [&](const sql::CreateProcedure& create) { return create_job(create, statement, script, context); },
          [&](const sql::CreateFunction& create) { return create_job(create, statement, context); },
          [&](const sql::CreateFileFormat& format) { return define(format); },
          [&](const sql::CreateDataSource& source) { return define(source); },
          [&](const sql::Drop& drop) {
            if (drop.kind == sql::ObjectKind::index) return drop_index_job(drop, statement, context);
            if (drop.kind == sql::ObjectKind::statistics)
              return drop_statistics_job(drop, statement, context);
            return drop_job(drop, statement, context);
          },
          [&](const sql::Rename& rename) { return rename_job(rename, statement, context); },
          [&](const sql::Truncate& truncate) { return truncate_job(truncate, statement, context); },
          [&](const sql::AlterTable& alter) { return alter_job(alter, statement, context); },
          [&](const sql::CreateIndex& create) { return index_job(create, statement, context); },
          [&](const sql::AlterIndex& alter) { return index_job(alter, statement, context); },
          [&](const sql::CreateStatistics& create) { return statistics_job(create, statement, context); },
          [&](const sql::UpdateStatistics& update) { return statistics_job(update, statement, context); },
          [&](const sql::Dbcc& dbcc) { return dbcc_job(dbcc, statement, context); },
          [&](const sql::Transaction& control) { return transaction_job(control, statement, context); },
          [&](const sql::Manage& manage) { return management_job(manage, statement, context); },
          [&](const sql::AlterDatabase& alter) { return management_job(alter, statement, context); },
          [&](const sql::WaitFor& wait) { return wait_job(wait, statement, context); },
          [&](const auto&) { return write_job(statement, context); },
      },
      statement.body);
}

}  // namespace poolsim
