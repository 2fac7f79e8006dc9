// Each function of the dialects, written with those of T-SQL. stand_ins.cpp takes any other.
#include <array>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/dialect/grammar.hpp"

namespace poolsim::dialect {
namespace {

constexpr int any_count = -1;
constexpr Kind of_first = Kind::condition;  // stands for the kind of the first argument

// In `sql`, $1 is the first argument and $* is all of them. Without `sql`, the name is the same in T-SQL.
struct Function {
  std::string_view names;
  int arguments;
  Kind kind;
  std::string_view sql = {};
  std::string_view loss = {};
};

constexpr std::string_view other_hash = "Synapse hashes in another way";
constexpr std::string_view only_blanks = "Synapse trims one side of blanks only";
constexpr auto functions = std::to_array<Function>({
    {"COALESCE NULLIF MIN MAX GREATEST LEAST LAG LEAD FIRST_VALUE LAST_VALUE", any_count, of_first},
    {"SUM AVG ABS SIGN FLOOR SQRT EXP POWER YEAR MONTH DAY ASCII ROW_NUMBER RANK DENSE_RANK", any_count,
     Kind::number},
    {"UPPER LOWER CONCAT REPLACE LEFT RIGHT REVERSE", any_count, Kind::text},
    {"COUNT", 1, Kind::number},
    {"AVE AVERAGE", 1, Kind::number, "AVG($1)"},
    {"MINIMUM", 1, of_first, "MIN($1)"},
    {"MAXIMUM", 1, of_first, "MAX($1)"},
    {"STDDEV STDDEV_SAMP", 1, Kind::number, "STDEV($1)"},
    {"STDDEV_POP", 1, Kind::number, "STDEVP($1)"},
    {"VARIANCE VAR_SAMP", 1, Kind::number, "VAR($1)"},
    {"VAR_POP", 1, Kind::number, "VARP($1)"},
    {"LISTAGG GROUP_CONCAT", 2, Kind::text, "STRING_AGG($1, $2)"},
    {"LISTAGG GROUP_CONCAT", 1, Kind::text, "STRING_AGG($1, ',')"},
    {"NVL IFNULL ISNULL", any_count, of_first, "COALESCE($*)"},
    {"NVL2", 3, Kind::unknown, "CASE WHEN $1 IS NOT NULL THEN $2 ELSE $3 END"},
    {"ZEROIFNULL", 1, Kind::number, "COALESCE($1, 0)"},
    {"NULLIFZERO", 1, Kind::number, "NULLIF($1, 0)"},
    {"MOD", 2, Kind::number, "($1 % $2)"},
    {"CEIL CEILING DCEIL", 1, Kind::number, "CEILING($1)"},
    {"LN", 1, Kind::number, "LOG($1)"},
    {"LOG", 1, Kind::number, "LOG10($1)"},
    {"POW FPOW", 2, Kind::number, "POWER($1, $2)"},
    {"ATAN2", 2, Kind::number, "ATN2($1, $2)"},
    {"ROUND", 1, Kind::number, "ROUND($1, 0)"},
    {"ROUND", 2, Kind::number},
    {"TRUNC", 1, Kind::number, "ROUND($1, 0, 1)"},
    {"TRUNC", 2, Kind::number, "ROUND($1, $2, 1)"},
    {"RANDOM", 0, Kind::number, "RAND()"},
    {"RANDOM", 2, Kind::number, "($1 + ABS(CHECKSUM(NEWID())) % ($2 - $1 + 1))"},
    {"TO_NUMBER", any_count, Kind::number, "TRY_CAST($1 AS DECIMAL(38, 10))"},
    {"BITAND INT4AND INT8AND", 2, Kind::number, "($1 & $2)"},
    {"BITOR INT4OR INT8OR", 2, Kind::number, "($1 | $2)"},
    {"INT2", 1, Kind::number, "CAST($1 AS SMALLINT)"},
    {"INT4", 1, Kind::number, "CAST($1 AS INT)"},
    {"INT8", 1, Kind::number, "CAST($1 AS BIGINT)"},
    {"FLOAT4 FLOAT8", 1, Kind::number, "CAST($1 AS FLOAT)"},
    // Netezza prints the conversions in a view as calls, with the size in a code of its own.
    {"NUMERIC", any_count, Kind::number, "CAST($1 AS DECIMAL(38, 10))",
     "its precision and scale are assumed"},
    {"VARCHAR NVARCHAR BPCHAR NCHAR TEXT", any_count, Kind::text, "CONCAT($1, '')", "NULL becomes ''"},
    {"LIKE_ESCAPE", 2, Kind::text, "($1)", "the escape character is left out"},
    {"HASHROW HASH4 HASH8", any_count, Kind::number, "CHECKSUM($*)", other_hash},
    {"HASHBUCKET", 1, Kind::number, "(ABS($1) % 1048576)", other_hash},
    {"HASHAMP", 1, Kind::number, "($1 % 60)", other_hash},
    {"HASHAMP", 0, Kind::number, "59", other_hash},
    {"HASH HASH_MD5", 1, Kind::unknown, "HASHBYTES('MD5', $1)"},
    {"SUBSTR SUBSTRING", 3, Kind::text, "SUBSTRING($1, $2, $3)"},
    {"SUBSTR SUBSTRING", 2, Kind::text, "SUBSTRING($1, $2, 8000)"},
    {"STRLEFT", 2, Kind::text, "LEFT($1, $2)"},
    {"STRRIGHT", 2, Kind::text, "RIGHT($1, $2)"},
    {"LENGTH CHAR_LENGTH CHARACTER_LENGTH CHARACTERS CHARS", 1, Kind::number, "LEN($1)"},
    {"OCTET_LENGTH BYTES", 1, Kind::number, "DATALENGTH($1)"},
    {"POSITION", 2, Kind::number, "CHARINDEX($1, $2)"},
    {"INDEX INSTR STRPOS", 2, Kind::number, "CHARINDEX($2, $1)"},
    {"INSTR", 3, Kind::number, "CHARINDEX($2, $1, $3)"},
    {"TRIM BTRIM", 1, Kind::text, "TRIM($1)"},
    {"TRIM BTRIM", 2, Kind::text, "TRIM($1)", "only blanks are trimmed"},
    {"LTRIM RTRIM", 1, Kind::text},
    {"LTRIM", 2, Kind::text, "LTRIM($1)", only_blanks},
    {"RTRIM", 2, Kind::text, "RTRIM($1)", only_blanks},
    {"LPAD", 3, Kind::text, "RIGHT(CONCAT(REPLICATE($3, $2), LEFT($1, $2)), $2)"},
    {"LPAD", 2, Kind::text, "RIGHT(CONCAT(SPACE($2), LEFT($1, $2)), $2)"},
    {"RPAD", 3, Kind::text, "LEFT(CONCAT($1, REPLICATE($3, $2)), $2)"},
    {"RPAD", 2, Kind::text, "LEFT(CONCAT($1, SPACE($2)), $2)"},
    {"OREPLACE", 3, Kind::text, "REPLACE($1, $2, $3)"},
    {"OREPLACE", 2, Kind::text, "REPLACE($1, $2, '')"},
    {"OTRANSLATE TRANSLATE", 3, Kind::text, "TRANSLATE($1, $2, $3)"},
    {"REPEAT", 2, Kind::text, "REPLICATE($1, $2)"},
    {"TO_BYTES", 2, Kind::unknown, "CAST($1 AS VARBINARY(8000))", "the text is not decoded"},
    {"CHR", 1, Kind::text, "CHAR($1)"},
    {"UCASE", 1, Kind::text, "UPPER($1)"},
    {"LCASE", 1, Kind::text, "LOWER($1)"},
    {"INITCAP", 1, Kind::text, "(UPPER(LEFT($1, 1)) + LOWER(SUBSTRING($1, 2, 8000)))",
     "only the first word gets a capital"},
    {"TO_CHAR", 1, Kind::text, "CAST($1 AS VARCHAR(40))"},
    {"TO_CHAR", 2, Kind::text, "CAST($1 AS VARCHAR(40))", "a number's format is left out"},
    {"NOW", 0, Kind::timestamp, "SYSDATETIME()"},
    {"GETDATE", 0, Kind::timestamp},
    {"DATE TO_DATE", 1, Kind::date, "CAST($1 AS DATE)"},
    {"TIMESTAMP TO_TIMESTAMP", 1, Kind::timestamp, "CAST($1 AS DATETIME2(6))"},
    {"ADD_MONTHS OADD_MONTHS", 2, of_first, "DATEADD(month, $2, $1)"},
    {"LAST_DAY TD_MONTH_END", 1, Kind::date, "EOMONTH($1)"},
    {"MONTHS_BETWEEN", 2, Kind::number, "(DATEDIFF(month, $2, $1) + (DAY($1) - DAY($2)) / 31.0)"},
    {"DAYS_BETWEEN", 2, Kind::number, "ABS(DATEDIFF(day, $2, $1))"},
    {"HOURS_BETWEEN", 2, Kind::number, "ABS(DATEDIFF(hour, $2, $1))"},
    {"MINUTES_BETWEEN", 2, Kind::number, "ABS(DATEDIFF(minute, $2, $1))"},
    {"SECONDS_BETWEEN", 2, Kind::number, "ABS(DATEDIFF(second, $2, $1))"},
    {"TD_DAY_OF_WEEK DAYOFWEEK DAYNUMBER_OF_WEEK", any_count, Kind::number, "DATEPART(weekday, $1)"},
    {"TD_DAY_OF_MONTH DAYOFMONTH DAYNUMBER_OF_MONTH", any_count, Kind::number, "DAY($1)"},
    {"TD_DAY_OF_YEAR DAYNUMBER_OF_YEAR", any_count, Kind::number, "DATEPART(dayofyear, $1)"},
    {"TD_WEEK_OF_YEAR WEEK WEEKNUMBER_OF_YEAR", any_count, Kind::number, "DATEPART(week, $1)",
     "weeks count from 1"},
    {"TD_MONTH_OF_YEAR MONTHNUMBER_OF_YEAR", any_count, Kind::number, "MONTH($1)"},
    {"TD_QUARTER_OF_YEAR QUARTERNUMBER_OF_YEAR", any_count, Kind::number, "DATEPART(quarter, $1)"},
    {"TD_YEAR_OF_CALENDAR", 1, Kind::number, "YEAR($1)"},
    {"TD_MONTH_BEGIN", 1, Kind::date, "DATEFROMPARTS(YEAR($1), MONTH($1), 1)"},
    {"TD_WEEK_BEGIN TD_SUNDAY", 1, Kind::date, "DATEADD(day, 1 - DATEPART(weekday, $1), CAST($1 AS DATE))"},
    {"TD_QUARTER_BEGIN", 1, Kind::date, "DATEFROMPARTS(YEAR($1), DATEPART(quarter, $1) * 3 - 2, 1)"},
    {"TD_YEAR_END", 1, Kind::date, "DATEFROMPARTS(YEAR($1), 12, 31)"},
    {"TD_YEAR_BEGIN", 1, Kind::date, "DATEFROMPARTS(YEAR($1), 1, 1)"},
    {"HOUR", 1, Kind::number, "DATEPART(hour, $1)"},
    {"MINUTE", 1, Kind::number, "DATEPART(minute, $1)"},
    {"SECOND", 1, Kind::number, "DATEPART(second, $1)"},
});

Sql filled_in(std::string_view pattern, const std::vector<Term>& arguments) {
  Sql sql;
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    if (pattern[i] != '$') {
      sql += pattern[i];
    } else if (pattern[++i] == '*') {
      sql += sql_list(arguments);
    } else {
      const Term& argument = arguments.at(static_cast<std::size_t>(pattern[i] - '1'));
      const bool stands_alone =
          (sql.ends_with('(') || sql.ends_with(", ")) && (pattern[i + 1] == ',' || pattern[i + 1] == ')');
      sql += stands_alone ? argument.sql : argument.operand();
    }
  }
  return sql;
}

std::optional<std::string> literal_text(const Term& term) {
  const std::string text = readable(term.sql);
  if (text.size() < 2 || !text.starts_with('\'') || text.find('\'', 1) != text.size() - 1)
    return std::nullopt;
  return text.substr(1, text.size() - 2);
}

std::string unit_of(const Reader& in, const Term& unit) {
  if (const auto part = date_part(literal_text(unit).value_or(""))) return *part;
  in.refuse("this part of a date is not translated", "use a constant from year to second");
}

// A dedicated pool has no DATETRUNC. Day 0 is a Monday, as the first day of a week is in both dialects.
Term truncated(const Term& moment, const std::string& unit) {
  if (unit == "day") return {fmt::format("CAST({} AS DATE)", moment.sql), Kind::date};
  if (unit == "year") return {filled_in("DATEFROMPARTS(YEAR($1), 1, 1)", {moment}), Kind::date};
  if (unit == "month") return {filled_in("DATEFROMPARTS(YEAR($1), MONTH($1), 1)", {moment}), Kind::date};
  if (unit == "quarter")
    return {filled_in("DATEFROMPARTS(YEAR($1), DATEPART(quarter, $1) * 3 - 2, 1)", {moment}), Kind::date};
  if (unit == "week")
    return {filled_in("DATEADD(day, DATEDIFF(day, '1900-01-01', $1) / 7 * 7, CAST('1900-01-01' AS DATE))",
                      {moment}),
            Kind::date};
  return {fmt::format("DATEADD({0}, DATEDIFF({0}, '2000-01-01', {1}), CAST('2000-01-01' AS DATETIME2(6)))",
                      unit, moment.sql),
          Kind::timestamp};
}

Term extracted(const Reader& in, const Term& unit, const Term& value) {
  const bool is_epoch = same_name(literal_text(unit).value_or(""), "epoch");
  if (value.shape != Term::Shape::row && value.kind != Kind::interval && value.parts.size() == 2) {
    return {fmt::format("DATEDIFF({}, {}, {})", is_epoch ? "second" : unit_of(in, unit), value.parts[1].sql,
                        value.parts[0].sql),
            Kind::number};
  }
  if (is_epoch) return {fmt::format("DATEDIFF_BIG(second, '1970-01-01', {})", value.sql), Kind::number};
  const std::string part = unit_of(in, unit);
  if (value.kind == Kind::interval) return {value.operand(), Kind::number};
  if (is_among(part, "year month day")) return {fmt::format("{}({})", upper(part), value.sql), Kind::number};
  return {fmt::format("DATEPART({}, {})", part, value.sql), Kind::number};
}

Term decoded(const std::vector<Term>& arguments) {
  Sql sql = "CASE";
  std::size_t at = 1;
  for (; at + 1 < arguments.size(); at += 2) {
    const bool is_null = readable(arguments[at].sql) == "NULL";
    sql += fmt::format(" WHEN {} {} THEN {}", arguments[0].sql,
                       is_null ? "IS NULL" : "= " + arguments[at].sql, arguments[at + 1].sql);
  }
  if (at < arguments.size()) sql += " ELSE " + arguments[at].sql;
  return {sql + " END", arguments[2].kind};
}

std::optional<Term> date_call(Reader& in, const std::string& name, const std::vector<Term>& arguments) {
  if (name == "TRUNC" && arguments.size() == 1 && arguments[0].is_moment())
    return truncated(arguments[0], "day");
  if (is_among(name, "DATEADD DATEDIFF") && arguments.size() == 3) {
    return Term{
        fmt::format("{}({}, {}, {})", name, unit_of(in, arguments[0]), arguments[1].sql, arguments[2].sql),
        name == "DATEADD" ? arguments[2].kind : Kind::number};
  }
  if (arguments.size() != 2) return std::nullopt;
  if (is_among(name, "EXTRACT DATE_PART DATEPART")) return extracted(in, arguments[0], arguments[1]);
  if (name == "DATE_TRUNC") return truncated(arguments[1], unit_of(in, arguments[0]));
  const std::optional<std::string> format = literal_text(arguments[1]);
  if (!format) return std::nullopt;
  if (name == "TRUNC")
    return truncated(arguments[0], is_among(upper(*format), "D DAY DY") ? "week" : unit_of(in, arguments[1]));
  if (name == "TO_DATE") return parsed_moment(arguments[0], {"DATE", {}, Kind::date}, *format);
  if (name == "TO_TIMESTAMP")
    return parsed_moment(arguments[0], {"DATETIME2", {6}, Kind::timestamp}, *format);
  if (name == "TO_CHAR" && format->find_first_of("09") == std::string::npos)
    return formatted_moment(arguments[0], *format);
  return std::nullopt;
}

}  // namespace

