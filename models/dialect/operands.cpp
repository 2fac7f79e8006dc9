#include <array>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/dialect/grammar.hpp"

namespace poolsim::dialect {
namespace {

struct Niladic {
  std::string_view names, sql;
  Kind kind;
};

constexpr auto niladics = std::to_array<Niladic>({
    {"CURRENT_DATE", "CAST(GETDATE() AS DATE)", Kind::date},
    {"CURRENT_TIMESTAMP LOCALTIMESTAMP", "SYSDATETIME()", Kind::timestamp},
    {"CURRENT_TIME LOCALTIME", "CAST(SYSDATETIME() AS TIME)", Kind::unknown},
    {"CURRENT_USER SESSION_USER", "SYSTEM_USER", Kind::text},
    {"CURRENT_CATALOG CURRENT_DB", "DB_NAME()", Kind::text},
    {"ACTIVITY_COUNT ROW_COUNT", "@@ROWCOUNT", Kind::number},
    {"CURRENT_SCHEMA", "SCHEMA_NAME()", Kind::text},
    {"CURRENT_SID", "@@SPID", Kind::number},
    {"SQLCODE", "@@ERROR", Kind::number},
    {"SQLSTATE", "CAST(@@ERROR AS CHAR(5))", Kind::text},
    {"SQLERRM", "ERROR_MESSAGE()", Kind::text},
    {"FOUND", "SIGN(@@ROWCOUNT)", Kind::number},
    {"NULL", "NULL", Kind::unknown},
    {"TRUE", "1", Kind::number},
    {"FALSE", "0", Kind::number},
});

std::optional<Term> accept_niladic(Reader& in) {
  std::string word = in.peek().key;
  if (in.peek(1).is(".")) return std::nullopt;
  if (is_among(word, in.is_teradata() ? "DATE TIME USER" : "USER") && !in.peek(1).is("("))
    word = "CURRENT_" + word;
  if (in.is_teradata() && is_among(word, "DATABASE SESSION"))
    word = word == "SESSION" ? "CURRENT_SID" : "CURRENT_SCHEMA";
  const auto* found =
      std::ranges::find_if(niladics, [&](const Niladic& one) { return is_among(word, one.names); });
  if (found == niladics.end() || (in.routine && in.routine->variables.contains(lower(word))))
    return std::nullopt;
  if (is_among(word, "ROW_COUNT FOUND") && (!in.routine || in.statement.block != nullptr))
    return std::nullopt;
  in.take();
  if (in.at("( )") || (in.at("(") && in.peek(1).is_number())) in.skip();
  return Term{Sql(found->sql), found->kind};
}

Term read_string(Reader& in) {
  const Token& string = in.take();
  const bool has_suffix = in.peek().offset == string.offset + string.text.size();
  if (has_suffix && in.peek().is_among("XB XBV XBF XC XCV XCF X XI XI1 XI2 XI4 XI8")) {
    if (string.value().find_first_not_of("0123456789abcdefABCDEF") != std::string::npos)
      in.refuse("this is not a hexadecimal string", "use the digits 0 to F");
    const std::string& suffix = in.take().key;
    if (suffix.starts_with("XB")) return {"0x" + string.value()};
    if (suffix.starts_with("XC"))
      return {fmt::format("CAST(0x{} AS VARCHAR({}))", string.value(), string.text.size()), Kind::text};
    return {fmt::format("CAST(0x{} AS BIGINT)", string.value()), Kind::number};
  }
  return {string.text.starts_with("'$") ? quoted_string(string.value()) : Sql(string.text), Kind::text};
}

Term read_moment(Reader& in) {
  const std::string word = in.take().key;
  const Sql place = in.here();
  const std::string text = in.take().value();
  constexpr std::size_t date_length = 10;
  const std::size_t zone = text.find_first_of("+-", word == "TIME" ? 0 : date_length);
  if (zone != std::string::npos) in.note("a literal's time zone", "left out", "the pool's clock is in UTC");
  const std::string_view type = word == "DATE" ? "DATE" : word == "TIME" ? "TIME" : "DATETIME2(6)";
  return {fmt::format("CAST({}{} AS {})", place, quoted_string(text.substr(0, zone)), type),
          word == "DATE"   ? Kind::date
          : word == "TIME" ? Kind::unknown
                           : Kind::timestamp};
}

Term read_case(Reader& in) {
  Term result{"CASE"};
  const bool is_simple = !in.at("WHEN");
  if (is_simple) result.sql += " " + read_value(in).sql;
  const auto add_result = [&](std::string_view word) {
    const Term value = read_value(in);
    result.sql.append(word).append(value.sql);
    if (result.kind == Kind::unknown && value.kind != Kind::interval) result.kind = value.kind;
  };
  do {
    in.expect("WHEN");
    result.sql += " WHEN " + (is_simple ? read_value(in).sql : read_condition(in));
    in.expect("THEN");
    add_result(" THEN ");
  } while (in.at("WHEN"));
  if (in.accept("ELSE")) add_result(" ELSE ");
  in.expect("END");
  result.sql += " END";
  return result;
}

Term read_bracketed(Reader& in) {
  if (opens_query(in, in.index())) {
    const Rows rows = read_subquery(in);
    return {rows.sql, rows.columns.empty() ? Kind::unknown : rows.columns.front().kind};
  }
  std::vector<Term> terms = in.bracketed_list(read_expression);
  if (terms.size() > 1)
    return {.sql = "(" + sql_list(terms) + ")", .shape = Term::Shape::row, .parts = terms};
  Term term = std::move(terms.front());
  if (term.shape == Term::Shape::row) return term;
  term.sql = term.operand();
  term.shape = Term::Shape::atom;
  return term;
}

// {d '2024-01-31'}, {ts '...'} and {fn f(x)}, as BI tools send them.
Term read_odbc_escape(Reader& in) {
  if (!in.peek().is_among("D TS FN")) in.refuse_instead_of("d, ts or fn");
  const Token& kind = in.take();
  Term value = read_value(in);
  in.expect("}");
  if (kind.is("FN")) return value;
  return converted(in, value,
                   kind.is("D") ? Type{"DATE", {}, Kind::date} : Type{"DATETIME2", {6}, Kind::timestamp});
}

Term read_unplaced(Reader& in) {
  const Token& next = in.peek();
  if (next.is_number()) return {Sql(in.take().text), Kind::number};
  if (next.is_among("_LATIN _UNICODE") && in.peek(1).is_string()) in.take();
  if (in.peek().is_string()) return read_string(in);
  if (next.kind == Token::Is::variable) return read_variable(in);
  if (next.is("(")) return read_bracketed(in);
  if (in.accept("CASE")) return read_case(in);
  if (in.accept("EXISTS")) return {"EXISTS " + read_subquery(in).sql, Kind::condition};
  if (next.is_among("DATE TIME TIMESTAMP") && in.peek(1).is_string()) return read_moment(in);
  if (next.is("INTERVAL") && (in.peek(1).is_string() || in.peek(1).is_number() || in.peek(1).is("-"))) {
    in.take();
    return read_interval(in);
  }
  if (in.accept("NEXT VALUE FOR"))
    return untranslated_number(in, "NEXT VALUE FOR " + readable(read_object(in).sql));
  if (in.accept("{")) return read_odbc_escape(in);
  if (auto term = accept_niladic(in)) return std::move(*term);
  if (at_call(in)) return read_call(in);
  if (!at_name(in)) in.refuse_instead_of("a value");
  return read_column(in);
}

}  // namespace

Term read_operand(Reader& in) {
  const Sql place = in.here();
  Term term = read_unplaced(in);
  term.sql.insert(0, place);
  return term;
}

}  // namespace poolsim::dialect
