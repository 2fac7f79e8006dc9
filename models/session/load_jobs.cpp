#include <algorithm>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/load/load_steps.hpp"
#include "models/schema/ddl.hpp"
#include "models/session/jobs.hpp"
#include "models/session/materialized_views.hpp"

namespace poolsim {
namespace {

Underway deliver(const Delivery& delivery, TableId target, const Request& compiled, const Context& context) {
  Warehouse& warehouse = context.warehouse();
  Evaluation evaluation = warehouse.intake.load(delivery, target, warehouse.catalog.schema, context.setting(),
                                                context.shared.notes);
  context.assume_once(delivery.rows.where, evaluation.assumptions);
  return underway_with_upkeep(std::move(evaluation), compiled, context);
}

// The table is made at the end with its rows in it, so that a failed COPY leaves none behind.
Underway deliver_to_new_table(const Delivery& delivery, const sql::Name& name, const Request& compiled,
                              const Context& context) {
  Warehouse& warehouse = context.warehouse();
  require_ddl_allowed(name, context);
  context.require_free(name);
  const std::string key = context.key_of(name);
  const TableId id = warehouse.add(
      key, empty_table(Intake::design_for(display_name(name.parts), delivery.rows), {}, context));
  Evaluation evaluation;
  try {
    evaluation = warehouse.intake.load(delivery, id, warehouse.catalog.schema, context.setting(),
                                       context.shared.notes);
  } catch (const std::runtime_error&) {
    warehouse.drop(id);
    throw;
  }
  warehouse.drop(id);
  context.assume_once(delivery.rows.where, evaluation.assumptions);
  return {headed(std::move(evaluation.request), compiled),
          [key, table = std::move(evaluation.effect->after)](const Context& at_end) {
            at_end.warehouse().add(key, table);
          },
          evaluation.rows};
}

ColumnList columns_filled(const sql::CopyInto& copy, const TableDesign& design) {
  ColumnList columns;
  for (const sql::CopyColumn& named : copy.columns) {
    const auto column = design.find_column(named.name.value);
    if (!column) throw ServiceError(207, fmt::format("Invalid column name '{}'.", named.name.value));
    if (std::ranges::count(columns, *column) > 0) {
      throw ServiceError(264,
                         fmt::format("The column name '{}' is specified more than once in the column list.",
                                     named.name.value));
    }
    columns.push_back(*column);
  }
  return columns;
}

std::string command_of(const LoadAction& load, const NewRows& rows) {
  constexpr std::array verbs{"COPY INTO", "INSERT by PolyBase INTO", "INSERT BULK", "INSERT VALUES INTO"};
  return fmt::format("{} {} ({} rows)", verbs.at(static_cast<std::size_t>(load.method)), load.into.value,
                     format_count(static_cast<double>(rows.rows)));
}

}  // namespace

Job copy_job(const sql::CopyInto& copy, const sql::Statement& statement, const Context& context) {
  const bool creates = copy.auto_create_table && !context.find(copy.table);
  const auto request =
      compiled({statement.text,
                copy.label.value_or(""),
                true,
                {{context.key_of(copy.table), creates ? LockMode::exclusive : LockMode::shared_update}}},
               context);
  return {request, [&copy, request](const Context& at_start) {
            const Warehouse& warehouse = at_start.warehouse();
            Delivery delivery{.rows = warehouse.intake.files_at(copy.locations)};
            // A statement that says nothing of the format leaves it to the description of the files.
            const bool says_format = copy.file_type || copy.compression || copy.file_format;
            const auto format = warehouse.catalog.format_of(copy);
            const bool is_described_gzip = format == FileFormat::csv && !copy.compression &&
                                           delivery.rows.format &&
                                           delivery.rows.format->value == FileFormat::gzip;
            if (format && !is_described_gzip && (says_format || !delivery.rows.format))
              delivery.rows.format = {*format, copy.table.where};
            if (copy.auto_create_table && !at_start.find(copy.table))
              return deliver_to_new_table(delivery, copy.table, *request, at_start);
            const TableId target = at_start.table(copy.table);
            if (!warehouse.intake.holds_export(copy.locations)) {
              delivery.rows =
                  warehouse.intake.grown(std::move(delivery.rows), warehouse.tables[target].design,
                                         at_start.now, at_start.shared.notes);
            }
            delivery.columns = columns_filled(copy, warehouse.tables[target].design);
            return deliver(delivery, target, *request, at_start);
          }};
}

// Batches that commit one by one hold their lock only briefly each. Assumed: only Exclusive waits for them
// all.
Job load_job(const LoadAction& load, const Context& context) {
  const sql::Name into{split_name(load.into.value), load.into.where};
  const Warehouse& warehouse = context.warehouse();
  Delivery delivery{load.method, load.batch, load.rows};
  if (const auto target = context.find(into)) {
    delivery.rows = warehouse.intake.grown(load.rows, warehouse.tables[*target].design, context.now,
                                           context.shared.notes);
  }
  const std::int64_t commits = context.transaction.is_open() ? 1 : batches_of(delivery);
  const auto request =
      compiled({command_of(load, delivery.rows),
                "",
                load.method != LoadMethod::insert,
                {{context.key_of(into), commits > 1 ? LockMode::shared : LockMode::shared_update}}},
               context);
  return {request, [delivery, into, commits, request](const Context& at_start) {
            Underway underway = deliver(delivery, at_start.table(into), *request, at_start);
            if (commits == 1) return underway;
            underway.transactions = static_cast<double>(commits);
            underway.keep = [delivery, into, request](const Context& at_end, double batches) {
              Delivery part = delivery;
              part.rows.rows = std::min(
                  part.rows.rows, static_cast<std::int64_t>(batches) * (part.batch ? part.batch->value : 1));
              deliver(part, at_end.table(into), *request, at_end).commit(at_end);
            };
            return underway;
          }};
}

}  // namespace poolsim
