#include "models/catalog/design.hpp"
#include "models/core/text.hpp"
#include "models/sql/extent.hpp"
#include "models/sql/statements.hpp"

namespace poolsim::sql {
namespace {

bool at_named_value(const Cursor& in) {
  return in.peek().kind == TokenKind::variable && in.peek(1).is("=");
}

Argument parse_procedure_argument(Cursor& in) {
  Argument argument{.where = in.where()};
  if (at_named_value(in)) {
    argument.parameter = parse_variable(in);
    in.take();
  }
  if (in.accept("DEFAULT")) return argument;
  argument.value = parse_constant_or_variable(in);
  if (!in.peek().is_any({"OUTPUT", "OUT"})) return argument;
  if (!std::holds_alternative<Variable>(argument.value->node))
    in.fail("a constant cannot take an OUTPUT", "pass a variable");
  in.take();
  argument.output = true;
  return argument;
}

std::vector<Argument> parse_procedure_arguments(Cursor& in) {
  if (ends_statement(in, in.index()) || opens_query(in, in.index()) || in.at("WITH")) return {};
  if (in.at("(")) in.fail("the arguments of a procedure have no brackets", "write EXEC name 1, 2");
  std::vector<Argument> arguments = comma_list(in, parse_procedure_argument);
  if (in.peek().is_name() && !ends_statement(in, in.index()))  // not quoted, as it may be a credential
    in.fail("this follows an argument without a comma", "add the comma");
  const auto named = std::ranges::adjacent_find(
      arguments, [](const Argument& one, const Argument& next) { return one.parameter && !next.parameter; });
  if (named != arguments.end()) {
    throw InputError(std::next(named)->where, "an argument without a name follows one with a name",
                     "write it as @name = value");
  }
  return arguments;
}

// sp_rename of a table or a column, with constants.
std::optional<Rename> rename_of(const Execute& call) {
  const auto* name = std::get_if<Name>(&call.procedure);
  if (name == nullptr || !same_name(name->parts.back(), "sp_rename")) return std::nullopt;
  const auto object = constant_argument(call, 0, "@objname"),
             new_name = constant_argument(call, 1, "@newname");
  if (!object || !new_name) return std::nullopt;
  Rename rename{.name = {split_name(object->value), object->where}, .new_name = *new_name};
  const std::string kind = lower(constant_argument(call, 2, "@objtype").value_or(Identifier{"object"}).value);
  if (kind == "object") return rename;
  if (kind != "column" || rename.name.parts.size() < 2) return std::nullopt;
  rename.column = {rename.name.parts.back(), object->where};
  rename.name.parts.pop_back();
  return rename;
}

}  // namespace

const Argument* find_argument(const Execute& call, std::size_t position, std::string_view parameter) {
  for (std::size_t i = 0; i < call.arguments.size(); ++i) {
    const Argument& argument = call.arguments[i];
    if (argument.parameter ? same_name(argument.parameter->value, parameter) : i == position)
      return &argument;
  }
  return nullptr;
}

std::optional<Identifier> constant_argument(const Execute& call, std::size_t position,
                                            std::string_view name) {
  const Argument* argument = find_argument(call, position, name);
  const auto* literal =
      argument != nullptr && argument->value ? std::get_if<Literal>(&argument->value->node) : nullptr;
  return literal != nullptr ? std::optional(Identifier{literal->text, argument->where}) : std::nullopt;
}

ExpressionPtr parse_constant_or_variable(Cursor& in) {
  const Position where = in.where();
  const std::size_t first = in.index();
  ExpressionPtr value;
  if (in.peek().is_name()) {
    value = make_expression(where, Literal{LiteralKind::unicode_string, unquoted(in.take())});
    in.conceal_since(first);
  } else if (in.peek().is_any({"-", "+"}) && in.peek(1).is_literal()) {
    const bool negative = in.take().is("-");
    value = parse_operand(in);
    if (negative) value = make_expression(where, Unary{UnaryOperator::negate, value});
  } else if (in.peek().is_literal() || in.peek().kind == TokenKind::variable || in.at("NULL")) {
    value = parse_operand(in);
  } else {
    in.fail_expecting("a constant or a variable");
  }
  if (in.peek().is_any({"+", "-", "*", "/", "%", "."}) || (in.at("(") && !opens_query(in, in.index())))
    throw InputError(where, "only a constant or a variable can stand here", "compute it in a variable first");
  return value;
}

StatementBody parse_execute(Cursor& in) {
  if (in.at("(")) return ExecuteText{bracketed(in, parse_value)};
  Execute call;
  if (at_named_value(in)) {
    call.status = parse_variable(in);
    in.take();
  }
  if (in.peek().kind == TokenKind::variable) {
    call.procedure = parse_variable(in);
  } else {
    call.procedure = parse_name(in);
  }
  call.arguments = parse_procedure_arguments(in);
  in.accept({"WITH", "RECOMPILE"});
  if (auto membership = membership_of(call)) return std::move(*membership);
  if (auto rename = rename_of(call)) return std::move(*rename);
  return call;
}

}  // namespace poolsim::sql
