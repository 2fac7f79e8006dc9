// The statements of procedures.
#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/dialect/grammar.hpp"

namespace poolsim::dialect {
namespace {

Sql begin_end(const Sql& statements) {
  return "BEGIN\n" + indented(statements) + "END";
}

void accept_end_label(Reader& in) {
  if (at_name(in) && !in.at("END_PROC") && in.peek(1).ends_statement()) in.take();
}

Sql read_cursor(Reader& in, const std::string& name) {
  bool is_result = false;
  while (!in.accept("FOR")) is_result |= in.take().is("RETURN");
  if (!is_result || !at_query(in)) in.refuse("Synapse has no cursors", "work on all the rows at once");
  in.routine->result_cursors[lower(name)] = with_common_tables(in, read_query(in, Order::kept).sql);
  in.accept("FOR READ ONLY");
  return "";
}

Sql read_declaration(Reader& in) {
  if (in.peek(1).is_any({"HANDLER", "CONDITION"}))
    return left_out(in, "condition handlers", "an error ends the procedure; T-SQL has TRY and CATCH");
  const std::vector<std::string> names = in.list(read_name);
  if (in.accept_any({"CURSOR", "SCROLL CURSOR", "NO SCROLL CURSOR"})) return read_cursor(in, names.front());
  if (in.accept("ALIAS FOR")) {
    const Term parameter = read_variable(in);
    in.routine->variables[lower(names.front())] = {parameter.sql, parameter.kind};
    return "";
  }
  in.accept("CONSTANT");
  if (in.at("RECORD")) in.refuse("Synapse has no records", "declare a variable for each column");
  const Type type = read_type(in);
  while (!in.peek().ends_statement() && !in.peek().is_among("DEFAULT := =")) in.skip();
  const Sql value = in.accept_any({"DEFAULT", ":=", "="}) ? " = " + read_value(in).sql : "";
  std::vector<Sql> variables(names.size());
  std::ranges::transform(names, variables.begin(),
                         [&](const std::string& name) { return declare(in, name, type) + value; });
  return "DECLARE " + join(variables, ", ");
}

Sql read_block(Reader& in) {
  in.accept_any({"NOT ATOMIC", "ATOMIC", "AUTOCOMMIT ON", "AUTOCOMMIT OFF"});
  const Sql body = read_body(in);
  Sql sql = begin_end(body);
  if (in.accept("EXCEPTION")) {
    while (!in.accept("THEN")) in.take();
    sql = fmt::format("BEGIN TRY\n{}END TRY\nBEGIN CATCH\n{}END CATCH", indented(body),
                      indented(read_body(in)));
  }
  in.expect("END");
  accept_end_label(in);
  return sql;
}

// IF, or CASE with `subject` before each value.
Sql read_branches(Reader& in, Keys next_branch, const Sql& subject) {
  Sql sql;
  do {
    const Sql condition = subject.empty() ? read_condition(in) : subject + " = " + read_value(in).sql;
    in.expect("THEN");
    sql += fmt::format("{}IF {}\n{}", sql.empty() ? "" : "\nELSE ", condition, begin_end(read_body(in)));
  } while (in.accept_any(next_branch));
  if (in.accept("ELSE")) sql += "\nELSE\n" + begin_end(read_body(in));
  if (!in.accept("END CASE")) in.expect("END IF");
  return sql;
}

Sql read_loop(Reader& in, const std::string& label, const Sql& condition, const Sql& first_step = "") {
  in.routine->loops.push_back(label);
  Sql body = first_step + read_body(in);
  in.routine->loops.pop_back();
  if (in.accept("UNTIL")) body += fmt::format("IF {} BREAK;\n", read_condition(in));
  if (!in.accept_any({"END WHILE", "END REPEAT"})) in.expect("END LOOP");
  accept_end_label(in);
  return fmt::format("WHILE {}\n{}", condition, begin_end(body));
}

// FOR i IN 1 .. n LOOP
Sql read_counting_loop(Reader& in, const std::string& label) {
  if (in.is_teradata() || !in.peek(1).is("IN") || in.peek(2).is_among("SELECT EXECUTE REVERSE") ||
      opens_query(in, in.index() + 2))
    in.refuse("Synapse has no cursors, so a loop over rows is not translated",
              "work on all the rows at once");
  const std::string name = read_name(in);
  const Sql declaration = in.routine->variables.contains(lower(name))
                              ? ""
                              : "DECLARE " + declare(in, name, {"INT", {}, Kind::number}) + ";\n";
  const std::string counter = in.routine->variables.at(lower(name)).name;
  in.expect("IN");
  Sql first = in.peek(1).is(".") && !in.peek().is_number() ? read_target(in) : read_arithmetic(in).sql;
  in.expect(".");
  // The lexer takes ..9 as a point and the number .9.
  const bool is_glued = !in.accept(".");
  const Sql last = is_glued ? Sql(in.take().text.substr(1)) : read_arithmetic(in).sql;
  in.expect("LOOP");
  return fmt::format(
      "{}SET {} = {} - 1;\n{}", declaration, counter, first,
      read_loop(in, label, counter + " < " + last, fmt::format("SET {0} = {0} + 1;\n", counter)));
}

Sql read_jump(Reader& in, bool leaves) {
  const std::vector<std::string>& loops = in.routine->loops;
  const std::string label = at_name(in) ? lower(read_name(in)) : "";
  const bool is_innermost = !loops.empty() && (label.empty() || label == loops.back());
  if (!is_innermost && (!leaves || label != in.routine->label))
    in.refuse("T-SQL can leave only the innermost loop, or the procedure", "use a variable as a flag");
  const Sql jump = !is_innermost ? "RETURN" : leaves ? "BREAK" : "CONTINUE";
  return in.accept("WHEN") ? fmt::format("IF {} {}", read_condition(in), jump) : jump;
}

std::string accept_label(Reader& in) {
  const bool is_enclosed = in.accept("< <");
  if (!is_enclosed && !in.peek(1).is(":")) return "";
  std::string label = lower(read_name(in));
  in.expect(is_enclosed ? "> >" : ":");
  if (in.routine->label.empty() && in.at("BEGIN")) in.routine->label = label;
  return label;
}

std::optional<Sql> read_compound(Reader& in) {
  const std::string label = accept_label(in);
  if (!in.at("BEGIN TRANSACTION") && in.accept("BEGIN")) {
    in.routine->declares = false;
    return read_block(in);
  }
  if (in.accept("IF")) return read_branches(in, {"ELSEIF", "ELSIF"}, "");
  if (in.accept("CASE")) {
    const Sql subject = in.at("WHEN") ? "" : read_value(in).sql;
    in.expect("WHEN");
    return read_branches(in, {"WHEN"}, subject);
  }
  if (in.accept_any({"LOOP", "REPEAT"})) return read_loop(in, label, "1 = 1");
  if (in.accept("FOR")) return read_counting_loop(in, label);
  if (!in.accept("WHILE")) return std::nullopt;
  const Sql condition = read_condition(in);
  if (!in.accept("LOOP")) in.expect("DO");
  return read_loop(in, label, condition);
}

}  // namespace

Sql read_body(Reader& in) {
  Sql body;
  while (!in.finished() && !in.peek().is_among(") END END_PROC ELSE ELSEIF ELSIF WHEN UNTIL EXCEPTION")) {
    if (starts_routine(in, in.index())) break;
    if (!in.accept(";")) body += read_statement(in);
  }
  // T-SQL has no empty block.
  return readable(body).find(";\n") == std::string::npos ? body + "PRINT '';\n" : body;
}

std::optional<Sql> read_control(Reader& in) {
  if (auto compound = read_compound(in)) return compound;
  if (in.accept("DECLARE")) {
    in.routine->declares = !in.is_teradata();  // in NZPLSQL, one DECLARE serves until BEGIN
    return in.at("BEGIN") ? read_control(in) : read_declaration(in);
  }
  if (in.routine->declares) return read_declaration(in);
  if (in.peek(1).is_any({":=", "="}) || (in.peek(2).is("=") && in.accept("SET"))) {
    const Sql target = read_target(in);
    in.take();
    return fmt::format("SET {} = {}", target, read_value(in).sql);
  }
  if (in.accept_any({"LEAVE", "EXIT"})) return read_jump(in, true);
  if (in.accept("ITERATE")) return read_jump(in, false);
  if (in.at("OPEN") && in.routine->result_cursors.contains(lower(in.peek(1).value()))) {
    in.take();
    return in.routine->result_cursors.at(lower(read_name(in)));
  }
  if (in.peek().is_among("OPEN FETCH CLOSE PREPARE"))
    in.refuse("Synapse has no cursors", "work on all the rows at once");
  const bool fails = in.peek().is_among("SIGNAL RESIGNAL") || in.at("RAISE EXCEPTION");
  if (!fails && !in.at("RETURN")) return std::nullopt;
  if (!in.peek(1).ends_statement())
    left_out(in, fails ? "an error's code and message" : "a returned value",
             "T-SQL gives them in another way");
  in.accept_any({"RETURN", "RESIGNAL"});
  return fails ? "THROW 50000, 'raised by the procedure', 1" : "RETURN";
}

}  // namespace poolsim::dialect
