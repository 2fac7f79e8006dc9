// Calls of the user's functions.
#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/query/bind_query.hpp"
#include "models/query/function_body.hpp"
#include "models/query/unknowns.hpp"
#include "models/sql/syntax.hpp"

namespace poolsim {
namespace {

// Null, with a fault recorded, if there is none of that name and kind.
const sql::CreateFunction* function_named(const sql::Name& name, bool gives_table, Binding& binding) {
  const Schema& schema = binding.schema;
  const std::string key = object_key(name.parts), written = join(name.parts, ".");
  if (const auto found = schema.functions.find(key); found != schema.functions.end()) {
    if ((found->second->query != nullptr) == gives_table) return found->second.get();
    binding.error(
        name.where,
        fmt::format("{} gives {}", written, gives_table ? "a value, not a table" : "a table, not a value"),
        gives_table ? "call it in the select list" : "call it in FROM");
  } else if (schema.broken.contains(key)) {
    binding.met_broken_object();
  } else {
    std::vector<std::string> known;
    for_each_near(schema.functions, key,
                  [&](const auto& function) { known.push_back(join(function->name.parts, ".")); });
    const std::string advice = suggest(written, known);
    binding.error(name.where, fmt::format("unknown function '{}'", written),
                  advice.ends_with('?') ? advice : "give its CREATE FUNCTION under `sql`");
  }
  return nullptr;
}

// Each as its parameter's type. Nothing after a fault.
std::optional<Locals> arguments_of(const sql::CreateFunction& function, const sql::Call& call,
                                   const Position& where, const Site& site) {
  const std::size_t count = function.parameters.size();
  if (!has_argument_count(call, count, count, where, site.binding)) return std::nullopt;
  Locals arguments;
  for (std::size_t i = 0; i < count; ++i) {
    const sql::VariableDefinition& parameter = function.parameters[i];
    const auto* variable = std::get_if<sql::Variable>(&call.arguments[i]->node);
    const sql::ExpressionPtr& given =
        variable != nullptr && variable->name == sql::default_argument ? parameter.value : call.arguments[i];
    const ExprPtr value = given ? bind_value(*given, site) : constant_expr({}, {});
    arguments[lower(parameter.name.value)] =
        checked_cast({value, call.arguments[i]->where}, parameter.type.value, nullptr, false, site.binding);
  }
  return arguments;
}

// UNTRANSLATED.f(...) is how the translator of another dialect passes on a function that T-SQL lacks.
ExprPtr bind_untranslated(const sql::Call& call, const Site& site) {
  std::vector<ExprPtr> values(call.arguments.size());
  std::ranges::transform(call.arguments, values.begin(),
                         [&](const sql::ExpressionPtr& argument) { return bind_value(*argument, site); });
  const DataType type = values.empty() ? DataType{TypeKind::bigint} : values.front()->type;
  return unknown_value(object_key(call.name), type, std::move(values));
}

}  // namespace

ExprPtr bind_user_call(const sql::Call& call, const Position& where, const Site& site) {
  Binding& binding = site.binding;
  const std::string key = object_key(call.name);
  if (call.name.front() == "UNTRANSLATED") return bind_untranslated(call, site);
  if (is_system_object(call.name)) return unlisted_column(call.name.back(), binding);
  const sql::CreateFunction* function = function_named({call.name, where}, false, binding);
  const auto arguments = function != nullptr ? arguments_of(*function, call, where, site) : std::nullopt;
  if (!arguments) return constant_expr({}, {});
  binding.query.variables.insert(key);  // documented: the result of a query that calls one is not cached
  const std::string field = "function " + join(function->name.parts, ".");
  if (ExprPtr value = written_out(*function, *arguments, binding)) {
    binding.assume(field, "its body, written in place",
                   "the service calls it for each row, which may cost more");
    return value;
  }
  binding.assume(field, "one operation, with an unknown result",
                 "its body cannot be written as one expression");
  std::vector<ExprPtr> values;
  values.reserve(arguments->size());
  for (const auto& argument : *arguments) values.push_back(argument.second);
  return unknown_value(key, function->type, std::move(values));
}

BoundTable bind_user_table_call(const sql::TableCall& call, const Site& site) {
  Binding& binding = site.binding;
  const Position& where = call.name.where;
  const sql::CreateFunction* function = function_named(call.name, true, binding);
  const auto arguments = function != nullptr
                             ? arguments_of(*function, {call.name.parts, call.arguments}, where, site)
                             : std::nullopt;
  if (!arguments) return stand_in(binding);
  if (std::ranges::count(binding.calls, function) > 0) {
    binding.error(where,
                  fmt::format("the function {} is defined in terms of itself", join(call.name.parts, ".")),
                  "break the cycle");
    return stand_in(binding);
  }
  binding.calls.push_back(function);
  const auto* outer = std::exchange(binding.locals, &*arguments);
  BoundTable relation = bind_query(*function->query, {}, binding);
  binding.locals = outer;
  binding.calls.pop_back();
  return relation;
}

}  // namespace poolsim
