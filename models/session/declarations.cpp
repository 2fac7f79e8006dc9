#include "models/session/declarations.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "models/core/overloaded.hpp"
#include "models/core/text.hpp"
#include "models/query/binder.hpp"
#include "models/schema/changes.hpp"
#include "models/session/derived_tables.hpp"
#include "models/session/support.hpp"

namespace poolsim {
namespace {

// Sorts the statements under `sql`. Those that define nothing are left for the audit to check, and never run.
class Declarer {
 public:
  Declarer(Program& program, Declarations& all, Notes& notes) : program_(program), all_(all), notes_(notes) {
    for (const std::vector<Action>& workload : program.workloads()) {
      for (const Action& action : workload) run_files_.insert(file_of({action.entry.sql.file}));
    }
  }

  void declare(const sql::Statements& statements, const ScriptPtr& script) {
    for (const sql::Statement& statement : statements) {
      const auto nested = [&](const auto&... parts) { (declare(parts, script), ...); };
      std::visit(Overloaded{[&](const sql::Block& block) { nested(block.body); },
                            [&](const sql::If& choice) { nested(choice.then, choice.otherwise); },
                            [&](const sql::While& loop) { nested(loop.body); },
                            [&](const sql::TryCatch& guarded) { nested(guarded.body, guarded.handler); },
                            [&](const auto&) {
                              defines(statement, script) ? program_.pass_over(statement)
                                                         : leave(statement, script);
                            }},
                 statement.body);
    }
  }

  void finish(const std::vector<TableDescription>& described) {
    const std::set<const sql::Statement*> derived = derive_tables(all_, described, notes_);
    for (const auto& [statement, script] : from_queries_) {
      if (derived.contains(statement)) {
        program_.pass_over(*statement);
      } else {
        list_as_unrun(*statement, script);
      }
    }
    for (const auto& [kind, tally] : unrun_) {
      notes_.assume(
          {"sql", kind + " statements", "checked, but not run",
           fmt::format("{} among the definitions, first at {}; put in a workload those that should run",
                       tally.count, to_string(tally.first))});
    }
  }

 private:
  void refuse(const sql::Statement& statement, const Diagnostic& why, const ScriptPtr& script) {
    const std::string kind = sql::kind_of(statement);
    // Without one group, all the others would get what it reserves.
    if (script->typed || kind.find("WORKLOAD") != std::string::npos) {
      notes_.error(InputError({why}));
    } else {
      notes_.skip(skip_for(kind, {why}));
    }
    program_.pass_over(statement);
    ++all_.refused;
  }

  void list_as_unrun(const sql::Statement& statement, const ScriptPtr& script) {
    program_.leave_unrun(script);
    ++unrun_.try_emplace(sql::kind_of(statement), Tally{statement.where}).first->second.count;
  }

  void leave(const sql::Statement& statement, const ScriptPtr& script) {
    const auto* table = std::get_if<sql::CreateTableAs>(&statement.body);
    // If a workload runs the file, the table is the workload's to make.
    if (table != nullptr && !is_temporary(table->name.parts.back()) &&
        (script->typed || !run_files_.contains(file_of(statement.where)))) {
      all_.of_schema.push_back({&statement, script->typed});
      from_queries_.emplace_back(&statement, script);
    } else if (script->typed) {
      refuse(statement,
             {statement.where, sql::kind_of(statement) + " among the definitions is not run",
              "put it in a workload"},
             script);
    } else {
      list_as_unrun(statement, script);
    }
  }

  // As dbt and SSMS write a definition that must not begin a batch. False unless the text is a constant.
  bool declare_dynamic(const sql::Expression& text, const sql::Statement& call, const ScriptPtr& script) {
    const Schema nothing;
    std::optional<Value> value;
    try {
      value = compute_value(text, any_text, {nothing, {}}, {}).value;
    } catch (const std::runtime_error&) {
      return false;  // it reads a variable or a table, or is faulty: the audit will tell
    }
    if (!value || is_null(*value)) return false;
    const ScriptPtr inner = program_.fix_dynamic(call, to_string(*value), script->typed);
    declare(inner->statements, inner);
    return true;
  }

