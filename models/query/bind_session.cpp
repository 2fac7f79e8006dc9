// What an expression reads of its connection: variables, the last error, and which objects exist.
#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/query/bind_expression.hpp"
#include "models/query/fold.hpp"
#include "models/query/parameter_values.hpp"
#include "models/sql/procedure_syntax.hpp"

namespace poolsim {
namespace {

struct StateValue {
  std::string_view name;
  DataType type;
};

constexpr DataType state_text{TypeKind::nvarchar, 4000};
constexpr auto state_values = std::to_array<StateValue>({{"@@rowcount"},
                                                         {"@@trancount"},
                                                         {"@@error"},
                                                         {"@@spid"},
                                                         {"@@procid"},
                                                         {"@@datefirst"},
                                                         {"@@version", state_text},
                                                         {"@@servername", state_text},
                                                         {"@@servicename", state_text},
                                                         {"@@language", state_text},
                                                         {"@@langid"},
                                                         {"@@nestlevel"},
                                                         {"@@options"},
                                                         {"@@textsize"},
                                                         {"@@lock_timeout"},
                                                         {"@@max_precision"},
                                                         {"@@microsoftversion"},
                                                         {"xact_state"},
                                                         {"error_number"},
                                                         {"error_severity"},
                                                         {"error_state"},
                                                         {"error_line"},
                                                         {"error_message", state_text},
                                                         {"error_procedure", state_text}});

const Variable* variable_in(const Variables* variables, const std::string& name) {
  if (variables == nullptr) return nullptr;
  const auto found = variables->find(name);
  return found == variables->end() ? nullptr : &found->second;
}

// `kind` is OBJECT_ID's second argument: U for a table, V for a view, P for a procedure, FN or IF for a
// function.
Value object_id(const std::string& name, const std::string& kind, const Surroundings& surroundings) {
  const Schema& schema = surroundings.schema;
  const std::string key = surroundings.key_of(split_name(name));
  const auto table = schema.table_index.find(key);
  const bool is_table = table != schema.table_index.end();
  const bool found = (is_table && (kind.empty() || kind == "u" ||
                                   (kind == "et" && schema.tables[table->second].external))) ||
                     (schema.views.contains(key) && (kind.empty() || kind == "v")) ||
                     (schema.procedures.contains(key) && (kind.empty() || kind == "p")) ||
                     (schema.functions.contains(key) &&
                      (kind.empty() || kind == (schema.functions.at(key)->query ? "if" : "fn")));
  return found ? Value(is_table ? static_cast<double>(table->second) + 2 : 1.0) : Value();
}

Value column_length(const std::string& table, const std::string& column, const Surroundings& surroundings) {
  const auto found = surroundings.schema.table_index.find(surroundings.key_of(split_name(table)));
  if (found == surroundings.schema.table_index.end()) return {};
  const TableDesign& design = surroundings.schema.tables[found->second];
  const auto place = design.find_column(column);
  return place ? Value(static_cast<double>(declared_bytes(design.columns[*place].type))) : Value();
}

// OBJECT_ID or COL_LENGTH.
ExprPtr bind_catalog_call(const std::string& name, const sql::Call& call, const Site& site) {
  const Surroundings& surroundings = site.binding.surroundings;
  std::vector<std::string> texts;
  for (const Located<ExprPtr>& operand : bind_operands(call.arguments, site)) {
    if (!is_constant(operand.value) || surroundings.state == nullptr) return variable_expr(name, {});
    if (is_null(operand.value->value)) return constant_expr({}, {});
    texts.push_back(to_string(operand.value->value));
  }
  texts.resize(2);
  return constant_expr(
      (name == "object_id" ? object_id : column_length)(texts[0], lower(trim(texts[1])), surroundings), {});
}

}  // namespace

ExprPtr variable_expr(const std::string& name, const Variable& variable) {
  if (variable.value && variable.is_parameter) return parameter_expr(*variable.value, variable.type);
  if (variable.value) return constant_expr(*variable.value, variable.type);
  return make_expr({.op = Expr::Op::call, .type = variable.type, .function = name});
}

ExprPtr bind_state(const std::string& name, Binding& binding) {
  const auto* known = std::ranges::find(state_values, std::string_view(name), &StateValue::name);
  if (known == state_values.end()) return nullptr;
  binding.query.variables.insert(name);
  const Variable* variable = variable_in(binding.surroundings.state, name);
  return variable_expr(name, {known->type, variable != nullptr ? variable->value : std::nullopt});
}

ExprPtr bind_variable(const sql::Variable& syntax, const Position& where, Binding& binding) {
  const std::string name = lower(syntax.name);
  if (binding.locals != nullptr && binding.locals->contains(name)) return binding.locals->at(name);
  const Variables* declared =
      binding.views.empty() && binding.calls.empty() ? binding.surroundings.variables : nullptr;
  if (const Variable* variable = variable_in(declared, name)) {
    binding.query.variables.insert(name);
    return variable_expr(name, *variable);
  }
  if (ExprPtr state = bind_state(name, binding)) return state;
  std::vector<std::string> known;
  for (const auto& entry : declared != nullptr ? *declared : Variables()) known.push_back(entry.first);
  return binding.error(where, fmt::format("the variable {} is not declared", syntax.name),
                       suggest(name, known, "DECLARE it in this batch, or write its value instead"));
}

std::optional<double> row_limit(Binding& binding) {
  const Variable* limit = variable_in(binding.surroundings.state, row_limit_state);
  const auto* rows = limit != nullptr && limit->value ? std::get_if<double>(&*limit->value) : nullptr;
  if (rows == nullptr || *rows <= 0) return std::nullopt;
  binding.query.variables.insert(row_limit_state);
  return *rows;
}

LogicalPtr within_row_limit(LogicalPtr plan, Binding& binding) {
  const auto rows = row_limit(binding);
  return rows ? binding.add(Top{.count = rows}, {std::move(plan)}) : plan;
}

ExprPtr bind_session_call(const sql::Call& call, const Site& site) {
  const std::string name = lower(join(call.name, "."));
  if (call.arguments.empty()) return bind_state(name == "rowcount_big" ? "@@rowcount" : name, site.binding);
  const bool asks_catalog = (name == "object_id" || name == "col_length") && call.arguments.size() <= 2;
  return asks_catalog ? bind_catalog_call(name, call, site) : nullptr;
}

}  // namespace poolsim
