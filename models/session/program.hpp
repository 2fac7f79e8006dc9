#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "models/sql/syntax.hpp"
#include "models/workload/workload.hpp"

namespace poolsim {

struct Script {
  sql::Statements statements;
  bool typed = false;  // in the scenario, rather than read from a file
};
using ScriptPtr = std::shared_ptr<const Script>;

// An entry of a workload, or a step of a procedure's stand-in.
struct Action {
  Entry entry;
  std::string owner;               // WORKLOAD.ENTRY
  ScriptPtr script;                // without statements for `load` and `slide`
  std::vector<ScriptPtr> samples;  // of a statement from a log, `script` first
};

struct Procedure {
  std::string name;
  const sql::CreateProcedure* definition = nullptr;  // inside `script`
  ScriptPtr script;
  const std::vector<Action>* stand_in = nullptr;  // runs in place of the definition
};

// All the SQL of a scenario, parsed once.
class Program {
 public:
  Program(const std::vector<SourceText>& definitions, const std::vector<Workload>& workloads,
          const std::vector<StandIn>& stand_ins);

  const std::vector<ScriptPtr>& definitions() const { return definitions_; }
  const std::vector<std::vector<Action>>& workloads() const { return workloads_; }
  const std::map<std::string, Procedure>& stand_ins() const { return stand_ins_; }  // by object_key()

  // Dynamic SQL. Text that is the same at each execution of `call` is parsed once, and can be checked
  // beforehand.
  static ScriptPtr parse_dynamic(const std::string& text, const Position& where, bool typed);
  ScriptPtr fix_dynamic(const sql::Statement& call, const std::string& text, bool typed);
  ScriptPtr fixed_dynamic(const sql::Statement& call) const;  // null if its text varies

  // Some string holds this word, so dynamic SQL may create an object of that name.
  bool quotes(const std::string& word) const;

  // Scripts among the definitions with statements that define nothing. Those are checked, but never run.
  void leave_unrun(const ScriptPtr& script);
  const std::vector<ScriptPtr>& unrun() const { return unrun_; }

  void pass_over(const sql::Statement& statement) { passed_over_.insert(&statement); }
  bool passes_over(const sql::Statement& statement) const { return passed_over_.contains(&statement); }

  std::size_t statement_count() const;  // nested ones too; a file counts once however often it is named

 private:
  ScriptPtr read(const SourceText& source);
  std::vector<Action> read_logged(const Workload& workload);
  std::vector<Action> read(const std::string& owner, const std::vector<Entry>& entries);

  std::vector<ScriptPtr> scripts_, definitions_, unrun_;
  std::vector<std::string> texts_;
  mutable std::optional<std::set<std::string>> quoted_words_;  // in lower case; gathered when first asked for
  std::map<std::pair<std::string, std::size_t>, ScriptPtr> by_file_;  // SQLCMD can give a file several texts
  std::vector<std::vector<Action>> workloads_;
  std::map<std::string, std::vector<Action>> stand_in_steps_;
  std::map<std::string, Procedure> stand_ins_;
  std::map<const sql::Statement*, ScriptPtr> dynamic_;
  std::set<const sql::Statement*> passed_over_;
};

Skipped skip_for(const std::string& kind, const std::vector<Diagnostic>& faults);  // one or more

// What the user typed must be understood; what was read from a file is skipped and listed.
void report_faults(const std::string& kind, const std::vector<Diagnostic>& faults, bool typed, Notes& notes);

}  // namespace poolsim
