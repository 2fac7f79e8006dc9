#include "models/session/program.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

#include "models/core/text.hpp"
#include "models/sql/lexer.hpp"
#include "models/sql/parser.hpp"
#include "models/workload/log.hpp"

namespace poolsim {
namespace {

std::set<std::string> words_in(std::string_view text) {
  const auto is_letter = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '_' || c == '#' || c >= 0x80;
  };
  std::set<std::string> words;
  for (const auto* at = text.begin(); (at = std::find_if(at, text.end(), is_letter)) != text.end();) {
    const auto* first = std::exchange(at, std::find_if_not(at, text.end(), is_letter));
    words.insert(lower({first, at}));
  }
  return words;
}

// A statement is listed once, however often it is read or met.
void skip_once(Skipped skipped, Notes& notes) {
  const auto is_same = [&](const Skipped& other) {
    return other.where.line == skipped.where.line && other.where.column == skipped.where.column &&
           other.reason == skipped.reason && file_of(other.where) == file_of(skipped.where);
  };
  if (std::ranges::none_of(notes.skipped(), is_same)) notes.skip(std::move(skipped));
}

}  // namespace

Program::Program(const std::vector<SourceText>& definitions, const std::vector<Workload>& workloads,
                 const std::vector<StandIn>& stand_ins) {
  for (const SourceText& source : definitions) definitions_.push_back(read(source));
  by_file_.clear();  // the same statement can be passed over as a definition and run as a step
  for (const Workload& workload : workloads)
    workloads_.push_back(workload.log ? read_logged(workload) : read(workload.name, workload.entries));
  for (const StandIn& procedure : stand_ins) {
    const std::string key = object_key(procedure.name.value);
    stand_in_steps_[key] = read(procedure.name.value, procedure.steps);
    stand_ins_[key] = {.name = procedure.name.value, .stand_in = &stand_in_steps_[key]};
  }
}

ScriptPtr Program::read(const SourceText& source) {
  const bool is_file = !source.typed && source.file;
  const std::pair file{is_file ? *source.file : "", std::hash<std::string>()(source.text)};
  if (is_file && by_file_.contains(file)) return by_file_.at(file);
  texts_.push_back(source.text);
  scripts_.push_back(std::make_shared<const Script>(
      Script{source.text.empty() ? sql::Statements() : sql::parse_script(source), source.typed}));
  if (is_file) by_file_[file] = scripts_.back();
  return scripts_.back();
}

std::vector<Action> Program::read(const std::string& owner, const std::vector<Entry>& entries) {
  std::vector<Action> actions;
  actions.reserve(entries.size());
  for (const Entry& entry : entries) actions.push_back({entry, owner + "." + entry.name, read(entry.sql)});
  return actions;
}

std::vector<Action> Program::read_logged(const Workload& workload) {
  std::vector<Action> actions;
  actions.reserve(workload.entries.size());
  for (const LoggedStatement& statement : workload.log->statements) {
    const Entry& entry = workload.entries[actions.size()];
    Action& action = actions.emplace_back(Action{entry, workload.name + "." + entry.name, read(entry.sql)});
    action.samples = {action.script};
    for (std::size_t i = 1; i < statement.samples.size(); ++i)
      action.samples.push_back(
          std::make_shared<const Script>(Script{sql::parse_script(statement.samples[i].sql)}));
  }
  return actions;
}

ScriptPtr Program::parse_dynamic(const std::string& text, const Position& where, bool typed) {
  const SourceText source{text, where.file, {{0, where.line, where.column}}, typed};
  return std::make_shared<const Script>(Script{sql::parse_script(source), typed});
}

ScriptPtr Program::fix_dynamic(const sql::Statement& call, const std::string& text, bool typed) {
  ScriptPtr& script = dynamic_[&call];
  if (!script) script = scripts_.emplace_back(parse_dynamic(text, call.where, typed));
  return script;
}

ScriptPtr Program::fixed_dynamic(const sql::Statement& call) const {
  const auto found = dynamic_.find(&call);
  return found == dynamic_.end() ? nullptr : found->second;
}

void Program::leave_unrun(const ScriptPtr& script) {
  if (unrun_.empty() || unrun_.back() != script) unrun_.push_back(script);
}

bool Program::quotes(const std::string& word) const {
  if (!quoted_words_) {
    std::set<std::string>& words = quoted_words_.emplace();
    for (const std::string& text : texts_) {
      for (const sql::Token& token : sql::tokenize(text)) {
        if (token.is_string()) words.merge(words_in(token.text));
      }
    }
  }
  return std::ranges::all_of(words_in(word),
                             [&](const std::string& one) { return quoted_words_->contains(one); });
}

std::size_t Program::statement_count() const {
  std::size_t count = 0;
  for (const ScriptPtr& script : scripts_) {
    count += script->statements.size();
    for (const sql::Statement& statement : script->statements) {
      sql::for_each_nested(statement, [&](const sql::Statement& inner) {
        count += std::holds_alternative<sql::Block>(inner.body) ? 0 : 1;
      });
    }
  }
  return count;
}

Skipped skip_for(const std::string& kind, const std::vector<Diagnostic>& faults) {
  std::vector<std::string> reasons;
  reasons.reserve(faults.size());
  for (const Diagnostic& fault : faults)
    reasons.push_back(to_string(Diagnostic{{}, fault.cause, fault.suggestion}));
  return {faults.front().where, kind.empty() ? "statement" : kind, join(reasons, "; ")};
}

void report_faults(const std::string& kind, const std::vector<Diagnostic>& faults, bool typed, Notes& notes) {
  if (faults.empty()) return;
  typed ? notes.error(InputError(faults)) : skip_once(skip_for(kind, faults), notes);
}

}  // namespace poolsim
