// What T-SQL cannot say, but costs about as much as something that it can. The script keeps the original, for
// a person to rewrite; the simulation gets a stand-in that reads the same columns.
#include <array>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/dialect/grammar.hpp"

namespace poolsim::dialect {
namespace {

struct Lacking {
  std::string_view names, type;  // without a type, the result has that of the first argument
  Kind kind;
  bool is_aggregate = false;
};

// The lengths are assumed.
constexpr auto lacking = std::to_array<Lacking>({
    {"STRTOK NVP REGEXP_SUBSTR REGEXP_REPLACE REGEXP_EXTRACT REGEXP_EXTRACT_SP REGEXP_REPLACE_SP", "",
     Kind::text},
    {"CHAR2HEXINT FROM_BYTES TO_HEX RAWTOHEX INT_TO_STRING NYSIIS DBL_MP TYPE", "VARCHAR(100)", Kind::text},
    {"REGEXP_INSTR REGEXP_SIMILAR REGEXP_LIKE REGEXP_MATCH_COUNT INSTR EDITDISTANCE LE_DST DLE_DST NGRAM "
     "TRANSLATE_CHK WIDTH_BUCKET STRING_TO_INT WEEKS_BETWEEN YEARS_BETWEEN TD_WEEK_OF_MONTH "
     "TD_DAY_OF_CALENDAR TD_WEEK_OF_CALENDAR TD_MONTH_OF_CALENDAR TD_MONTH_OF_QUARTER "
     "TD_QUARTER_OF_CALENDAR TD_WEEKDAY_OF_MONTH WEEKNUMBER_OF_MONTH SHIFTLEFT SHIFTRIGHT GETBIT BITXOR "
     "BITNOT",
     "INT", Kind::number},
    {"SINH COSH TANH ASINH ACOSH ATANH AGE", "FLOAT", Kind::number},
    {"NEXT_DAY NEXT_WEEK NEXT_MONTH NEXT_QUARTER NEXT_YEAR THIS_WEEK THIS_MONTH THIS_QUARTER THIS_YEAR "
     "TD_WEEK_END TD_QUARTER_END TD_MONDAY TD_TUESDAY TD_WEDNESDAY TD_THURSDAY TD_FRIDAY TD_SATURDAY ROUND",
     "DATE", Kind::date},
    {"TO_BINARY TO_BYTE HEXTORAW HASH_SHA1 HASH_SHA256", "VARBINARY(100)", Kind::unknown},
    {"MEDIAN", "", Kind::number, true},
    {"CORR COVAR_POP COVAR_SAMP SKEW KURTOSIS REGR_SLOPE REGR_INTERCEPT REGR_R2 REGR_COUNT REGR_AVGX "
     "REGR_AVGY REGR_SXX REGR_SXY REGR_SYY",
     "FLOAT", Kind::number, true},
    {"XMLAGG", "VARCHAR(8000)", Kind::text, true},
});

// Those of T-SQL that functions.cpp does not list.
constexpr std::string_view passed_on =
    "SIN COS TAN ASIN ACOS ATAN COT DEGREES RADIANS PI LOG10 SOUNDEX UNICODE NTILE PERCENT_RANK CUME_DIST "
    "PERCENTILE_CONT PERCENTILE_DISC GROUPING GROUPING_ID COUNT_BIG STDEV STDEVP VAR VARP STRING_AGG "
    "APPROX_COUNT_DISTINCT CHAR LEN CHARINDEX PATINDEX REPLICATE SPACE STUFF CONCAT_WS EOMONTH "
    "DATEFROMPARTS";

const Lacking* lacking_function(const std::string& name) {
  const auto* found =
      std::ranges::find_if(lacking, [&](const Lacking& one) { return is_among(name, one.names); });
  return found == lacking.end() ? nullptr : found;
}

Sql unknown_call(const std::string& name, const Sql& arguments, std::string_view type) {
  const Sql call = fmt::format("UNTRANSLATED.{}({})", quoted_name(name), arguments);
  return type.empty() ? call : fmt::format("CAST({} AS {})", call, type);
}

}  // namespace

bool is_lacking_aggregate(const std::string& name) {
  const Lacking* function = lacking_function(name);
  return function != nullptr && function->is_aggregate;
}

Sql as_aggregate(Reader& in, const std::string& name, const Sql& written, const Sql& value) {
  in.note(name, "not translated; simulated as a MAX",
          "Synapse has no such aggregate, and what replaces it may need a sort");
  return standing_in(written, "MAX(" + value + ")");
}

Term untranslated_call(Reader& in, const std::string& name, const std::vector<Term>& arguments) {
  const bool is_word = name.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789.") == std::string::npos;
  const Sql list = sql_list(arguments);
  const Sql written = fmt::format("{}({})", is_word ? name : quoted_name(name), list);
  const Lacking* function = lacking_function(name);
  // In the scenario's own text, a name that no dialect has is more likely a slip than a user's function.
  if (function == nullptr && (in.source.typed || is_among(name, passed_on) || is_known_function(name)))
    return {written};
  const Sql value = unknown_call(name, list, function != nullptr ? function->type : "");
  const Kind kind = function != nullptr ? function->kind : Kind::unknown;
  if (is_lacking_aggregate(name)) return {as_aggregate(in, name, written, value), kind};
  in.note("function " + name, "not translated; simulated as one operation with an unknown result",
          function != nullptr
              ? "Synapse has no such function"
              : "it is neither known nor defined; its type is taken to be its first argument's");
  return {standing_in(written, value), kind};
}

Term untranslated_number(Reader& in, const std::string& written, const Sql& column) {
  in.note(written, "not translated; simulated as an unknown number", "Synapse has no such value");
  return {standing_in(written, unknown_call(written, column, "BIGINT")), Kind::number};
}

}  // namespace poolsim::dialect
