#include "models/sql/extent.hpp"

#include "models/sql/keywords.hpp"

namespace poolsim::sql {
namespace {

bool ends_operand(const Token& token) {
  return token.is_name() || token.is_literal() || token.kind == TokenKind::variable ||
         token.is_any({")", "NULL", "END"});
}

// WITH name [(columns)] AS (
bool starts_common_table(const Cursor& in, std::size_t index) {
  if (!in.token(index + 1).is_name()) return false;
  const std::size_t as = in.token(index + 2).is("(") ? next_outside_brackets(in, index + 2) : index + 2;
  return in.token(as).is("AS") && in.token(as + 1).is("(");
}

// A line that begins like `SELEC a` cannot continue a statement, since no name follows an alias.
bool starts_with_slip(const Cursor& in, std::size_t index) {
  const Token& word = in.token(index);
  const Token& next = in.token(index + 1);
  constexpr std::size_t longest_slip = 9;  // three edits from a keyword of six letters
  if (!word.starts_line || next.starts_line || index == 0 || word.key.size() > longest_slip) return false;
  if (!ends_operand(in.token(index - 1)) && !in.token(index - 1).is("ON")) return false;
  const bool opens =
      next.is_name() || next.is_literal() || next.is_any({"*", "TOP", "DISTINCT", "TABLE", "VIEW", "INTO"});
  if (!opens || (next.is("*") && in.token(index - 1).is("ON"))) return false;
  return meant_keyword(word.key, {"SELECT", "CREATE", "INSERT", "UPDATE"}).has_value();
}

// Statements whose first word is not reserved.
bool starts_with_name(const Cursor& in, std::size_t index) {
  const Token& word = in.token(index);
  const Token& next = in.token(index + 1);
  if (word.is("ADD")) return next.is("SENSITIVITY");
  if (word.is("COPY")) return next.is("INTO");
  if (word.is("RENAME")) return next.is_any({"OBJECT", "DATABASE"});
  if (word.is("THROW")) {
    return next.kind == TokenKind::integer || next.kind == TokenKind::variable || next.ends_batch() ||
           next.is_any({";", "END", "ELSE"});
  }
  if (word.is("EXPLAIN"))
    return next.is_any({"SELECT", "WITH", "WITH_RECOMMENDATIONS", "INSERT", "UPDATE", "DELETE", "CREATE"});
  return (next.is(":") && word.starts_line) || starts_with_slip(in, index);
}

// Follows one statement from keyword to keyword, knowing which of them it still lacks.
class Walk {
 public:
  Walk(const Cursor& in, std::size_t first, std::string_view verb, Soundness soundness)
      : in_(in), at_(first), faulty_(soundness == Soundness::faulty) {
    begin(verb);
  }

  std::size_t run() {
    at_ = next_outside_brackets(in_, at_);
    for (; !here().ends_batch() && !here().is(";"); at_ = next_outside_brackets(in_, at_)) {
      if (!takes_awaited() && !stays_in_case() && ends_statement(in_, at_) && !continues()) break;
    }
    return at_;
  }

 private:
  enum class Awaited { nothing, statement, rows, assignments, action, grantee };

  const Token& here() const { return in_.token(at_); }
  const Token& previous() const { return in_.token(at_ - 1); }

  void begin(std::string_view verb) {
    verb_ = verb;
    awaited_ = Awaited::nothing;
    if (verb == "WITH" || verb == "EXPLAIN" || verb == "BULK") awaited_ = Awaited::statement;
    if (verb == "INSERT" && (at_ == 0 || !previous().is("BULK"))) awaited_ = Awaited::rows;
    if (verb == "UPDATE" && !in_.token(at_ + 1).is("STATISTICS")) awaited_ = Awaited::assignments;
    if (verb == "ALTER") awaited_ = Awaited::action;
    if (verb == "GRANT" || verb == "DENY" || verb == "REVOKE") awaited_ = Awaited::grantee;
  }

  bool settled_by(bool found) {
    if (found) awaited_ = Awaited::nothing;
    return found;
  }

  bool takes_awaited() {
    if (here().is("WITH") && previous().is("AS")) {
      awaited_ = Awaited::statement;
      return true;
    }
    switch (awaited_) {
      case Awaited::statement:
        if (here().is("CREATE") && verb_ != "EXPLAIN") return false;
        if (!here().is_any({"SELECT", "INSERT", "UPDATE", "DELETE", "MERGE", "WITH", "CREATE"})) {
          return settled_by(previous().is(")") && opens_query(in_, at_));
        }
        begin(here().key);
        return true;
      case Awaited::rows:
        if (here().is("WITH")) return true;
        return settled_by(here().is_any({"SELECT", "VALUES", "EXEC", "EXECUTE"}) ||
                          (opens_query(in_, at_) && !previous().is("AS")));
      case Awaited::assignments:
        return settled_by(here().is("SET"));
      case Awaited::action:
        return settled_by(here().is_any({"SET", "DROP", "ALTER", "MERGE", "ADD", "WITH", "REBUILD",
                                         "REORGANIZE", "SWITCH", "SPLIT", "TRANSFER", "MODIFY", "TO",
                                         "DISABLE", "ENABLE", "CHECK", "NOCHECK", "AS", "COLLATE"}));
      case Awaited::grantee:
        settled_by(here().is_any({"TO", "FROM"}));
        return true;
      default:
        return false;
    }
  }

