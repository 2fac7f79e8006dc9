#include "models/dialect/marks.hpp"

#include <algorithm>
#include <charconv>

#include "models/catalog/ddl_text.hpp"
#include "models/core/text.hpp"
#include "models/dialect/tokens.hpp"
#include "models/sql/keywords.hpp"

namespace poolsim::dialect {
namespace {

constexpr char mark_start = '\xFF', mark_end = '\xFE', hidden_start = '\xFD', hidden_end = '\xFC';
constexpr char shown_start = '\xFB', shown_end = '\xFA';

// From "Reserved keywords (Transact-SQL)": those that our own parser can take as names, and a real pool
// cannot.
constexpr std::string_view also_reserved =
    "ADD AUTHORIZATION BROWSE CASCADE COALESCE COLUMN COMPUTE CONTAINS CONTAINSTABLE CONVERT CURRENT "
    "CURRENT_TIME CURSOR DATABASE DISK DISTRIBUTED DOUBLE DUMP ERRLVL EXIT EXTERNAL FILE FILLFACTOR "
    "FREETEXT FREETEXTTABLE FUNCTION GO HOLDLOCK IDENTITY IDENTITY_INSERT IDENTITYCOL KEY LABEL LINENO "
    "LOAD NATIONAL NOCHECK NULLIF OF OFF OFFSETS OPENDATASOURCE OPENQUERY OPENROWSET OPENXML PLAN "
    "PRECISION PROC PROCEDURE PUBLIC READ READTEXT REPLICATION RESTRICT ROWCOUNT ROWGUIDCOL RULE SCHEMA "
    "SECURITYAUDIT SETUSER SHUTDOWN STATISTICS TEXTSIZE TO TRAN TRANSACTION TRIGGER TRY_CONVERT TSEQUAL "
    "UPDATETEXT USER VARYING WITHIN WRITETEXT";

// What the parser gets, with the marks of its places.
Sql parser_part(const Sql& sql) {
  Sql part;
  part.reserve(sql.size());
  for (std::size_t i = 0; i < sql.size(); ++i) {
    if (sql[i] == shown_start) {
      i = sql.find(shown_end, i);
    } else if (sql[i] != hidden_start && sql[i] != hidden_end) {
      part += sql[i];
    }
  }
  return part;
}

}  // namespace

Sql mark(std::size_t source_offset) {
  return mark_start + std::to_string(source_offset) + mark_end;
}

Sql for_parser_only(const Sql& sql) {
  return hidden_start + sql + hidden_end;
}

Sql standing_in(const Sql& written, const Sql& simulated) {
  return shown_start + readable(written) + shown_end + for_parser_only(parser_part(simulated));
}

std::string parsable(const Sql& sql) {
  return readable(parser_part(sql));
}

std::string readable(const Sql& sql) {
  std::string text;
  text.reserve(sql.size());
  for (std::size_t i = 0; i < sql.size(); ++i) {
    if (sql[i] == mark_start || sql[i] == hidden_start) {
      i = sql.find(sql[i] == mark_start ? mark_end : hidden_end, i);
    } else if (sql[i] != shown_start && sql[i] != shown_end) {
      text += sql[i];
    }
  }
  return text;
}

SourceText anchored(const Sql& script, const SourceText& original) {
  const Sql sql = parser_part(script);
  const Position first = original.position_of(0);
  SourceText result{
      .file = original.file, .anchors = {{0, first.line, first.column}}, .typed = original.typed};
  for (std::size_t i = 0; i < sql.size(); ++i) {
    if (sql[i] == mark_start) {
      std::size_t offset = 0;
      i = static_cast<std::size_t>(std::from_chars(&sql[i + 1], sql.data() + sql.size(), offset).ptr -
                                   sql.data());
      const Position where = original.position_of(offset);
      if (result.anchors.back().offset == result.text.size()) result.anchors.pop_back();
      result.anchors.push_back({result.text.size(), where.line, where.column});
    } else {
      result.text += sql[i];
    }
  }
  return result;
}

Sql quoted_name(std::string_view name) {
  const std::string key = upper(name);
  const bool is_plain = !key.empty() &&
                        key.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ_#0123456789") == key.npos &&
                        (key.front() < '0' || key.front() > '9');
  return is_plain && !sql::is_reserved(key) && !is_among(key, also_reserved) ? Sql(name) : in_brackets(name);
}

Sql quoted_string(std::string_view text) {
  return in_quotes(text);
}

Sql comment(std::string_view text) {
  constexpr std::size_t width = 108;
  std::string flat(text);
  std::ranges::replace_if(
      flat, [](char c) { return c == '\n' || c == '\r'; }, ' ');
  Sql lines;
  for (std::string_view rest = flat; !rest.empty();) {
    const std::size_t end = std::min(rest.size() <= width ? rest.npos : rest.rfind(' ', width), rest.size());
    lines.append(lines.empty() ? "-- " : "--   ").append(rest.substr(0, end)).append("\n");
    rest.remove_prefix(std::min(end + 1, rest.size()));
  }
  return lines;
}

// A line break inside a string is part of its value.
Sql indented(const Sql& sql) {
  Sql result = "    ";
  char closer = '\0';
  for (std::size_t i = 0; i < sql.size(); ++i) {
    const char c = sql[i];
    result += c;
    if (closer == '\0') {
      closer = c == '\'' ? '\'' : c == '[' ? ']' : sql.compare(i, 2, "--") == 0 ? '\n' : '\0';
    } else if (c == closer) {
      closer = '\0';
    }
    if (c == '\n' && closer == '\0' && i + 1 < sql.size()) result += "    ";
  }
  return result;
}

}  // namespace poolsim::dialect
