// The interpreter's EXEC: procedures, stand-ins and dynamic SQL.
#include <algorithm>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/query/binder.hpp"
#include "models/session/interpreter.hpp"
#include "models/session/support.hpp"

namespace poolsim {

Interpreter::Routine Interpreter::callee() {
  if (routine().depth >= deepest_calls) {
    throw ServiceError(
        217,
        fmt::format("Maximum stored procedure, function, trigger, or view nesting level exceeded (limit {}).",
                    deepest_calls));
  }
  return {.rows_affected = routine().rows_affected, .depth = routine().depth + 1};
}

void Interpreter::pass_arguments(std::span<const sql::Argument> arguments,
                                 const std::vector<sql::VariableDefinition>& parameters, Routine& callee) {
  if (arguments.size() > parameters.size()) {
    throw ServiceError(
        8144, fmt::format("Procedure or function {} has too many arguments specified.", callee.procedure));
  }
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const sql::Argument& argument = arguments[i];
    const auto parameter = std::ranges::find_if(parameters, [&](const sql::VariableDefinition& one) {
      return argument.parameter ? same_name(one.name.value, argument.parameter->value)
                                : &one == &parameters[i];
    });
    if (parameter == parameters.end()) {
      throw ServiceError(8145, fmt::format("{} is not a parameter for procedure {}.",
                                           argument.parameter->value, callee.procedure));
    }
    const std::string name = lower(parameter->name.value);
    if (argument.value) callee.variables[name] = value_of(*argument.value, parameter->type.value);
    if (argument.output)
      callee.outputs.emplace_back(name, std::get<sql::Variable>(argument.value->node).name);
  }
  for (const sql::VariableDefinition& parameter : parameters) {
    const std::string name = lower(parameter.name.value);
    if (callee.variables.contains(name)) continue;
    if (!parameter.value) {
      throw ServiceError(
          201, fmt::format("Procedure or function '{}' expects parameter '{}', which was not supplied.",
                           callee.procedure, parameter.name.value));
    }
    callee.variables[name] = value_of(*parameter.value, parameter.type.value);
  }
}

void Interpreter::call(const sql::Execute& call, const sql::Statement& statement) {
  sql::Name name;
  if (const auto* variable = std::get_if<sql::Identifier>(&call.procedure)) {
    const Variable text = value_of({variable->where, sql::Variable{variable->value}}, any_text);
    if (!text.value) {
      return pass_over(statement,
                       {statement.where, "the procedure's name cannot be computed", "write the name"});
    }
    name.parts = split_name(to_string(*text.value));
  } else {
    name = std::get<sql::Name>(call.procedure);
  }
  if (is_sp_executesql(name) && !call.arguments.empty() && call.arguments.front().value)
    return call_text(*call.arguments.front().value, std::span(call.arguments).subspan(1), statement);
  if (is_sp_set_session_context(name)) return set_session_context(call, statement);

  const Catalog& catalog = context_.warehouse().catalog;
  const std::string key = object_key(name.parts);
  if (!catalog.schema.procedures.contains(key)) {
    throw ServiceError(2812, fmt::format("Could not find stored procedure '{}'.",
                                         std::holds_alternative<sql::Name>(call.procedure)
                                             ? join(name.parts, ".")
                                             : std::get<sql::Identifier>(call.procedure).value));
  }
  const Procedure& procedure = catalog.procedures.at(key);
  Routine next = callee();
  next.procedure = procedure.name;
  if (call.status) next.status = call.status->value;
  if (procedure.stand_in != nullptr) {
    next.actions = *procedure.stand_in;
    for (const sql::Argument& argument : call.arguments) {
      if (argument.output) next.outputs.emplace_back("", std::get<sql::Variable>(argument.value->node).name);
    }
  } else {
    pass_arguments(call.arguments, procedure.definition->parameters, next);
    next.script = procedure.script;
    next.frames = {{.body = &procedure.definition->body}};
  }
  enter(std::move(next));
}

// Classifiers read the key wlm_context. No other key bears on what is simulated.
void Interpreter::set_session_context(const sql::Execute& call, const sql::Statement& statement) {
  const auto text_of = [&](std::size_t position, std::string_view parameter) {
    const sql::Argument* argument = sql::find_argument(call, position, parameter);
    if (argument == nullptr || !argument->value)
      throw ServiceError(
          16903,
          "The \"sp_set_session_context\" procedure was called with an incorrect number of parameters.");
    return value_of(*argument->value, any_text).value;
  };
  const auto key = text_of(0, "@key");
  const auto value = text_of(1, "@value");
  if (key && !same_name(to_string(*key), "wlm_context")) return;
  if (!key || !value)
    return pass_over(statement,
                     {statement.where, "the context cannot be computed", "write it as a constant"});
  context_.identity.context = is_null(*value) ? "" : to_string(*value);
}

// `arguments` are those of sp_executesql after the text.
void Interpreter::call_text(const sql::Expression& text, std::span<const sql::Argument> arguments,
                            const sql::Statement& statement) {
  Routine next = callee();
  next.procedure = "sp_executesql";
  const Variable sql_text = value_of(text, any_text);
  const Variable declared = arguments.empty() || !arguments.front().value
                                ? Variable{any_text, Value()}
                                : value_of(*arguments.front().value, any_text);
  if (!sql_text.value || !declared.value) {
    return pass_over(statement, {statement.where, "the text that it runs cannot be computed",
                                 "give the procedure a stand-in under `procedures`"});
  }
  if (is_null(*sql_text.value)) return;
  if (!is_null(*declared.value))
    pass_arguments(arguments.subspan(1), parse_parameters(to_string(*declared.value), statement.where), next);
  next.script = context_.shared.program.fixed_dynamic(statement);
  next.is_unchecked = !next.script;
  if (!next.script)
    next.script =
        Program::parse_dynamic(to_string(*sql_text.value), statement.where, routine().script->typed);
  next.frames = {{.body = &next.script->statements}};
  enter(std::move(next));
}

}  // namespace poolsim