  bool stays_in_case() {
    if (here().is("CASE")) ++open_cases_;
    if (open_cases_ == 0 || !here().is_any({"ELSE", "END"})) return false;
    if (here().is("END")) --open_cases_;
    return true;
  }

  // Whether a word that could begin a statement is part of this one.
  bool continues() const {
    // Taking the END of a block would cost all its statements.
    if (here().is("END") && !previous().is(".")) return faulty_ && is_used_as_name();
    if (previous().is_any({"UNION", "EXCEPT", "INTERSECT", "AS", "FOR", "THEN", "WITH", "OR", "(", "."})) {
      if (!faulty_ || !here().starts_line || !previous().is_any({"OR", "THEN", "."})) return true;
    }
    if (previous().is("ALL") && in_.token(at_ - 2).is("UNION")) return true;
    if (here().is("SET") && (previous().is("UPDATE") || starts_key_action(at_ - 1))) return true;
    if (here().is_any({"INSERT", "UPDATE", "DELETE"}) && previous().is_any({"AFTER", "BEFORE"})) return true;
    if (here().is("SET") && previous().is("CONFIGURATION")) return true;
    if (here().is("FETCH") && previous().is_any({"ROW", "ROWS"})) return true;
    return starts_key_action(at_) || (faulty_ && is_stray());
  }

  // The DELETE of a foreign key's ON DELETE CASCADE, unlike that after SET NOCOUNT ON.
  bool starts_key_action(std::size_t index) const {
    return in_.token(index).is_any({"DELETE", "UPDATE"}) && in_.token(index - 1).is("ON") &&
           in_.token(index + 1).is_any({"CASCADE", "NO", "SET"});
  }

  bool is_used_as_name() const { return in_.token(at_ + 1).is_any({",", ")", "FROM", "=", "AS"}); }

  bool is_stray() const {
    if (is_used_as_name()) return true;
    if (here().is("FETCH") || (here().is("ELSE") && previous().is_literal())) return true;
    if (here().starts_line) return here().is("SELECT") && previous().is_any({"IN", "EXISTS"});
    return !ends_operand(previous());
  }

  const Cursor& in_;
  std::size_t at_;
  bool faulty_;
  std::string_view verb_;
  Awaited awaited_ = Awaited::nothing;
  std::size_t open_cases_ = 0;
};

}  // namespace

std::size_t next_outside_brackets(const Cursor& in, std::size_t index) {
  return std::max(index, in.token(index).closer) + 1;
}

bool opens_query(const Cursor& in, std::size_t index) {
  if (!in.token(index).is("(")) return false;
  for (++index; in.token(index).is("("); ++index) {
    const Token& after = in.token(next_outside_brackets(in, index));
    if (!after.is_any({")", "UNION", "EXCEPT", "INTERSECT", "ORDER"})) return false;
  }
  return in.token(index).is_any({"SELECT", "WITH"});
}

bool starts_statement(const Cursor& in, std::size_t index) {
  const Token& word = in.token(index);
  const Token& next = in.token(index + 1);
  if (word.is(":") || (word.is("!") && next.is("!"))) return word.starts_line;
  if (word.kind != TokenKind::word)
    return word.kind == TokenKind::unclosed && word.starts_line && word.text.starts_with("/*");
  if (!word.reserved) return starts_with_name(in, index);
  if (word.is("WITH")) return starts_common_table(in, index);
  if (word.is("MERGE")) return !next.is_any({"JOIN", "RANGE"});
  if (word.is("DROP")) return !next.is("MASKED");
  if (word.is("IF")) {  // unless in DROP TABLE IF EXISTS t
    const std::size_t exists = index + (next.is("NOT") ? 2 : 1);
    return !in.token(exists).is("EXISTS") || in.token(exists + 1).is("(");
  }
  return is_verb(word.key);
}

bool ends_statement(const Cursor& in, std::size_t index) {
  const Token& token = in.token(index);
  return token.ends_batch() || token.is_any({";", "END", "ELSE"}) || starts_statement(in, index);
}

std::size_t end_of_statement(const Cursor& in, std::size_t first, std::string_view verb,
                             Soundness soundness) {
  return Walk(in, first, verb, soundness).run();
}

std::size_t end_of_batch(const Cursor& in, std::size_t index) {
  while (!in.token(index).ends_batch()) ++index;
  return index;
}

}  // namespace poolsim::sql
