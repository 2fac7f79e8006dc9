// The check of control flow, variables and calls.
#include "models/session/auditor.hpp"

#include <fmt/core.h>

#include "models/core/overloaded.hpp"
#include "models/core/text.hpp"
#include "models/query/binder.hpp"
#include "models/session/parameters.hpp"
#include "models/session/slide.hpp"
#include "models/session/support.hpp"

namespace poolsim {
namespace {

// A group that the service rejects whatever else exists. All other faults are for the run to meet.
std::optional<Diagnostic> fault_of_itself(const ManagementChange& change) {
  const auto* group = std::get_if<GroupDefinition>(&change);
  if (group == nullptr || group->alters) return std::nullopt;
  try {
    WorkloadManagement().apply(change);
    return std::nullopt;
  } catch (const ManagementError& error) {
    return Diagnostic{error.where(), error.message(), error.suggestion()};
  }
}

}  // namespace

Auditor::Auditor(Program& program, Catalog known, std::size_t first_tables, Intake& intake, Instant start,
                 bool excuses)
    : catalog(std::move(known)),
      program_(program),
      first_tables_(first_tables),
      intake_(intake),
      start_(start),
      excuses_(excuses) {}

void Auditor::read_all(UnrunRoutines* unrun) {
  for (const std::vector<Action>& workload : program_.workloads()) {
    for (const Action& action : workload) {
      owner_ = action.owner;
      facts_ = &found.entries[&action];
      called_.clear();
      read_action(action);
      if (!facts_->has_skips) read_samples(action);
    }
  }
  // Nothing runs these, unless dynamic SQL does.
  facts_ = &found.entries[nullptr];
  read_materialized_views();
  called_ = ever_called_;
  owner_ = "sql";
  const auto once = [&](const std::string& key, const std::function<void()>& read_it) {
    unrun != nullptr ? read_unrun((*unrun)[key], read_it) : read_it();
  };
  for (std::size_t i = 0; i < program_.unrun().size(); ++i) {
    const ScriptPtr& script = program_.unrun()[i];
    once(fmt::format("{:09}", i), [&] { read_routine(script->statements, script, {}); });
  }
  for (const std::string& key : std::set(catalog.schema.procedures)) {
    owner_ = catalog.procedures.at(key).name;
    if (!called_.contains(key)) once(key, [&] { read_procedure(key); });
  }
}

void Auditor::read_unrun(Unrun& routine, const std::function<void()>& read_it) {
  if (!routine.is_sound) {
    const auto trade = [&] {
      std::swap(routine.clues, found.clues);
      std::swap(routine.facts, *facts_);
      std::swap(routine.notes, notes);
      std::swap(routine.has_varying_sql, has_varying_sql);
    };
    const std::size_t earlier = faults.size();
    routine = {};
    trade();
    read_it();
    trade();
    routine.is_sound = faults.size() == earlier;
  }
  has_varying_sql = has_varying_sql || routine.has_varying_sql;
}

void Auditor::attempt(const sql::Statement* statement, const std::function<void()>& check) {
  try {
    check();
  } catch (const ServiceError&) {
    return;  // that is for the run to meet
  } catch (const InputError& error) {
    // Without diagnostics, it names an object that is excused or whose own fault is reported.
    if (error.diagnostics().empty()) return;
    faults.push_back({statement, error.diagnostics(), statement == nullptr || script_->typed});
    facts_->has_skips = true;
  }
}

void Auditor::read_action(const Action& action) {
  const Entry& entry = action.entry;
  attempt(nullptr, [&] {
    if (entry.load)
      found.loads.push_back(
          {&*entry.load, nullptr, table({split_name(entry.load->into.value), entry.load->into.where})});
    if (entry.slide)
      check_slide(table({split_name(entry.slide->value), entry.slide->where}), entry.slide->where);
  });
  const bool has_sql = !entry.load && !entry.slide && !entry.pool_action && entry.parts == 0;
  if (has_sql && action.script->statements.empty()) {
    report_faults("file", {{{entry.sql.file}, "it holds no statement", "write one, or leave the entry out"}},
                  entry.sql.typed, notes);
    facts_->has_skips = true;
  }
  std::vector<Diagnostic> bad;
  const Variables given = declare_parameters(entry.params, catalog.schema, start_, bad);
  if (!bad.empty()) faults.push_back({nullptr, bad, true});
  const auto outer =
      std::exchange(params_, bad.empty() ? std::span(entry.params) : std::span<const Parameter>());
  read_routine(action.script->statements, action.script, {}, given);
  params_ = outer;
}

// The other texts of a logged statement add only their constants, and their own faults.
void Auditor::read_samples(const Action& action) {
  EntryFacts repeated;
  EntryFacts* const own = std::exchange(facts_, &repeated);
  const std::size_t joins = found.clues.joins.size();
  for (std::size_t i = 1; i < action.samples.size(); ++i)
    read_routine(action.samples[i]->statements, action.samples[i], {});
  found.clues.joins.resize(joins);
  facts_ = own;
}

void Auditor::read_routine(const sql::Statements& body, const ScriptPtr& script,
                           const std::vector<sql::VariableDefinition>& parameters, const Variables& given) {
  // Far past the depth at which the run fails.
  constexpr std::size_t deepest_reading = 32;
  if (depth_ >= deepest_reading) return;
  ScriptPtr outer_script = std::exchange(script_, script);
  Variables outer_variables = std::exchange(variables_, given);
  for (const sql::VariableDefinition& parameter : parameters)
    variables_[lower(parameter.name.value)] = {parameter.type.value};
  ++depth_;
  for (const sql::Statement& statement : body) {
    if (statement.starts_batch && parameters.empty()) variables_ = given;
    read(statement);
  }
  --depth_;
  script_ = std::move(outer_script);
  variables_ = std::move(outer_variables);
}

void Auditor::read_all_of(const sql::Statements& statements) {
  for (const sql::Statement& statement : statements) read(statement);
}

void Auditor::read(const sql::Statement& statement) {
  if (program_.passes_over(statement)) return;
  if (has_no_effect(statement)) return notes.assume(no_effect_of(statement, owner_));
  attempt(&statement, [&] {
    if (const auto why = why_unsupported(statement)) throw InputError({*why});
    read_control(statement);
  });
  std::visit(Overloaded{[&](const sql::Block& block) { read_all_of(block.body); },
                        [&](const sql::While& loop) { read_all_of(loop.body); },
                        [&](const sql::If& choice) {
                          read_all_of(choice.then);
                          read_all_of(choice.otherwise);
                        },
                        [&](const sql::TryCatch& guarded) {
                          read_all_of(guarded.body);
                          read_all_of(guarded.handler);
                        },
                        [](const auto&) {}},
             statement.body);
}

void Auditor::read_control(const sql::Statement& statement) {
  const auto values = [&](std::initializer_list<sql::ExpressionPtr> list) {
    for (const sql::ExpressionPtr& value : list) {
      if (value) read_value(*value);
    }
  };
  const auto assigned = [&](const sql::Identifier& name) {
    return read_value({name.where, sql::Variable{name.value}}).type;
  };
  std::visit(Overloaded{[&](const sql::If& choice) { read_condition(*choice.condition); },
                        [&](const sql::While& loop) { read_condition(*loop.condition); },
                        [&](const sql::Return& back) { values({back.value}); },
                        [&](const sql::Throw& error) {
                          values({error.number, error.message});
                        },
                        [&](const sql::RaiseError& error) {
                          values({error.message, error.severity});
                        },
                        [&](const sql::WaitFor& wait) { read_value(*wait.delay, DataType{TypeKind::time}); },
                        [&](const sql::Declare& declare) {
                          for (const auto& one : declare.variables)
                            variables_[lower(one.name.value)] = {one.type.value};
                          for (const auto& one : declare.variables) {
                            if (one.value) read_value(*one.value, one.type.value);
                          }
                        },
                        [&](const sql::SetOption& option) { values({option.argument}); },
                        [&](const sql::SetVariable& set) { read_value(*set.value, assigned(set.variable)); },
                        [&](const sql::SelectVariables& select) {
                          for (const sql::Identifier& name : select.variables) assigned(name);
                          if (!reads_system_views(*select.select.query)) read_query(select.select);
                        },
                        [&](const sql::Execute& call) { read_call(call, statement); },
                        [&](const sql::ExecuteText& call) { read_text(*call.text, nullptr, statement); },
                        [&](const sql::Manage& manage) {
                          if (auto fault = fault_of_itself(manage.change))
                            faults.push_back({nullptr, {std::move(*fault)}, true});
                        },
                        [&](const sql::Select& select) {
                          read_table_statement(statement);
                          try_listed_values(select);
                        },
                        [&](const auto&) { read_table_statement(statement); }},
             statement.body);
}

void Auditor::try_listed_values(const sql::Select& select) {
  if (depth_ > 1) return;  // a procedure has variables of its own
  for (const Variables& trial : with_listed_values(params_, variables_, start_)) {
    Surroundings around = surroundings();
    around.variables = &trial;
    bind_select(select, around);
  }
}

void Auditor::read_call(const sql::Execute& call, const sql::Statement& statement) {
  for (const sql::Argument& argument : call.arguments) {
    if (argument.value) read_value(*argument.value);
  }
  const auto* name = std::get_if<sql::Name>(&call.procedure);
  if (name == nullptr || is_sp_set_session_context(*name)) return;
  if (is_sp_executesql(*name) && !call.arguments.empty() && call.arguments[0].value)
    return read_text(*call.arguments[0].value,
                     call.arguments.size() > 1 ? call.arguments[1].value.get() : nullptr, statement);
  const std::string key = object_key(name->parts);
  if (catalog.schema.procedures.contains(key)) return read_procedure(key);
  if (catalog.schema.broken.contains(key) || is_excused(*name)) return;
  std::vector<std::string> known;
  for_each_near(catalog.procedures, key,
                [&](const Procedure& procedure) { known.push_back(procedure.name); });
  const std::string written = join(name->parts, ".");
  const std::string advice = suggest(written, known);
  throw InputError(name->where, fmt::format("unknown procedure '{}'", written),
                   advice.ends_with('?')
                       ? advice
                       : "give its CREATE PROCEDURE under `sql`, or a stand-in under `procedures`");
}

void Auditor::read_procedure(const std::string& key) {
  ever_called_.insert(key);
  if (!called_.insert(key).second) return;
  const Procedure procedure = catalog.procedures.at(key);
  if (procedure.stand_in == nullptr)
    return read_routine(procedure.definition->body, procedure.script, procedure.definition->parameters);
  for (const Action& action : *procedure.stand_in) read_action(action);
}

void Auditor::read_text(const sql::Expression& text, const sql::Expression* parameters,
                        const sql::Statement& statement) {
  const Variable sql_text = read_value(text, any_text);
  const Variable declared =
      parameters != nullptr ? read_value(*parameters, any_text) : Variable{any_text, Value()};
  // Text that was built from the clock is not the same tomorrow.
  Surroundings tomorrow = surroundings();
  tomorrow.now = add_months(start_, 13) + one_day + one_hour + one_minute + Seconds{1};
  if (!sql_text.value || !declared.value || compute_value(text, any_text, tomorrow, {}) != sql_text) {
    has_varying_sql = true;
    return;
  }
  if (is_null(*sql_text.value)) return;
  const ScriptPtr script = program_.fix_dynamic(statement, to_string(*sql_text.value), script_->typed);
  read_routine(script->statements, script,
               is_null(*declared.value) ? std::vector<sql::VariableDefinition>()
                                        : parse_parameters(to_string(*declared.value), statement.where));
}

Variable Auditor::read_value(const sql::Expression& syntax, const std::optional<DataType>& type) {
  return compute_value(syntax, type, surroundings(),
                       [this](const auto& subquery) { return read_subquery(subquery); });
}

void Auditor::read_condition(const sql::Expression& syntax) {
  compute_condition(syntax, surroundings(), [this](const auto& subquery) { return read_subquery(subquery); });
}

Variable Auditor::read_subquery(const sql::Expression& subquery) {
  const BoundQuery query = read_query(question_for(subquery));
  if (!std::holds_alternative<sql::ScalarSubquery>(subquery.node)) return {{TypeKind::bit}};
  if (reads_system_views(*std::get<sql::ScalarSubquery>(subquery.node).query)) return {any_text};
  if (query.output.size() != 1)
    throw InputError(subquery.where, "this subquery must have one column", "select one value");
  return {query.columns[query.output.front()].type};
}

}  // namespace poolsim
