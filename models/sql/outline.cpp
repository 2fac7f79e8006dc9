#include "models/sql/outline.hpp"

#include <vector>

#include "models/sql/keywords.hpp"

namespace poolsim::sql {
namespace {

// The word after CREATE, ALTER or DROP.
const std::vector<std::string> object_words{
    "TABLE",       "VIEW",         "INDEX",       "PROCEDURE",  "FUNCTION",      "SCHEMA",   "STATISTICS",
    "CLUSTERED",   "NONCLUSTERED", "COLUMNSTORE", "UNIQUE",     "MATERIALIZED",  "EXTERNAL", "REMOTE",
    "DATABASE",    "WORKLOAD",     "USER",        "LOGIN",      "ROLE",          "MASTER",   "SECURITY",
    "CERTIFICATE", "CREDENTIAL",   "SYMMETRIC",   "ASYMMETRIC", "COLUMN",        "TRIGGER",  "SEQUENCE",
    "SYNONYM",     "TYPE",         "PARTITION",   "SERVER",     "AUTHORIZATION", "EVENT",    "APPLICATION",
    "ASSEMBLY",    "FULLTEXT",     "XML",         "SPATIAL",    "SENSITIVITY"};

bool defines_object(std::string_view verb) {
  return verb == "CREATE" || verb == "ALTER" || verb == "DROP";
}

std::size_t object_index(const Cursor& in) {
  return in.index() + (in.peek(1).is("OR") && in.peek(2).is("ALTER") ? 3 : 1);
}

// Empty for an unknown word.
std::string object_kind(const Cursor& in) {
  const Token& word = in.token(object_index(in));
  const Token& next = in.token(object_index(in) + 1);
  if (word.is("PROC")) return "PROCEDURE";
  if (word.is_any({"UNIQUE", "CLUSTERED", "NONCLUSTERED", "COLUMNSTORE"})) return "INDEX";
  if (word.is("EXTERNAL") && next.is_any({"DATA", "FILE"}))
    return next.is("DATA") ? "EXTERNAL DATA SOURCE" : "EXTERNAL FILE FORMAT";
  if (word.is("DATABASE") && next.is("SCOPED"))
    return in.token(object_index(in) + 2).is("CREDENTIAL") ? "CREDENTIAL" : "DATABASE";
  if (std::ranges::find(object_words, word.key) == object_words.end()) return "";
  return next.is_any({"TABLE", "VIEW", "GROUP", "CLASSIFIER", "KEY", "POLICY"}) ? word.key + " " + next.key
                                                                                : word.key;
}

bool has_routine_body(const Cursor& in, std::string_view verb) {
  const Token& word = in.token(object_index(in));
  const std::vector<std::string> routines{"PROCEDURE", "FUNCTION", "TRIGGER", "PROC"};
  return (verb == "CREATE" || verb == "ALTER") &&
         (std::ranges::find(routines, word.key) != routines.end() || meant_keyword(word.key, routines));
}

// The first of `keys` that is in the statement and outside brackets; `end` if there is none.
std::size_t find_key(const Cursor& in, std::size_t end, Keys keys) {
  std::size_t at = in.index();
  while (at < end && !in.token(at).is_any(keys)) at = next_outside_brackets(in, at);
  return std::min(at, end);
}

Outline outline_definition(const Cursor& in, const std::string& verb, std::size_t end) {
  const std::string object = object_kind(in);
  if (object.empty()) return {.end = end};
  const bool selects = verb == "CREATE" && object.ends_with("TABLE") && find_key(in, end, {"AS"}) < end;
  return {verb + " " + object + (selects ? " AS SELECT" : ""), end};
}

std::string command_kind(const Cursor& in, std::size_t end) {
  const Token& verb = in.peek();
  if (verb.is_any({"WITH", "("})) {
    const std::size_t write = find_key(in, end, {"INSERT", "UPDATE", "DELETE", "MERGE"});
    return write < end ? in.token(write).key : "SELECT";
  }
  if (verb.is_any({"EXEC", "EXECUTE"})) return in.peek(1).is("AS") ? "EXECUTE AS" : "EXEC";
  if (verb.key.starts_with("SP_")) return "EXEC";
  if (in.at({"UPDATE", "STATISTICS"}) || in.at({"RENAME", "DATABASE"}))
    return verb.key + " " + in.peek(1).key;
  if (in.at({"ADD", "SENSITIVITY"})) return "ADD SENSITIVITY";
  if (verb.is_any({"OPEN", "CLOSE"}) && in.peek(1).is_any({"SYMMETRIC", "MASTER", "ALL"}))
    return verb.key + " KEY";
  if (verb.is("DBCC") && in.peek(1).key.starts_with("SHRINK")) return "DBCC SHRINKDATABASE";
  if (verb.is("RENAME")) return "RENAME OBJECT";
  if (verb.is("COPY")) return "COPY INTO";
  if (verb.is("BULK")) return "BULK INSERT";
  if (verb.is("TRUNCATE")) return "TRUNCATE TABLE";
  if (verb.is("BEGIN")) return "BEGIN TRANSACTION";
  return is_verb(verb.key) || verb.is_any({"THROW", "EXPLAIN"}) ? verb.key : "";
}

std::size_t end_of_line(const Cursor& in) {
  std::size_t at = in.index() + 1;
  while (!in.token(at).starts_line) ++at;
  return at;
}

}  // namespace

Outline outline_statement(const Cursor& in, Soundness soundness) {
  if (in.at({":", "R"})) return {"SQLCMD :r", end_of_line(in)};
  if (in.at({":", "!"}) || in.at({"!", "!"})) return {"SQLCMD !!", end_of_line(in)};
  if (in.at(":")) return {"SQLCMD", end_of_line(in)};
  if (in.peek().kind == TokenKind::word && in.peek().is_name() && in.peek(1).is(":") &&
      !in.peek(1).starts_line) {
    return {"LABEL", in.index() + 2};
  }
  const std::optional<std::string> meant = in.peek().reserved ? std::nullopt : meant_verb(in.peek().key);
  const std::string& verb = meant ? *meant : in.peek().key;
  const std::size_t end = has_routine_body(in, verb) ? end_of_batch(in, in.index())
                                                     : end_of_statement(in, in.index(), verb, soundness);
  if (meant) return {.end = end};
  if (defines_object(verb)) return outline_definition(in, verb, end);
  return {command_kind(in, end), end};
}

void refuse_unknown_statement(Cursor& in) {
  if (defines_object(in.peek().key)) {
    in.seek(object_index(in));
    const auto meant = meant_keyword(in.peek().key, object_words);
    in.fail_instead_of("a kind of object",
                       meant ? did_you_mean(*meant) : "write one such as TABLE, VIEW or INDEX");
  }
  if (in.peek().is_any({"END", "ELSE"})) {
    in.fail_instead_of("a statement", in.at("END") ? "remove it, or add its BEGIN"
                                                   : "put BEGIN and END around the statements after IF");
  }
  const auto meant = meant_verb(in.peek().key);
  in.fail_instead_of("a statement",
                     meant ? did_you_mean(*meant) : "begin with a keyword such as SELECT or CREATE");
}

}  // namespace poolsim::sql
