#pragma once

#include "models/core/service_error.hpp"
#include "models/load/intake.hpp"
#include "models/query/bound_write.hpp"
#include "models/session/audit.hpp"

namespace poolsim {

// One reading of the whole program, in which tables are made and never dropped.
class Auditor {
 public:
  struct Fault {
    const sql::Statement* statement = nullptr;  // null for an action
    std::vector<Diagnostic> diagnostics;
    bool typed = true;
  };

  // What was found in a script or procedure that no workload runs. Those are most of a large project, so one
  // without a fault is not read again.
  struct Unrun {
    QueryClues clues;
    EntryFacts facts;
    Notes notes;
    bool is_sound = false, has_varying_sql = false;
  };
  using UnrunRoutines = std::map<std::string, Unrun>;

  // `first_tables` of the catalog's exist from the start. With `excuses`, a missing object that a string
  // names is taken to be made by dynamic SQL.
  Auditor(Program& program, Catalog catalog, std::size_t first_tables, Intake& intake, Instant start,
          bool excuses);

  // What no workload runs adds to `unrun` if that is given, and otherwise to `found` and `notes`.
  void read_all(UnrunRoutines* unrun = nullptr);

  Catalog catalog;
  Audit found;
  std::vector<Fault> faults;
  Notes notes;  // assumptions, and clauses that are skipped
  bool has_varying_sql = false;

 private:
  // auditor.cpp
  void read_unrun(Unrun& routine, const std::function<void()>& read_it);
  void read_action(const Action& action);
  void read_samples(const Action& action);
  void read_routine(const sql::Statements& body, const ScriptPtr& script,
                    const std::vector<sql::VariableDefinition>& parameters, const Variables& given = {});
  void read_all_of(const sql::Statements& statements);
  void read(const sql::Statement& statement);
  void read_control(const sql::Statement& statement);
  void try_listed_values(const sql::Select& select);
  void read_call(const sql::Execute& call, const sql::Statement& statement);
  void read_procedure(const std::string& key);
  void read_text(const sql::Expression& text, const sql::Expression* parameters,
                 const sql::Statement& statement);
  Variable read_value(const sql::Expression& syntax, const std::optional<DataType>& type = {});
  void read_condition(const sql::Expression& syntax);
  Variable read_subquery(const sql::Expression& subquery);
  void attempt(const sql::Statement* statement, const std::function<void()>& check);

  // audit_tables.cpp
  void read_materialized_views();
  void read_table_statement(const sql::Statement& statement);
  void read_write(const sql::Statement& statement);
  void read_copy(const sql::CopyInto& copy);
  void read_alter(const sql::AlterTable& alter);
  BoundQuery read_query(const sql::Select& select);
  void note_uses(const BoundQuery& query);
  TableDesign& table(const sql::Name& name);
  void create(const sql::Name& name, TableDesign design);
  bool is_run() { return facts_ != &found.entries[nullptr]; }
  bool is_excused(const sql::Name& name);
  Surroundings surroundings();

  Program& program_;
  std::size_t first_tables_;
  Intake& intake_;  // keeps the exports that earlier readings met
  Instant start_;
  bool excuses_;
  std::string owner_;
  EntryFacts* facts_ = nullptr;
  std::set<std::string> called_, ever_called_;
  ScriptPtr script_;
  Variables variables_;
  std::span<const Parameter> params_;  // of the entry being read
  std::size_t depth_ = 0;
};

}  // namespace poolsim
