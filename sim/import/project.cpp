#include "sim/import/project.hpp"

#include "models/session/auditor.hpp"
#include "models/session/declarations.hpp"
#include "models/session/support.hpp"
#include "sim/history/options.hpp"
#include "sim/scenario/scenario_text.hpp"

namespace poolsim::importing {
namespace {

void add_uses(const EntryFacts& facts, double executions, const Schema& schema, Project& project) {
  const auto table_named = [&](const std::string& key) {
    const auto found = schema.table_index.find(key);
    return found == schema.table_index.end() ? nullptr : &project.tables[found->second];
  };
  for (const std::string& key : facts.tables) {
    if (ProjectTable* table = table_named(key)) table->executions += executions;
  }
  for (const auto& [names, uses] : facts.columns) {
    ProjectTable* table = table_named(names.first);
    const auto column = table != nullptr ? table->design.find_column(names.second) : std::nullopt;
    if (!column) continue;
    ColumnUse& use = table->uses[*column];
    use.joins += executions * uses.joins;
    use.filters += executions * uses.filters;
    use.group_bys += executions * uses.group_bys;
  }
}

template <class Visit>
void for_each_in(const sql::Statements& statements, const Visit& visit) {
  for (const sql::Statement& statement : statements) {
    visit(statement);
    sql::for_each_nested(statement, visit);
  }
}

// Binding is most of the work, and a procedure that nothing calls says nothing of the workloads, unless it
// makes a table that they may read.
void keep_needed_procedures(const Program& program, Catalog& catalog) {
  std::set<std::string> needed;
  std::vector<const sql::Statements*> unread;
  bool calls_are_known = true;
  const auto need = [&](const std::string& key) {
    const auto procedure = catalog.procedures.find(key);
    if (procedure != catalog.procedures.end() && needed.insert(key).second)
      unread.push_back(&procedure->second.definition->body);
  };
  for (const auto& entry : catalog.procedures) {
    for_each_in(entry.second.definition->body, [&](const sql::Statement& statement) {
      const sql::Name* made = table_made_by(statement);
      if (made != nullptr && !is_temporary(made->parts.back())) need(entry.first);
    });
  }
  for (const ScriptPtr& script : program.unrun()) unread.push_back(&script->statements);
  for (const std::vector<Action>& workload : program.workloads()) {
    for (const Action& action : workload) unread.push_back(&action.script->statements);
  }
  while (!unread.empty()) {
    const sql::Statements* statements = unread.back();
    unread.pop_back();
    for_each_in(*statements, [&](const sql::Statement& statement) {
      const auto* call = std::get_if<sql::Execute>(&statement.body);
      const auto* name = call != nullptr ? std::get_if<sql::Name>(&call->procedure) : nullptr;
      if (name != nullptr) need(object_key(name->parts));
      if (std::holds_alternative<sql::ExecuteText>(statement.body) ||
          (name != nullptr && is_sp_executesql(*name)))
        calls_are_known = false;
    });
  }
  if (calls_are_known) catalog.schema.procedures = std::move(needed);
}

}  // namespace

Project read_project(const std::string& yaml) {
  Notes notes;
  const Scenario scenario = read_scenario_text(yaml, "import", notes);
  Program program(scenario.definitions, scenario.workloads, scenario.procedures);
  Declarations declared = gather_declarations(program, scenario.tables, notes);
  Definitions defined = define(declared.of_schema, scenario.tables, notes);
  Project project{.tables = std::vector<ProjectTable>(defined.schema.tables.size()),
                  .views = defined.schema.views.size()};
  for (const auto& [key, id] : defined.schema.table_index)
    project.tables[id] = {key, defined.schema.tables[id], std::move(defined.descriptions[id])};
  for (const auto& [other, key] : defined.schema.other_names) {
    const auto table = defined.schema.table_index.find(key);
    if (table != defined.schema.table_index.end()) project.tables[table->second].other_keys.push_back(other);
  }
  for (const auto& entry : declared.catalog.procedures) project.procedures.push_back(entry.second.name);

  Catalog& catalog = declared.catalog;
  defined.schema.procedures = catalog.schema.procedures;
  catalog.schema = defined.schema;
  for (const sql::CreateExternalTable* table : declared.external_tables) {
    if (catalog.schema.table_index.emplace(object_key(table->name.parts), catalog.schema.tables.size())
            .second)
      catalog.schema.tables.push_back(catalog.design_of(*table));
  }
  if (scenario.workloads.empty()) {
    // One reading finds the uses; the further ones of a check only settle which faults are real.
    Intake intake({}, {}, scenario.files, scenario.start);
    Auditor reading(program, catalog, catalog.schema.tables.size(), intake, scenario.start, true);
    reading.read_all();
    add_uses(reading.found.entries.at(nullptr), 1, defined.schema, project);
  } else {
    keep_needed_procedures(program, catalog);
    const Audit found = audit(program, catalog, scenario.files, scenario.start, notes);
    for (const std::vector<Action>& workload : program.workloads()) {
      for (const Action& action : workload) {
        add_uses(found.entries.at(&action), action.entry.weight, defined.schema, project);
        project.executions += action.entry.weight;
      }
    }
  }
  notes.throw_errors();
  project.skipped = notes.skipped();
  for (const Assumption& assumed : notes.assumptions()) {
    if (assumed.object == "variables" && assumed.field.starts_with("$("))
      project.variables.push_back(assumed.field.substr(2, assumed.field.size() - 3));
    if (assumed.value == history::unread_times || assumed.value == history::unread_columns)
      project.unread.push_back(assumed);
    if (assumed.value == "checked, but not run") project.not_run.push_back(assumed.field);
  }
  return project;
}

}  // namespace poolsim::importing
