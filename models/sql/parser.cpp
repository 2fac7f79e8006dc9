#include "models/sql/parser.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/sql/extent.hpp"
#include "models/sql/statements.hpp"

namespace poolsim::sql {
namespace {

bool at_procedure(const Cursor& in) {
  const std::size_t object = in.at({"CREATE", "OR", "ALTER"}) ? 3 : 1;
  return in.peek().is_any({"CREATE", "ALTER"}) && in.peek(object).is_any({"PROC", "PROCEDURE"});
}

// The body runs to the end of the batch. It cannot hold another procedure, so one ends it as GO does.
Statement read_procedure(Cursor& in) {
  const std::size_t first = in.index();
  Statement statement{.where = in.where()};
  try {
    CreateProcedure procedure = parse_procedure_head(in);
    statement.text = in.text_since(first, Strings::left_out);
    while (!in.peek().ends_batch() && !at_procedure(in)) {
      if (!in.accept(";")) procedure.body.push_back(read_outermost_statement(in));
    }
    if (procedure.body.empty()) in.fail_instead_of("a statement", "write the procedure's body after AS");
    statement.body = std::move(procedure);
  } catch (const InputError& error) {
    statement = {.where = statement.where, .body = describe_fault(in, first, error)};
  }
  return statement;
}

// That of GO 5; otherwise 1.
double count_of(const Token& go) {
  const std::size_t digits = go.text.find_first_of("123456789");
  if (digits == std::string_view::npos) return 1;
  return parse_number(go.text.substr(digits, go.text.find(';', digits) - digits)).value_or(1);
}

// The batch as a loop over a counter that no script can name.
Statements repeated_batch(Statements batch, double count) {
  const Position where = batch.front().where;
  const Identifier counter{"@(GO count)", where};
  const auto number = [&](double value) {
    return make_expression(where, Literal{LiteralKind::integer, fmt::format("{:.0f}", value)});
  };
  for (Statement& statement : batch) {
    statement.starts_batch = false;
    if (auto* declare = std::get_if<Declare>(&statement.body)) {
      for (VariableDefinition& variable : declare->variables)  // each run of the batch starts it afresh
        variable.value = variable.value ? variable.value : make_expression(where, Literal{});
    }
  }
  const ExpressionPtr runs = make_expression(where, Variable{counter.value});
  batch.push_back(
      {where, "GO",
       SetVariable{counter, make_expression(where, Binary{BinaryOperator::add, runs, number(1)})}});
  return {
      {where, "GO", Declare{{{counter, {{TypeKind::bigint}, where}, number(0)}}}, true},
      {where, "GO",
       While{make_expression(where, Comparison{Comparator::less, runs, number(count)}), std::move(batch)}}};
}

Statements read_batch(Cursor& in) {
  Statements batch;
  while (!in.peek().ends_batch()) {
    if (!in.accept(";"))
      batch.push_back(at_procedure(in) ? read_procedure(in) : read_outermost_statement(in));
  }
  if (batch.empty()) return batch;
  batch.front().starts_batch = true;
  const double count = count_of(in.peek());
  return count > 1 ? repeated_batch(std::move(batch), count) : std::move(batch);
}

}  // namespace

std::vector<Statement> parse_script(const SourceText& source) {
  Cursor in(source);
  std::vector<Statement> statements;
  for (; !in.finished(); in.seek(in.index() + 1))
    std::ranges::move(read_batch(in), std::back_inserter(statements));
  return statements;
}

}  // namespace poolsim::sql
