// Casts, and the formats of dates.
#include <array>
#include <utility>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/dialect/grammar.hpp"

namespace poolsim::dialect {
namespace {

using Pair = std::pair<std::string_view, std::string_view>;

// As T-SQL's FORMAT spells it.
std::string dotnet_format(std::string_view format) {
  constexpr auto elements = std::to_array<Pair>(
      {{"YYYY", "yyyy"}, {"Y4", "yyyy"}, {"YY", "yy"},  {"MONTH", "MMMM"}, {"MMMM", "MMMM"}, {"M4", "MMMM"},
       {"MON", "MMM"},   {"MMM", "MMM"}, {"M3", "MMM"}, {"MM", "MM"},      {"DAY", "dddd"},  {"EEEE", "dddd"},
       {"DY", "ddd"},    {"EEE", "ddd"}, {"DD", "dd"},  {"HH24", "HH"},    {"HH12", "hh"},   {"HH", "HH"},
       {"MI", "mm"},     {"SS", "ss"},   {"FM", ""},    {"B", " "}});
  const std::string capitals = upper(format);
  std::string result;
  for (std::string_view rest = capitals; !rest.empty();) {
    const auto* element =
        std::ranges::find_if(elements, [&](const Pair& one) { return rest.starts_with(one.first); });
    result += element == elements.end() ? rest.substr(0, 1) : element->second;
    rest.remove_prefix(element == elements.end() ? 1 : element->first.size());
  }
  return result;
}

bool accept_attribute(Reader& in, Term& value) {
  if (in.peek().is_any({"FORMAT", "TITLE"}) && in.peek(1).is_string()) {
    const bool is_format = in.take().is("FORMAT");
    const std::string text = in.take().value();
    if (is_format) value.format = text;
  } else if (in.accept("NAMED")) {
    value.name = read_name(in);
  } else if (in.accept_any({"CHARACTER SET", "CHAR SET"})) {
    in.take();
  } else if (in.accept_any({"CASESPECIFIC", "CS"})) {
    in.note("CASESPECIFIC", "left out", "the pool's collation decides how text compares");
  } else if (in.accept_any({"UPPERCASE", "UC"})) {
    value = {"UPPER(" + value.sql + ")", Kind::text};
  } else {
    return in.accept_any({"NOT CASESPECIFIC", "NOT CS", "NOT NULL"});
  }
  return true;
}

// Netezza's '3 days', or n || ' days'.
Term interval_in_text(const Reader& in, const Term& value) {
  const std::string text = readable(value.sql);
  const std::size_t close = text.find_last_not_of(')');
  if (close != std::string::npos && close > 0 && text[close] == '\'') {
    const std::size_t open = text.rfind('\'', close - 1);
    const std::string words = text.substr(open + 1, close - open - 1);
    if (const auto interval = open == 0 ? interval_of(words) : std::nullopt) return *interval;
    if (const auto unit = open == 0 ? std::nullopt : date_part(trim(words))) {
      const Sql amount = fmt::format("CAST(REPLACE({}, {}, '') AS INT)", value.sql, quoted_string(words));
      return {.sql = amount, .kind = Kind::interval, .parts = {{.sql = amount, .name = *unit}}};
    }
  }
  in.refuse("Synapse has no intervals, and this one's unit is not evident", "use DATEADD");
}

}  // namespace

bool at_conversion(const Reader& in, std::size_t ahead) {
  if (!in.is_teradata() || !in.peek(ahead).is("(")) return false;
  const Token& word = in.peek(ahead + 1);
  const Token& next = in.peek(ahead + 2);
  if (word.is_any({"FORMAT", "TITLE"})) return next.is_string();
  if (word.is("NAMED")) return next.is_name();
  if (word.is_among("CASESPECIFIC CS UPPERCASE UC")) return next.is_any({")", ","});
  if (word.is("NOT")) return next.is_any({"CASESPECIFIC", "CS"});
  return at_type(in, ahead + 1) && !word.is_among("TEXT BOOL JSON XML DATASET DATETIME") &&
         (next.is_among(") , FORMAT TITLE PRECISION VARYING") ||
          (next.is("(") && in.peek(ahead + 3).is_number()));
}

Term parsed_moment(const Term& text, const Type& type, std::string_view format) {
  // From "CAST and CONVERT (Transact-SQL)". A plain cast reads the year first, or the month before the day.
  constexpr auto styles = std::to_array<Pair>({{"dd/MM/yyyy", "103"},
                                               {"dd.MM.yyyy", "104"},
                                               {"dd-MM-yyyy", "105"},
                                               {"dd/MM/yy", "3"},
                                               {"yy/MM/dd", "11"},
                                               {"yyMMdd", "12"}});
  const std::string pattern = dotnet_format(format);
  const auto* style =
      std::ranges::find_if(styles, [&](const Pair& one) { return pattern.starts_with(one.first); });
  if (style != styles.end())
    return {fmt::format("CONVERT({}, {}, {})", type.sql(), text.sql, style->second), type.kind};
  if (pattern == "yyyyMM" || pattern == "yyyy-MM")
    return {
        fmt::format("CAST(CONCAT({}, '{}01') AS {})", text.sql, pattern == "yyyyMM" ? "" : "-", type.sql()),
        type.kind};
  const Sql value = text.kind == Kind::number ? fmt::format("CAST({} AS VARCHAR(20))", text.sql) : text.sql;
  return {fmt::format("CAST({} AS {})", value, type.sql()), type.kind};
}

Term formatted_moment(const Term& moment, std::string_view format) {
  const std::string pattern = dotnet_format(format);
  // FORMAT alone gives nvarchar(4000), which would count in every move.
  constexpr std::size_t room_for_names = 12;
  return {fmt::format("CAST(FORMAT({}, {}) AS VARCHAR({}))", moment.sql, quoted_string(pattern),
                      pattern.size() + room_for_names),
          Kind::text};
}

Term converted(Reader& in, const Term& value, const Type& type) {
  if (type.name == "BIT" && value.kind == Kind::text) {
    const std::string word = lower(readable(value.sql));
    if (is_among(word, "'t' 'true' 'f' 'false'")) return {word[1] == 't' ? "1" : "0", Kind::number};
  }
  if (type.kind == Kind::interval) {
    if (type.unit.empty()) return interval_in_text(in, value);
    const Sql amount = value.kind == Kind::number ? value.sql : fmt::format("CAST({} AS INT)", value.sql);
    return {.sql = amount,
            .kind = Kind::interval,
            .shape = value.shape,
            .parts = {{.sql = amount, .shape = value.shape, .name = type.unit}}};
  }
  if (const auto now =
          type.kind == Kind::date || type.kind == Kind::timestamp ? clock_named(value) : std::nullopt)
    return converted(in, *now, type);
  // Teradata holds a date as the integer (year - 1900) * 10000 + month * 100 + day.
  if (in.is_teradata() && value.kind == Kind::number && type.kind == Kind::date)
    return {fmt::format("CAST(CAST({} + 19000000 AS CHAR(8)) AS DATE)", value.operand()), Kind::date};
  if (in.is_teradata() && value.kind == Kind::date && type.kind == Kind::number)
    return {
        fmt::format("CAST(CAST(CONVERT(CHAR(8), {}, 112) AS INT) - 19000000 AS {})", value.sql, type.sql()),
        type.kind};
  const bool is_formatted = type.kind == Kind::text && value.is_moment() && !value.format.empty();
  return {fmt::format("CAST({} AS {})", is_formatted ? formatted_moment(value, value.format).sql : value.sql,
                      type.sql()),
          type.kind};
}

Term read_conversion(Reader& in, const Term& value) {
  std::optional<Type> type;
  Term stated = value;
  do {
    while (!in.at(",") && !in.at(")")) {
      if (accept_attribute(in, stated)) continue;
      if (type) in.refuse_instead_of("')'");
      type = read_type(in);
    }
  } while (in.accept(","));
  if (!stated.format.empty() && !value.is_moment() && (!type || !is_among(type->name, "DATE DATETIME2")))
    in.note("FORMAT", "left out", "it only shapes how a number or a string is shown");
  // SHOW JOIN INDEX prints a type after each aggregate, where a materialized view allows none.
  const std::string text = in.statement.is_join_index ? readable(value.sql) : "";
  if (!type || text.starts_with("SUM(") || text.starts_with("COUNT(")) return stated;
  const bool parses = !stated.format.empty() && !value.is_moment() && value.kind != Kind::number &&
                      (type->kind == Kind::date || type->kind == Kind::timestamp);
  Term result = parses ? parsed_moment(stated, *type, stated.format) : converted(in, stated, *type);
  if (result.is_moment()) result.format = stated.format;
  result.name = stated.name;
  return result;
}

}  // namespace poolsim::dialect
