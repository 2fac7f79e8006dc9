#include "models/session/declarations.hpp"

#include <algorithm>

#include "models/core/overloaded.hpp"
#include "models/core/text.hpp"
#include "models/session/support.hpp"

namespace poolsim {
namespace {

void declare_at_start(const sql::Statement& statement, const ScriptPtr& script, Declarations& all,
                      Notes& notes) {
  const std::string kind = sql::kind_of(statement);
  const auto refuse = [&](const Diagnostic& why) {
    // Without one group, all the others would get what it reserves.
    report_faults(kind, {why}, script->typed || kind.find("WORKLOAD") != std::string::npos, notes);
    ++all.refused;
  };
  const auto nested = [&](const sql::Statements& statements) {
    for (const sql::Statement& inner : statements) declare_at_start(inner, script, all, notes);
  };
  const auto without_effect = [&](const std::string& reason) {
    notes.assume({"sql", kind + " statements", "no effect", reason});
  };
  const auto of_schema = [&] { all.of_schema.push_back({&statement, script->typed}); };
  if (has_no_effect(statement)) return without_effect("they move no data");
  if (std::holds_alternative<sql::Invalid>(statement.body)) of_schema();
  if (const auto why = why_unsupported(statement)) return refuse(*why);
  const Diagnostic not_run{statement.where, kind + " among the definitions is not run",
                           "put it in a workload"};
  std::visit(
      Overloaded{
          [&](const sql::CreateTable& table) {
            is_temporary(table.name.parts.back()) ? refuse(not_run) : of_schema();
          },
          [&](const sql::CreateView&) { of_schema(); },
          [&](const sql::CreateMaterializedView&) { of_schema(); },
          [&](const sql::CreateIndex&) { of_schema(); },
          [&](const sql::CreateExternalTable& table) {
            table.select ? refuse(not_run) : all.external_tables.push_back(&table);
          },
          [&](const sql::CreateStatistics& statistics) { all.statistics.push_back(&statistics); },
          [&](const sql::CreateProcedure& procedure) { all.catalog.define(procedure, script); },
          [&](const sql::CreateFileFormat& format) { all.catalog.define(format); },
          [&](const sql::CreateDataSource& source) { all.catalog.define(source); },
          [&](const sql::Manage& manage) { all.management.push_back(&manage.change); },
          [&](const sql::AlterDatabase& alter) {
            if (alter.level) return refuse(not_run);
            all.catalog.result_cache = alter.result_cache;
          },
          [&](const sql::Drop&) { without_effect("among the definitions, the last one of a name counts"); },
          [&](const sql::Block& block) { nested(block.body); },
          [&](const sql::If& choice) {
            nested(choice.then);
            nested(choice.otherwise);
          },
          [&](const auto&) { refuse(not_run); }},
      statement.body);
}

template <class Kind>
void forget_named(std::vector<const ManagementChange*>& changes, const std::string& name) {
  std::erase_if(changes, [&](const ManagementChange* change) {
    const auto* earlier = std::get_if<Kind>(change);
    return earlier != nullptr && same_name(earlier->name.value, name);
  });
}

// A script that drops a group or classifier before making it means the last definition. Files may come in any
// order, so groups are made before the classifiers that name them.
void apply_management(Declarations& all, Notes& notes) {
  std::vector<const ManagementChange*> kept;
  for (const ManagementChange* change : all.management) {
    if (const auto* group = std::get_if<DropGroup>(change)) {
      forget_named<GroupDefinition>(kept, group->name.value);
    } else if (const auto* classifier = std::get_if<DropClassifier>(change)) {
      forget_named<Classifier>(kept, classifier->name.value);
    } else {
      kept.push_back(change);
    }
  }
  std::ranges::stable_sort(kept, {}, [](const ManagementChange* change) { return change->index(); });
  for (const ManagementChange* change : kept) {
    try {
      all.catalog.management.apply(*change);
    } catch (const ManagementError& error) {
      notes.error(error.where(), error.message(), error.suggestion());
    }
  }
}

bool defines_table(const sql::Statement& statement, const std::string& key) {
  const auto* table = std::get_if<sql::CreateTable>(&statement.body);
  return table != nullptr && object_key(table->name.parts) == key;
}

// One file often holds a table's DDL and the queries on it, and the scenario only its rows.
void lift_definition(const TableDescription& table, Program& program, Declarations& all, Notes& notes) {
  const std::string key = object_key(table.name.value);
  const auto has_type = [](const ColumnDescription& column) { return column.type.has_value(); };
  if (table.like || (!table.columns.empty() && std::ranges::all_of(table.columns, has_type)) ||
      std::ranges::any_of(all.of_schema,
                          [&](const Definition& one) { return defines_table(*one.statement, key); })) {
    return;
  }
  for (const std::vector<Action>& workload : program.workloads()) {
    for (const Action& action : workload) {
      const auto& statements = action.script->statements;
      const auto create =
          std::ranges::find_if(statements, [&](const auto& one) { return defines_table(one, key); });
      if (create == statements.end()) continue;
      all.of_schema.push_back({&*create, action.script->typed});
      // A DROP before it belongs to the definition too.
      for (auto before = statements.begin(); before != create; ++before) {
        const auto pass_over_drop = [&](const sql::Statement& one) {
          const auto* drop = std::get_if<sql::Drop>(&one.body);
          if (drop != nullptr && object_key(drop->objects.front().name.parts) == key) program.pass_over(one);
        };
        pass_over_drop(*before);
        sql::for_each_nested(*before, pass_over_drop);
      }
      program.pass_over(*create);
      return notes.assume({action.owner, "table " + table.name.value, "exists from the start",
                           "the scenario describes its rows, and only this statement its columns"});
    }
  }
}

}  // namespace

Declarations gather_declarations(Program& program, const std::vector<TableDescription>& described,
                                 Notes& notes) {
  Declarations all{.catalog = {.procedures = program.stand_ins()}};
  for (const auto& entry : program.stand_ins()) all.catalog.schema.procedures.insert(entry.first);
  for (const ScriptPtr& script : program.definitions()) {
    for (const sql::Statement& statement : script->statements)
      declare_at_start(statement, script, all, notes);
  }
  apply_management(all, notes);
  for (const TableDescription& table : described) lift_definition(table, program, all, notes);
  return all;
}

}  // namespace poolsim
