#include "models/sql/statements.hpp"

#include "models/sql/outline.hpp"

namespace poolsim::sql {
namespace {

std::optional<StatementBody> parse_creation(Cursor& in) {
  if (in.accept({"EXTERNAL", "TABLE"})) return parse_external_table(in);
  if (in.accept({"EXTERNAL", "FILE", "FORMAT"})) return parse_file_format(in);
  if (in.accept({"EXTERNAL", "DATA", "SOURCE"})) return parse_data_source(in);
  if (in.accept({"MATERIALIZED", "VIEW"})) return parse_materialized_view(in);
  if (in.accept("TABLE")) return parse_table_definition(in);
  if (in.accept("STATISTICS")) return parse_create_statistics(in);
  if (in.peek().is_any({"INDEX", "UNIQUE", "CLUSTERED", "NONCLUSTERED", "COLUMNSTORE"}))
    return parse_create_index(in);
  return std::nullopt;
}

std::optional<StatementBody> parse_create_or_alter(Cursor& in) {
  if (in.at({"CREATE", "OR", "REPLACE"})) in.fail("T-SQL has no CREATE OR REPLACE", "write CREATE OR ALTER");
  const CreateMode mode = parse_create_mode(in);
  if (in.accept("VIEW")) return parse_view(in, mode);
  if (in.accept("FUNCTION")) return parse_function(in, mode);
  if (mode == CreateMode::alter && in.accept("SCHEMA")) return parse_schema_change(in);
  if (in.peek().is_any({"PROC", "PROCEDURE"}))
    in.fail("a procedure cannot be defined inside IF, WHILE or a block", "give it a batch of its own");
  if (mode == CreateMode::create) return parse_creation(in);
  if (mode == CreateMode::create_or_alter && in.peek().is_any({"TABLE", "INDEX"}))
    in.fail("CREATE OR ALTER is only for views, procedures and functions", "write CREATE");
  if (in.accept("TABLE")) return parse_alter_table(in);
  if (in.accept("INDEX")) return parse_alter_index(in);
  if (in.accept({"MATERIALIZED", "VIEW"})) return parse_materialized_view_change(in);
  return std::nullopt;
}

// The first statement of a batch needs no EXEC. A lone word there is more likely a slip than a call.
bool at_bare_call(const Cursor& in) {
  if (in.peek().key.starts_with("SP_")) return true;
  return (in.index() == 0 || in.token(in.index() - 1).ends_batch()) && in.peek().is_name() &&
         in.peek(1).is(".");
}

// UNTRANSLATED 'kind' 'cause' 'advice' [name]: what the translator of another dialect could not carry over.
Invalid parse_untranslated(Cursor& in) {
  const Position where = in.where();
  in.take();
  Invalid invalid{.kind = parse_name_or_string(in).value};
  invalid.fault = {where, parse_name_or_string(in).value, parse_name_or_string(in).value};
  if (in.peek().is_name()) invalid.defines = parse_name(in);
  return invalid;
}

std::optional<StatementBody> parse_tree(Cursor& in) {
  if (in.at("UNTRANSLATED") && in.peek(1).is_string()) return parse_untranslated(in);
  if (in.accept({"UPDATE", "STATISTICS"})) return parse_update_statistics(in);
  if (in.peek().is_any({"SELECT", "WITH", "(", "INSERT", "UPDATE", "DELETE", "MERGE"}))
    return parse_query_or_write(in);
  if (in.peek().is_any({"CREATE", "ALTER", "DROP"}) && in.peek(1).is_any({"WORKLOAD", "ROLE", "DATABASE"}))
    return parse_management(in);
  if (in.peek().is_any({"CREATE", "ALTER"})) return parse_create_or_alter(in);
  if (in.accept("DROP")) return parse_drop(in);
  if (in.accept("DBCC")) return parse_dbcc(in);
  if (in.accept("COPY")) return parse_copy(in);
  if (in.accept("DECLARE")) return parse_declare(in);
  if (in.accept("SET")) return parse_set(in);
  if (!in.peek(1).is("DATABASE") && in.accept("RENAME")) return parse_rename(in);
  if (in.accept("TRUNCATE")) {
    in.expect("TABLE");
    return Truncate{parse_table_name(in)};
  }
  if (at_bare_call(in) || (!in.peek(1).is("AS") && (in.accept("EXEC") || in.accept("EXECUTE"))))
    return parse_execute(in);
  return parse_command(in);
}

Other pass_other(Cursor& in) {
  const std::size_t first = in.index();
  const Outline outline = outline_statement(in, Soundness::sound);
  if (outline.kind.empty()) refuse_unknown_statement(in);
  for (; in.index() < outline.end; in.take()) {
    if (in.peek().kind == TokenKind::unclosed) in.fail_expecting("the end of the statement");
  }
  if (outline.kind.starts_with("SQLCMD"))
    in.conceal_since(first + 2);  // :setvar and :connect take bare passwords
  return {outline.kind, outline.kind == "BULK INSERT"};
}

// Dynamic SQL is built in pieces, so any string of these statements may be part of a credential.
template <class... Bodies>
Strings strings_left_out_of(const StatementBody& body) {
  return (std::holds_alternative<Bodies>(body) || ...) ? Strings::left_out : Strings::shown;
}

// The table, view or procedure that the statement at the cursor sets out to define.
std::optional<Name> defined_name(Cursor& in) {
  if (!in.peek().is_any({"CREATE", "ALTER"}) || in.at({"ALTER", "TABLE"})) return std::nullopt;
  parse_create_mode(in);
  if (!in.accept("EXTERNAL")) in.accept("MATERIALIZED");
  if (!in.take().is_any({"TABLE", "VIEW", "PROC", "PROCEDURE", "FUNCTION"})) return std::nullopt;
  try {
    return parse_name(in);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace

Invalid describe_fault(Cursor& in, std::size_t first, const InputError& error) {
  const std::size_t fault = in.index();
  in.seek(first);
  const Outline outline = outline_statement(in, Soundness::faulty);
  Invalid invalid{error.diagnostics().front(), outline.kind.empty() ? "UNKNOWN" : outline.kind,
                  defined_name(in)};
  in.seek(std::max(fault, outline.end));
  return invalid;
}

Statement read_simple_statement(Cursor& in) {
  const std::size_t first = in.index();
  const Position where = in.where();
  try {
    std::optional<StatementBody> body = parse_tree(in);
    if (!body) {
      in.seek(first);
      body = pass_other(in);
    } else if (!ends_statement(in, in.index()) && !opens_query(in, in.index())) {
      in.fail_expecting("the end of the statement",
                        "look for a missing comma, operator or keyword, or a stray bracket");
    }
    if (std::holds_alternative<Invalid>(*body)) return {.where = where, .body = std::move(*body)};
    const Strings strings =
        strings_left_out_of<Declare, SetVariable, SelectVariables, SetOption, Execute, ExecuteText, Print,
                            Throw, RaiseError, CreateFunction, Other>(*body);
    return {where, in.text_since(first, strings), std::move(*body)};
  } catch (const InputError& error) {
    return {.where = where, .body = describe_fault(in, first, error)};
  }
}

}  // namespace poolsim::sql
