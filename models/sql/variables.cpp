#include "models/core/text.hpp"
#include "models/sql/extent.hpp"
#include "models/sql/statements.hpp"

// Parameters, DECLARE and SET.
namespace poolsim::sql {
namespace {

VariableDefinition parse_typed_variable(Cursor& in) {
  if (in.peek(1).is("CURSOR"))
    in.fail("a dedicated SQL pool has no cursors", "loop with WHILE over a numbered table");
  VariableDefinition variable{.name = parse_variable(in)};
  in.accept("AS");
  if (in.at("TABLE")) in.fail("a dedicated SQL pool has no table variables", "use a temporary table");
  variable.type = parse_data_type(in);
  return variable;
}

VariableDefinition parse_declared_variable(Cursor& in) {
  VariableDefinition variable = parse_typed_variable(in);
  if (in.accept("=")) variable.value = parse_value(in);
  return variable;
}

VariableDefinition parse_parameter(Cursor& in) {
  VariableDefinition parameter = parse_typed_variable(in);
  in.accept("NULL");
  if (in.accept("=")) parameter.value = parse_constant_or_variable(in);
  parameter.output = in.accept("OUTPUT") || in.accept("OUT");
  return parameter;
}

// None of them changes what the body does to the tables.
void pass_procedure_option(Cursor& in) {
  if (!in.expect_one_of({"RECOMPILE", "ENCRYPTION", "EXECUTE", "EXEC"}).starts_with("EXEC")) return;
  in.expect("AS");
  parse_name_or_string(in);
}

// True for RETURNS NULL ON NULL INPUT.
bool parse_function_option(Cursor& in) {
  if (in.accept({"RETURNS", "NULL", "ON", "NULL", "INPUT"})) return true;
  if (in.accept({"CALLED", "ON", "NULL", "INPUT"}) || in.accept("SCHEMABINDING")) return false;
  if (in.accept("INLINE")) {
    parse_on_or_off(in);
  } else {
    pass_procedure_option(in);
  }
  return false;
}

// A function's value depends on all its statements, so a fault in one is the function's.
Statements parse_function_body(Cursor& in) {
  if (!in.at("BEGIN")) in.fail_expecting("'BEGIN'");
  Statements body{read_outermost_statement(in)};
  const auto refuse_fault = [](const Statement& statement) {
    if (const auto* invalid = std::get_if<Invalid>(&statement.body)) throw InputError({invalid->fault});
  };
  refuse_fault(body.front());
  for_each_nested(body.front(), refuse_fault);
  return body;
}

std::string parse_option_name(Cursor& in) {
  if (in.peek().kind != TokenKind::word || in.peek().reserved) in.fail_expecting("a variable or an option");
  return in.take().key;
}

std::string parse_isolation_level(Cursor& in) {
  const std::string level(in.expect_one_of({"READ", "REPEATABLE", "SNAPSHOT", "SERIALIZABLE"}));
  if (level == "READ") return level + " " + std::string(in.expect_one_of({"UNCOMMITTED", "COMMITTED"}));
  return level == "REPEATABLE" ? level + " " + std::string(in.expect_one_of({"READ"})) : level;
}

SetOption parse_set_option(Cursor& in) {
  if (in.accept({"TRANSACTION", "ISOLATION", "LEVEL"}))
    return {{"TRANSACTION ISOLATION LEVEL"}, parse_isolation_level(in)};
  const std::string group = in.accept("STATISTICS") ? "STATISTICS " : "";
  SetOption option{.names = comma_list(in, [&](Cursor& at) { return group + parse_option_name(at); })};
  if (in.at("=")) in.fail("an option is set without =", "remove it, or put @ before a variable's name");
  if (option.names.front() == "IDENTITY_INSERT") option.table = parse_name(in);
  const Keys with_value{"ROWCOUNT",          "DATEFIRST",    "DATEFORMAT",
                        "LANGUAGE",          "LOCK_TIMEOUT", "TEXTSIZE",
                        "DEADLOCK_PRIORITY", "CONTEXT_INFO", "QUERY_GOVERNOR_COST_LIMIT",
                        "FIPS_FLAGGER"};
  if (std::ranges::count(with_value, option.names.front()) == 0) {
    option.value = in.expect_one_of({"ON", "OFF"});
  } else if (in.peek().is_name() || in.peek().is_string()) {
    option.value = upper(without_credentials(unquoted(in.take())));
  } else {
    const std::size_t first = in.index();
    option.argument = parse_constant_or_variable(in);
    if (!std::holds_alternative<Variable>(option.argument->node))
      option.value = in.text_since(first, Strings::left_out);
  }
  return option;
}

}  // namespace

SetVariable parse_variable_assignment(Cursor& in) {
  const Identifier variable = parse_variable(in);
  return {variable, parse_assigned_value(in, make_expression(variable.where, Variable{variable.value}))};
}

CreateProcedure parse_procedure_head(Cursor& in) {
  const CreateMode mode = parse_create_mode(in);
  in.take();
  CreateProcedure procedure{.name = parse_name(in), .mode = mode};
  const bool in_brackets = in.accept("(");
  if (!in.peek().is_any({")", "AS", "WITH"})) {
    if (in.peek().reserved) in.fail_expecting("'AS'");
    procedure.parameters = comma_list(in, parse_parameter);
  }
  if (in_brackets) in.expect(")");
  for (bool more = in.accept("WITH"); more; more = in.accept(",")) pass_procedure_option(in);
  in.expect("AS");
  return procedure;
}

CreateFunction parse_function(Cursor& in, CreateMode mode) {
  const Nesting nesting(in);
  CreateFunction function{.name = parse_name(in), .mode = mode};
  if (!in.accept({"(", ")"})) function.parameters = bracketed_list(in, parse_parameter);
  in.expect("RETURNS");
  if (in.peek().kind == TokenKind::variable) {
    in.fail("a dedicated SQL pool has no table-valued functions of several statements",
            "write RETURNS TABLE AS RETURN (SELECT ...)");
  }
  const bool is_table = in.accept("TABLE");
  if (!is_table) function.type = parse_data_type(in).value;
  for (bool more = in.accept("WITH"); more; more = in.accept(","))
    function.null_on_null_input = parse_function_option(in) || function.null_on_null_input;
  in.accept("AS");
  if (is_table) {
    in.expect("RETURN");
    function.query = parse_query(in);
  } else {
    function.body = parse_function_body(in);
  }
  return function;
}

Declare parse_declare(Cursor& in) {
  return {comma_list(in, parse_declared_variable)};
}

StatementBody parse_set(Cursor& in) {
  if (in.peek().kind == TokenKind::variable) return parse_variable_assignment(in);
  return parse_set_option(in);
}

}  // namespace poolsim::sql