  // False if the statement does something other than say what exists.
  bool defines(const sql::Statement& statement, const ScriptPtr& script) {
    const auto kept = [](auto& list, auto item) {
      list.push_back(item);
      return true;
    };
    const auto of_schema = [&] { return kept(all_.of_schema, Definition{&statement, script->typed}); };
    const auto of_table = [&](const sql::Name& table) {
      return !is_temporary(table.parts.back()) && of_schema();
    };
    const auto in_catalog = [&](const auto&... parts) {
      all_.catalog.define(parts...);
      return true;
    };
    const auto without_effect = [&](const std::string& reason) {
      notes_.assume({"sql", sql::kind_of(statement) + " statements", "no effect", reason});
      return true;
    };
    if (has_no_effect(statement)) {
      notes_.assume(no_effect_of(statement, "sql"));
      return true;
    }
    if (const auto why = why_unsupported(statement)) {
      refuse(statement, *why, script);
      return of_schema();
    }
    return std::visit(
        Overloaded{
            [&](const sql::CreateTable& table) { return of_table(table.name); },
            [&](const sql::CreateIndex& index) { return of_table(index.table); },
            [&](const sql::AlterTable& alter) { return changes_columns(alter) && of_table(alter.table); },
            [&](const sql::CreateView&) { return of_schema(); },
            [&](const sql::CreateMaterializedView&) { return of_schema(); },
            [&](const sql::CreateFunction&) { return of_schema(); },
            [&](const sql::Rename& rename) {
              return !rename.column && of_schema() &&
                     without_effect("among the definitions, they only give a second name to an object");
            },
            [&](const sql::CreateExternalTable& table) {
              return !table.select && kept(all_.external_tables, &table);
            },
            [&](const sql::CreateStatistics& statistics) { return kept(all_.statistics, &statistics); },
            [&](const sql::CreateProcedure& procedure) { return in_catalog(procedure, script); },
            [&](const sql::CreateFileFormat& format) { return in_catalog(format); },
            [&](const sql::CreateDataSource& source) { return in_catalog(source); },
            [&](const sql::Manage& manage) { return kept(all_.management, &manage.change); },
            [&](const sql::AlterDatabase& alter) {
              if (!alter.level) all_.catalog.result_cache = alter.result_cache;
              return !alter.level;
            },
            [&](const sql::Drop&) {
              return without_effect("among the definitions, the last one of a name counts");
            },
            [&](const sql::SetOption&) { return without_effect("they move no data"); },
            [&](const sql::ExecuteText& call) { return declare_dynamic(*call.text, statement, script); },
            [&](const sql::Execute& call) {
              const auto* name = std::get_if<sql::Name>(&call.procedure);
              return name != nullptr && is_sp_executesql(*name) && call.arguments.size() == 1 &&
                     call.arguments[0].value && declare_dynamic(*call.arguments[0].value, statement, script);
            },
            [](const auto&) { return false; }},
        statement.body);
  }

  struct Tally {
    Position first;
    std::size_t count = 0;
  };

  Program& program_;
  Declarations& all_;
  Notes& notes_;
  std::set<std::string> run_files_;
  std::vector<std::pair<const sql::Statement*, ScriptPtr>> from_queries_;
  std::map<std::string, Tally> unrun_;  // by kind
};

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
  if (table.like || (!table.columns.empty() && std::ranges::all_of(table.columns, has_type))) return;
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
  Declarer declarer(program, all, notes);
  for (const ScriptPtr& script : program.definitions()) declarer.declare(script->statements, script);
  apply_management(all, notes);
  const std::set<std::string> defined = tables_with_ddl(all.of_schema);
  for (const TableDescription& table : described) {
    if (!defined.contains(object_key(table.name.value))) lift_definition(table, program, all, notes);
  }
  declarer.finish(described);
  return all;
}

}  // namespace poolsim