std::optional<Term> clock_named(const Term& text) {
  const std::string word = lower(literal_text(text).value_or(""));
  if (word == "now" || word.starts_with("now(")) return Term{"SYSDATETIME()", Kind::timestamp};
  if (word == "today") return Term{"CAST(GETDATE() AS DATE)", Kind::date};
  return std::nullopt;
}

bool is_known_function(const std::string& name) {
  return std::ranges::any_of(functions, [&](const Function& one) { return is_among(name, one.names); });
}

Term call_of(Reader& in, const std::string& name, std::vector<Term> arguments) {
  if (auto call = date_call(in, name, arguments)) return std::move(*call);
  if (name == "CHAR" && in.is_teradata()) return call_of(in, "CHARACTERS", std::move(arguments));
  if (name == "PERIOD" && arguments.size() == 2)
    return {.sql = "(" + sql_list(arguments) + ")", .shape = Term::Shape::row, .parts = arguments};
  if (!in.is_teradata() && arguments.size() == 1 && is_among(name, "DATE TIMESTAMP")) {
    if (const auto now = clock_named(arguments[0])) arguments[0] = *now;
  }
  if (name == "DECODE" && arguments.size() >= 3) return decoded(arguments);
  if (is_among(name, "ADD_MONTHS OADD_MONTHS") && !arguments.empty() && arguments[0].kind == Kind::text)
    arguments[0] = converted(in, arguments[0], {"DATE", {}, Kind::date});
  const auto* function = std::ranges::find_if(functions, [&](const Function& one) {
    return is_among(name, one.names) &&
           (one.arguments == any_count ? !arguments.empty() : one.arguments == std::ssize(arguments));
  });
  if (function == functions.end() || (name == "ROUND" && arguments[0].is_moment()))
    return untranslated_call(in, name, arguments);
  Term call{.kind = function->kind == of_first ? arguments[0].kind : function->kind};
  if (call.kind == Kind::interval) call.kind = Kind::number;
  if (!function->loss.empty()) in.note(name, "approximated", std::string(function->loss));
  call.sql = function->sql.empty() ? fmt::format("{}({})", name, sql_list(arguments))
                                   : filled_in(function->sql, arguments);
  return call;
}

}  // namespace poolsim::dialect
