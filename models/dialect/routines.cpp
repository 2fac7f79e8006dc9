// Macros, Teradata's procedures and NZPLSQL, all as procedures of T-SQL.
#include <cctype>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/dialect/grammar.hpp"

namespace poolsim::dialect {
namespace {

Sql read_parameters(Reader& in) {
  if (!in.at("(") || in.accept("( )")) return "";
  std::size_t position = 0;
  return "\n    " +
         join(in.bracketed_list([&](Reader& from) { return read_parameter(from, ++position); }), ",\n    ");
}

Sql open_routine(Reader& in, bool replaces) {
  if (in.routine) in.refuse("a procedure cannot define another", "define it by itself");
  const ObjectName name = read_new_object(in);
  remember(in, name, {});
  in.routine = Routine{};
  return fmt::format("{} PROCEDURE {}{}\nAS\n", create_verb(in, replaces), name.sql, read_parameters(in));
}

Sql read_argument(Reader& in) {
  if (in.at(",") || in.at(")")) return "DEFAULT";
  Sql name;
  if (in.peek().is_name() && in.peek(1).is("=")) {
    name = fmt::format("@{} = ", read_name(in));
    in.take();
  }
  const std::size_t columns = in.statement.columns_read;
  const bool is_typed = in.peek().is_among("DATE TIME TIMESTAMP") && in.peek(1).is_string();
  if (is_typed) in.take();
  const std::size_t first = in.index();
  const Term value = read_value(in);
  if (columns != in.statement.columns_read) return name + "NULL";  // a placeholder for an OUT parameter
  if (in.index() - first <= (in.token(first).is("-") ? 2U : 1U) && value.sql.find('(') == Sql::npos)
    return name + value.sql;
  // EXEC takes no expressions.
  const std::string variable = fmt::format("@argument_{}", in.token(first).offset);
  const std::string_view type = value.kind == Kind::date        ? "DATE"
                                : value.kind == Kind::timestamp ? "DATETIME2"
                                : value.kind == Kind::number    ? "DECIMAL(38, 10)"
                                                                : "NVARCHAR(4000)";
  in.statement.preamble += fmt::format("DECLARE {} {} = {};\n", variable, type, value.sql);
  return name + variable;
}

}  // namespace

Sql declare(Reader& in, const std::string& name, const Type& type) {
  std::string variable = "@" + name;
  std::replace_if(
      variable.begin() + 1, variable.end(), [](char c) { return c > 0 && std::isalnum(c) == 0; }, '_');
  if (in.routine)
    in.routine->variables[lower(name)] = {variable, type.kind == Kind::interval ? Kind::unknown : type.kind};
  return variable + " " + type.sql();
}

// Netezza's have no names, and go by $1, $2 ...
Sql read_parameter(Reader& in, std::size_t position) {
  Sql sql = in.here();
  const bool is_output = in.accept_any({"INOUT", "OUT"});
  in.accept("IN");
  const std::string name = in.is_teradata() ? read_name(in) : fmt::format("p{}", position);
  sql += declare(in, name, read_type(in));
  if (in.routine && !in.is_teradata())
    in.routine->variables[fmt::format("${}", position)] = in.routine->variables[name];
  while (!in.at(",") && !in.at(")")) {
    if (!in.accept("DEFAULT")) {
      in.skip();
      continue;
    }
    if (in.peek(1).is_string()) in.take();
    const Sql value = read_arithmetic(in).sql;
    const bool is_constant = value.find('(') == Sql::npos;
    if (!is_constant) in.note("DEFAULT of " + name, "NULL", "Synapse takes only a constant");
    sql += " = " + (is_constant ? value : "NULL");
  }
  return is_output ? sql + " OUTPUT" : sql;
}

Sql read_macro(Reader& in, bool replaces) {
  const Sql head = open_routine(in, replaces);
  in.expect("AS (");
  const Sql body = read_body(in);
  in.expect(")");
  in.note("macro", "a procedure", "Synapse has no macros; its statements are no longer one transaction");
  return head + body;
}

Sql read_procedure(Reader& in, bool replaces) {
  const Sql head = open_routine(in, replaces);
  const auto at_body = [&] {
    return in.peek().is_among("BEGIN BEGIN_PROC INSERT INS UPDATE UPD DELETE DEL MERGE CALL") ||
           in.peek(1).is(":");
  };
  for (; !at_body(); in.skip()) {
    if (in.at("EXTERNAL") || in.peek().is_string())
      in.refuse("this procedure's body is not SQL that stands in the file",
                "give it a stand-in under `procedures`");
  }
  const bool is_enclosed = in.accept("BEGIN_PROC");
  const Sql body = is_enclosed ? read_body(in) : read_statement(in);
  if (is_enclosed) in.expect("END_PROC");
  return head + body;
}

// Teradata's SQL functions are one expression.
Sql read_function(Reader& in) {
  const ObjectName name = read_new_object(in);
  if (in.routine) in.refuse("a procedure cannot define a function", "define it by itself");
  in.routine = Routine{};
  const Sql parameters = read_parameters(in);
  in.expect("RETURNS");
  const Type type = read_type(in);
  for (; !in.accept("RETURN"); in.skip()) {
    if (in.at("EXTERNAL") || in.peek().ends_statement())
      in.refuse("this function's body is not SQL", "write it in T-SQL, or leave it out");
  }
  const Sql value = read_value(in).sql;
  remember(in, name, {});
  return fmt::format("CREATE FUNCTION {} ({}\n)\nRETURNS {}\nAS\nBEGIN\n    RETURN {};\nEND", name.sql,
                     parameters, type.sql(), value);
}

Sql read_routine_call(Reader& in) {
  in.accept("PROCEDURE");
  const Sql name = read_object(in).sql;
  const Sql arguments =
      in.at("(") && !in.accept("( )") ? " " + join(in.bracketed_list(read_argument), ", ") : "";
  return "EXEC " + name + arguments;
}

}  // namespace poolsim::dialect
