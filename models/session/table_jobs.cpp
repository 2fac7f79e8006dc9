// TRUNCATE TABLE and ALTER TABLE.
#include <fmt/core.h>

#include "models/core/overloaded.hpp"
#include "models/cost/write_cost.hpp"
#include "models/session/jobs.hpp"
#include "models/session/materialized_views.hpp"
#include "models/session/redesign.hpp"

namespace poolsim {
namespace {

Value boundary_of(const sql::Expression& boundary, const TableDesign& design, const Context& context) {
  if (!design.partitioning) throw ServiceError(0, fmt::format("Table '{}' is not partitioned.", design.name));
  return context.value(boundary, design.columns[design.partitioning->column].type);
}

void require_no_nulls(const Redesign& change, const StoredTable& table) {
  for (std::size_t c = 0; c < change.origins.size() && table.contents.rows > 0; ++c) {
    const Column& column = change.design.columns[c];
    if (column.nullable) continue;
    if (!change.origins[c] && !column.default_value) {
      throw ServiceError(
          4901,
          fmt::format("ALTER TABLE only allows columns to be added that can contain nulls, or have a "
                      "DEFAULT definition specified. Column '{}' cannot be added to non-empty table '{}'.",
                      column.name, table.design.name));
    }
    if (change.origins[c] && table.design.columns[*change.origins[c]].nullable &&
        table.contents.columns[*change.origins[c]].values->nulls > 0) {
      throw ServiceError(
          515, fmt::format(
                   "Cannot insert the value NULL into column '{}', table '{}'; column does not allow nulls.",
                   column.name, table.design.name));
    }
  }
}

Job switch_job(const sql::Name& source, const sql::SwitchPartition& change, const sql::Statement& statement,
               const Context& context) {
  context.transaction.require_none();
  const Heading heading{.command = statement.text,
                        .locks = {{context.key_of(source), LockMode::exclusive},
                                  {context.key_of(change.target), LockMode::exclusive}}};
  return catalog_job(heading, context, [&](const Context& at_start) {
    const TableId from = at_start.table(source), to = at_start.table(change.target);
    if (from == to) {
      throw ServiceError(
          4955, "ALTER TABLE SWITCH statement failed. The source table and target table are the same.");
    }
    for (const TableId id : {from, to})
      require_no_enabled_view(id, "SWITCH a partition of", at_start.warehouse());
    StoredTable giver = at_start.warehouse().tables[from], taker = at_start.warehouse().tables[to];
    switch_partition(giver, partition_named(change.partition, giver.design, at_start), taker,
                     partition_named(change.target_partition, taker.design, at_start),
                     change.truncate_target);
    return [from, to, giver = std::move(giver), taker = std::move(taker)](const Context& at_end) {
      at_end.warehouse().replace(from, giver);
      at_end.warehouse().replace(to, taker);
      for (const TableId id : {from, to}) ++at_end.warehouse().states[id].activity.writes;
    };
  });
}

}  // namespace

std::optional<std::size_t> partition_named(const sql::ExpressionPtr& syntax, const TableDesign& design,
                                           const Context& context) {
  if (!syntax) return std::nullopt;
  const Value value = context.value(*syntax, {TypeKind::integer});
  const auto* number = std::get_if<double>(&value);
  if (number != nullptr && *number >= 1 && *number <= static_cast<double>(design.partition_count()))
    return static_cast<std::size_t>(*number) - 1;
  throw ServiceError(
      7722, fmt::format("Invalid partition number {} specified for table '{}', partition number can range "
                        "from 1 to {}.",
                        to_string(value), design.name, design.partition_count()));
}

Job change_job(const sql::Name& table, LockMode mode, bool governed, const sql::Statement& statement,
               const Context& context, ChooseChange choose) {
  require_ddl_allowed(table, context);
  const auto request = compiled({statement.text, "", governed, {{context.key_of(table), mode}}}, context);
  return {request, [&table, &statement, request, choose = std::move(choose)](const Context& at_start) {
            const TableId id = at_start.table(table);
            if (at_start.warehouse().tables[id].design.external)
              throw ServiceError(46518, fmt::format("The feature '{}' is not supported with external tables.",
                                                    sql::kind_of(statement)));
            CatalogChange then;
            const Change change = choose(id, at_start, then);
            const auto* redesign = std::get_if<Redesign>(&change);
            if (redesign != nullptr) require_columns_kept(id, *redesign, at_start.warehouse());
            Underway underway = underway_with(
                evaluate_change(id, change, sql::kind_of(statement), at_start.setting()), *request, at_start);
            underway.commit = [id, write = std::move(underway.commit), then,
                               origins = redesign != nullptr ? std::optional(redesign->origins)
                                                             : std::nullopt](const Context& at_end) {
              write(at_end);
              if (origins) at_end.warehouse().states[id].statistics.renumber(*origins);
              if (origins) rebind_views_on(id, at_end.warehouse());
              if (then) then(at_end);
            };
            return underway;
          }};
}

Job truncate_job(const sql::Truncate& truncate, const sql::Statement& statement, const Context& context) {
  context.transaction.require_none();
  return change_job(truncate.table, LockMode::exclusive, false, statement, context,
                    [](TableId id, const Context& at_start, CatalogChange&) {
                      require_no_enabled_view(id, "TRUNCATE TABLE", at_start.warehouse());
                      return Truncate();
                    });
}

Job alter_job(const sql::AlterTable& alter, const sql::Statement& statement, const Context& context) {
  if (const auto* change = std::get_if<sql::SwitchPartition>(&alter.action))
    return switch_job(alter.table, *change, statement, context);
  const auto choose = [&alter](TableId id, const Context& at_start, CatalogChange&) {
    const TableDesign& design = at_start.warehouse().tables[id].design;
    return std::visit(Overloaded{[&](const sql::SplitRange& split) -> Change {
                                   return SplitRange{boundary_of(*split.boundary, design, at_start)};
                                 },
                                 [&](const sql::MergeRange& merge) -> Change {
                                   return MergeRange{boundary_of(*merge.boundary, design, at_start)};
                                 },
                                 [&](const sql::SwitchPartition&) -> Change { return unchanged(design); },
                                 [&](const auto& columns) -> Change {
                                   Redesign change = redesigned(design, columns);
                                   require_no_nulls(change, at_start.warehouse().tables[id]);
                                   change.memory = at_start.setting().grant;
                                   return change;
                                 }},
                      alter.action);
  };
  return change_job(alter.table, LockMode::exclusive, false, statement, context, choose);
}

}  // namespace poolsim
