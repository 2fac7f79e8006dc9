// Where a statement ends and what kind it is, without understanding it.
#include "models/core/text.hpp"
#include "models/dialect/grammar.hpp"

namespace poolsim::dialect {
namespace {

constexpr std::string_view modifiers =
    "OR REPLACE SET MULTISET VOLATILE GLOBAL LOCAL TEMPORARY TEMP TRACE UNIQUE RECURSIVE";
constexpr std::string_view object_kinds =
    "TABLE VIEW MACRO PROCEDURE FUNCTION TRIGGER INDEX JOIN HASH DATABASE USER SCHEMA ROLE MATERIALIZED "
    "EXTERNAL SEQUENCE SYNONYM TYPE FOREIGN ERROR GROUP PROFILE";

std::size_t object_word(const Reader& in, std::size_t verb) {
  std::size_t at = verb + 1;
  while (in.token(at).is_among(modifiers)) ++at;
  return at;
}

bool opens_compound(const Reader& in, std::size_t at) {
  const Token& word = in.token(at);
  const Token& next = in.token(at + 1);
  if (at > 0 && in.token(at - 1).is_among("END . NO")) return false;
  if (word.is("BEGIN")) return !next.is_among("TRANSACTION WORK ; ( QUERY LOGGING ISOLATED");
  if (word.is_among("CASE LOOP DO")) return true;
  const bool is_first = at == 0 || in.token(at - 1).is_among("; THEN ELSE DO LOOP BEGIN REPEAT :");
  return word.is_among("IF REPEAT") && is_first;
}

}  // namespace

bool starts_routine(const Reader& in, std::size_t index) {
  const Token& word = in.token(index);
  return word.starts_line && word.is_among("CREATE REPLACE") &&
         in.token(object_word(in, index)).is_among("PROCEDURE MACRO");
}

bool starts_statement(const Reader& in, std::size_t index) {
  const Token& word = in.token(index);
  if (!word.starts_line) return false;
  if (word.is_among("CREATE REPLACE DROP ALTER"))
    return in.token(object_word(in, index)).is_among(object_kinds);
  const Token& next = in.token(index + 1);
  return (word.is("INSERT") && next.is("INTO") && !in.token(index - 1).is("ELSE")) ||
         (word.is("COMMENT") && next.is("ON")) ||
         (word.is_any({"COLLECT", "GENERATE"}) && next.is_among("STATISTICS STATS"));
}

// The index of its ';', or of what follows it.
std::size_t end_of_statement(const Reader& in, std::size_t first) {
  const Token& object = in.token(object_word(in, first));
  const bool has_body = in.routine || (in.token(first).is_among("CREATE REPLACE") &&
                                       object.is_among("PROCEDURE TRIGGER MACRO"));
  int depth = 0;
  std::size_t at = first;
  for (; in.token(at).kind != Token::Is::end; at = in.after(at)) {
    const Token& token = in.token(at);
    if (at > first && depth <= 0 && (token.ends_statement() || (!has_body && starts_statement(in, at))))
      break;
    if (!has_body) continue;
    if (at > first && starts_routine(in, at)) break;
    if (token.is("BEGIN_PROC") || opens_compound(in, at)) ++depth;
    if (token.is("END_PROC") && !in.routine) depth = 0;
    if (token.is("END") && !in.token(at + 1).is_among("TRANSACTION (")) --depth;
    if (at > first && in.routine && (depth < 0 || token.is("END_PROC"))) break;
  }
  return at;
}

std::string kind_of_statement(const Reader& in, std::size_t first) {
  static const std::map<std::string, std::string> spelt_out{
      {"SEL", "SELECT"},     {"WITH", "SELECT"},
      {"(", "SELECT"},       {"LOCKING", "SELECT"},
      {"INS", "INSERT"},     {"UPD", "UPDATE"},
      {"DEL", "DELETE"},     {"CT", "CREATE TABLE"},
      {"CV", "CREATE VIEW"}, {"COLLECT", "COLLECT STATISTICS"}};
  const Token& verb = in.token(first);
  if (spelt_out.contains(verb.key)) return spelt_out.at(verb.key);
  const std::size_t at = object_word(in, first);
  if (verb.is_among("CREATE REPLACE ALTER DROP") && in.token(at).is_among(object_kinds)) {
    const bool has_two_words = in.token(at + 1).is_among("TABLE VIEW INDEX");
    return (verb.is("REPLACE") ? "CREATE" : verb.key) + " " + in.token(at).key +
           (has_two_words ? " " + in.token(at + 1).key : "");
  }
  // Any other word could be a password that a client was to read.
  return verb.is_among(
             "SELECT INSERT UPDATE DELETE MERGE CREATE ALTER DROP CALL EXEC EXECUTE DECLARE SET IF FOR "
             "WHILE OPEN FETCH CLOSE GROOM")
             ? verb.key
             : "statement";
}

}  // namespace poolsim::dialect
