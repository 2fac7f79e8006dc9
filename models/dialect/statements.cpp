#include <utility>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/dialect/grammar.hpp"

namespace poolsim::dialect {
namespace {

constexpr std::string_view verbs_without_rows =
    "COMMENT GRANT REVOKE GIVE HELP SHOW EXPLAIN DIAGNOSTIC MODIFY SET RESET ECHO LOGON LOGOFF QUIT RAISE "
    "FLUSH RELEASE CHECKPOINT NULL GET";
constexpr std::string_view objects_without_rows = "DATABASE SCHEMA USER ROLE PROFILE GROUP AUTHORIZATION";

Sql read_synonym(Reader& in) {
  const ObjectName name = read_new_object(in);
  in.expect("FOR");
  const ObjectName table = read_object(in);
  remember(in, name, {.columns = table.known ? table.known->columns : std::vector<KnownColumn>()});
  in.note("synonym", "a view", "Synapse has no synonyms");
  return fmt::format("CREATE VIEW {} AS\nSELECT * FROM {}", name.sql, table.sql);
}

Sql read_creation(Reader& in, bool replaces) {
  if (at_table(in)) return read_create_table(in);
  if (in.accept("MATERIALIZED"))
    in.note("materialized view", "an ordinary view", "Synapse materializes only aggregates");
  if (in.accept("VIEW")) return read_view(in, replaces);
  if (in.accept("MACRO")) return read_macro(in, replaces);
  if (in.accept("PROCEDURE")) return read_procedure(in, replaces);
  if (in.accept_any({"JOIN INDEX", "HASH INDEX"})) return read_join_index(in);
  if (in.at("INDEX") || in.at("UNIQUE INDEX")) return read_index(in);
  if (in.accept("SYNONYM")) return read_synonym(in);
  if (in.accept("FUNCTION")) return read_function(in);
  if (in.peek().is_among(objects_without_rows) || in.peek().is_among("SEQUENCE TYPE ERROR"))
    return left_out(in, fmt::format("CREATE {} statements", in.peek().key), "they hold no rows");
  if (in.accept("RECURSIVE VIEW")) {
    read_new_object(in);
    in.refuse("Synapse has no recursive queries", "use a WHILE loop and a temporary table");
  }
  if (in.at("TRIGGER")) in.refuse("Synapse has no triggers", "add its work to the statements that fire it");
  in.refuse_instead_of("TABLE, VIEW or another kind of object");
}

std::optional<Sql> read_definition(Reader& in) {
  if (in.accept_any({"CREATE OR REPLACE", "REPLACE"})) return read_creation(in, true);
  if (in.accept("CREATE")) return read_creation(in, false);
  if (in.at("CT")) return read_create_table(in);
  if (in.accept("CV")) return read_view(in, false);
  if (in.accept("ALTER TABLE")) return read_alter_table(in);
  if (in.accept("DROP")) return read_drop(in);
  if (in.accept("RENAME")) return read_rename(in);
  if (in.accept_any({"COLLECT", "GENERATE"})) return read_statistics(in);
  if (in.at("ALTER"))
    return left_out(in, kind_of_statement(in, in.index()) + " statements", "they move no rows");
  if (!in.accept_any({"DATABASE", "SET SESSION DATABASE", "SET SCHEMA"})) return std::nullopt;
  do {
    in.default_schema = in.at(".") ? "" : read_name(in);
  } while (in.accept("."));
  return "";
}

std::optional<Sql> read_transaction(Reader& in) {
  const Sql sql = in.accept_any({"BT", "BEGIN TRANSACTION", "BEGIN WORK"}) ||
                          (in.peek(1).ends_statement() && in.accept("BEGIN"))
                      ? "BEGIN TRANSACTION"
                  : in.accept_any({"ET", "END TRANSACTION", "COMMIT"}) ? "IF @@TRANCOUNT > 0 COMMIT"
                  : in.accept_any({"ROLLBACK", "ABORT"})               ? "IF @@TRANCOUNT > 0 ROLLBACK"
                                                                       : "";
  if (sql.empty()) return std::nullopt;
  in.accept_any({"WORK", "TRANSACTION"});
  return in.purpose == Purpose::define && !in.routine
             ? left_out(in, "transactions among definitions", "they move no rows")
             : sql;
}

// Only a constant can be translated ahead of time.
Sql read_built_text(Reader& in) {
  const std::string variable = fmt::format("@text_{}", in.peek().offset);
  const Sql text = read_value(in).sql;
  in.statement.preamble += fmt::format("DECLARE {} NVARCHAR(MAX) = {};\n", variable, text);
  in.note("SQL that is put together at run time", "not translated; run as T-SQL",
          "if it is not T-SQL too, give the procedure a stand-in under `procedures`");
  return "EXEC (" + variable + ")";
}

Sql read_dynamic(Reader& in) {
  const std::size_t text_at = in.at("(") ? 1 : 0;
  const Token& after = in.peek(text_at + 1);
  if (!in.peek(text_at).is_string() || (!after.ends_statement() && !after.is(")")))
    return read_built_text(in);
  const bool is_bracketed = in.accept("(");
  const Nesting nesting(in);
  const SourceText text = SourceText::whole("", in.peek().value());
  Reader inner(text, in.dialect, Purpose::run, in.objects);
  inner.default_schema = in.default_schema;
  inner.own_temporaries = in.own_temporaries;
  Sql sql = read_statement(inner);
  while (!inner.finished()) {
    if (!inner.accept(";")) sql += read_statement(inner);
  }
  if (inner.result.refused > 0)
    in.refuse("the SQL in this string is not translated", "write it outside the string to see why");
  for (const Assumption& note : inner.result.notes) in.note(note.field, note.value, note.reason);
  in.take();
  if (is_bracketed) in.expect(")");
  return "EXEC (" + standing_in(quoted_string(readable(sql)), quoted_string(parsable(sql))) + ")";
}

std::optional<Sql> read_work(Reader& in) {
  if (in.accept("USING"))
    in.statement.preamble = fmt::format(
        "DECLARE {};\n", join(in.bracketed_list([](Reader& from) { return read_parameter(from, 0); }), ", "));
  skip_locks(in);
  read_common_tables(in);
  if (at_query(in)) return read_query(in, Order::kept).sql;
  if (in.accept_any({"INSERT", "INS"})) return read_insert(in);
  if (in.accept_any({"UPDATE", "UPD"})) return read_update(in);
  if (in.at("DELETE DATABASE")) in.refuse("DELETE DATABASE is not translated", "drop its tables one by one");
  if (in.accept_any({"DELETE", "DEL"})) return read_delete(in);
  if (in.accept("MERGE")) return read_merge(in);
  if (in.accept_any({"TRUNCATE TABLE", "TRUNCATE"})) return "TRUNCATE TABLE " + read_object(in).sql;
  if (in.accept_any({"EXECUTE IMMEDIATE", "CALL DBC . SYSEXECSQL"})) return read_dynamic(in);
  if (in.accept_any({"CALL", "EXECUTE", "EXEC"})) return read_routine_call(in);
  if (!in.accept("GROOM TABLE")) return std::nullopt;
  const Sql table = read_object(in).sql;
  left_out(in, "GROOM's options", "it becomes a REORGANIZE of the whole table");
  return fmt::format("ALTER INDEX ALL ON {} REORGANIZE", table);
}

Sql read_any(Reader& in) {
  const Nesting nesting(in);
  if (in.peek().kind == Token::Is::unclosed) in.refuse_instead_of("a statement");
  if (in.routine) {
    if (auto sql = read_control(in)) return *sql;
  }
  const std::size_t first = in.index();
  if (auto sql = read_work(in)) return with_common_tables(in, *sql);
  if (auto sql = read_definition(in)) return *sql;
  if (auto sql = read_transaction(in)) return *sql;
  if (in.index() > first && in.peek().ends_statement()) return "";  // a lock by itself
  if (in.peek().is_among(verbs_without_rows) || in.at("BEGIN QUERY") || in.at("END QUERY"))
    return left_out(in, in.peek().key + " statements", "they move no rows");
  in.refuse(fmt::format("this is no statement of {} that is translated", title_of(in.dialect)),
            "leave it out, or write it in T-SQL");
}

// Only a command's first word is shown, since .LOGON holds a password.
Sql read_command(Reader& in) {
  const std::string_view line = in.peek().text;
  const std::string word = upper(
      line.substr(0, line.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ", 1)));
  if (is_among(word, ".RUN .COMPILE \\I"))
    in.refuse("a script cannot read another here", "name that file in the scenario too");
  const bool steers = is_among(word, ".IF .GOTO .REPEAT .IMPORT \\COPY");
  in.note(steers             ? word + " commands"
          : in.is_teradata() ? "BTEQ commands"
                             : "nzsql commands",
          "left out",
          steers ? "every statement runs once, in order, and no file is read" : "they are for the client");
  in.seek(in.index() + 1);
  return "";
}

Sql refused(Reader& in, std::size_t first, const Refusal& refusal) {
  const std::string kind = kind_of_statement(in, first);
  ++in.result.refused;
  in.statement.notes.clear();
  in.seek(in.token(first).kind == Token::Is::command ? first + 1 : end_of_statement(in, first));
  return comment(fmt::format("Not translated: the {} at line {}: {}; {}.", kind,
                             in.source.position_of(in.token(first).offset).line, refusal.cause,
                             refusal.advice)) +
         for_parser_only(fmt::format("{}UNTRANSLATED {} {} {} {};", mark(refusal.offset), quoted_string(kind),
                                     quoted_string(refusal.cause), quoted_string(refusal.advice),
                                     in.statement.defines)) +
         "\n";
}

Sql publish_notes(Reader& in, const std::string& object) {
  Sql comments;
  for (Assumption& note : in.statement.notes) {
    comments += comment(fmt::format("{}: {}; {}.", note.field, note.value, note.reason));
    note.object = object.empty() ? fmt::format("{} SQL", title_of(in.dialect)) : object;
    in.result.notes.push_back(std::move(note));
  }
  return comments;
}

}  // namespace

void skip_locks(Reader& in) {
  while (in.accept_any({"LOCKING", "LOCK"})) {
    while (!in.accept_any(
        {"ACCESS", "READ", "WRITE", "EXCLUSIVE", "EXCL", "SHARE", "CHECKSUM", "LOAD COMMITTED"}))
      in.take();
    while (in.accept_any({"MODE", "NOWAIT", "OVERRIDE", "EXCLUSIVE"})) {
    }
    in.note("LOCKING", "left out", "Synapse reads uncommitted rows by default, as ACCESS does");
  }
}

Sql left_out(Reader& in, const std::string& what, const std::string& reason) {
  in.note(what, "left out", reason);
  if (!in.peek().ends_statement()) {
    for (const std::size_t end = end_of_statement(in, in.index()); in.index() < end;
         in.seek(in.index() + 1)) {
      if (in.peek().kind == Token::Is::unclosed) in.refuse_instead_of("';'");
    }
  }
  return "";
}

Sql read_statement(Reader& in) {
  const std::size_t first = in.index();
  const bool is_outermost = !in.routine;
  StatementState outer = std::exchange(in.statement, {.object = in.statement.object});
  ++in.result.statements;
  Sql sql;
  try {
    const bool is_command = in.peek().kind == Token::Is::command;
    sql = is_command ? read_command(in) : read_any(in);
    const bool has_ended = is_command || in.peek().ends_statement() || starts_statement(in, in.index()) ||
                           (!is_outermost && in.peek().is_among(") END_PROC"));
    if (!has_ended) in.refuse_instead_of("the end of the statement");
    if (!sql.empty())
      sql = fmt::format("{0}{1}{0}{2}{3}", mark(in.token(first).offset), in.statement.preamble, sql,
                        sql.ends_with('\n') ? "" : ";\n");
  } catch (const Refusal& refusal) {
    if (is_outermost) in.routine.reset();
    sql = refused(in, first, refusal);
  }
  if (is_outermost) in.routine.reset();
  sql.insert(0, publish_notes(in, in.statement.object));
  in.statement = std::move(outer);
  return sql;
}

}  // namespace poolsim::dialect
