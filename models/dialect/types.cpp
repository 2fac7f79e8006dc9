// Microsoft's migration guides for Teradata and Netezza give most of the mapping; docs/dialects.md has the
// table.
#include <array>

#include <fmt/format.h>

#include "models/core/text.hpp"
#include "models/dialect/grammar.hpp"

namespace poolsim::dialect {
namespace {

constexpr int unbounded = -1;
constexpr int most_bytes = 8000;    // documented: of a string or binary type that is not (max)
constexpr int most_digits = 38;     // documented
constexpr int second_digits = 6;    // the default of both dialects
constexpr int floating_scale = 10;  // assumed, for a NUMBER of no fixed scale

struct Mapping {
  std::string_view names, to;
  Kind kind;
  int length = 0;  // if none is written
  std::string_view loss = {};
};

constexpr std::string_view as_text = "Synapse has no such type, so it is kept as text";
constexpr auto mappings = std::to_array<Mapping>({
    {"BYTEINT INT1", "TINYINT", Kind::number, 0, "TINYINT holds no negative value"},
    {"SMALLINT INT2", "SMALLINT", Kind::number},
    {"INTEGER INT INT4", "INT", Kind::number},
    {"BIGINT INT8", "BIGINT", Kind::number},
    {"DECIMAL DEC", "DECIMAL", Kind::number},
    {"NUMERIC NUMBER", "NUMERIC", Kind::number},
    {"FLOAT FLOAT8 DOUBLE", "FLOAT", Kind::number},
    {"REAL FLOAT4", "REAL", Kind::number},
    {"BOOLEAN BOOL", "BIT", Kind::number},
    {"CHAR CHARACTER BPCHAR", "CHAR", Kind::text, 1},
    {"VARCHAR TEXT", "VARCHAR", Kind::text, most_bytes},
    {"NCHAR GRAPHIC", "NCHAR", Kind::text, 1},
    {"NVARCHAR VARGRAPHIC", "NVARCHAR", Kind::text, most_bytes / 2},
    {"CLOB", "VARCHAR", Kind::text, unbounded},
    {"JSON JSONB JSONPATH XML XMLTYPE DATASET", "VARCHAR", Kind::text, unbounded, as_text},
    {"BYTE BINARY", "BINARY", Kind::unknown, 1},
    {"VARBYTE VARBINARY", "VARBINARY", Kind::unknown, most_bytes},
    {"BLOB", "VARBINARY", Kind::unknown, unbounded},
    {"ST_GEOMETRY MBR MBB", "VARBINARY", Kind::unknown, unbounded, "Synapse has no spatial types"},
    {"DATE ANSIDATE", "DATE", Kind::date},
    {"TIME", "TIME", Kind::unknown},
    {"TIMETZ", "DATETIMEOFFSET", Kind::timestamp, 0, "Synapse has no time of day with a zone"},
    {"TIMESTAMP DATETIME", "DATETIME2", Kind::timestamp},
});

const Mapping* mapping_of(std::string_view word) {
  const auto* found =
      std::ranges::find_if(mappings, [&](const Mapping& one) { return is_among(word, one.names); });
  return found == mappings.end() ? nullptr : found;
}

// The one word for a type of several.
std::string read_type_word(Reader& in) {
  if (in.accept("LONG VARCHAR")) return "CLOB";
  if (in.accept("LONG VARGRAPHIC")) return "NCLOB";
  if (in.accept_any({"CHARACTER LARGE OBJECT", "CHAR LARGE OBJECT"})) return "CLOB";
  if (in.accept("BINARY LARGE OBJECT")) return "BLOB";
  const bool national = in.accept("NATIONAL");
  std::string word = upper(read_name(in));
  while (in.accept(".")) word = upper(read_name(in));
  if (word == "DOUBLE") in.accept("PRECISION");
  if (word == "CHARACTER") word = "CHAR";
  if (national) word = "NCHAR";
  if (!in.accept("VARYING")) return word;
  return word == "NCHAR" ? "NVARCHAR" : "VAR" + word;
}

int read_size(Reader& in) {
  if (in.accept_any({"*", "ANY", "MAX"})) return unbounded;
  double size = read_whole_number(in);
  if (in.peek().is_among("K M G")) size *= in.take().is("K") ? 1024 : 1024 * 1024;
  in.accept_any({"CHARACTERS", "BYTES", "CHAR", "BYTE"});
  return static_cast<int>(std::min(size, 1e9));
}

// CHARACTER SET may follow other attributes, but decides the type.
bool is_unicode_ahead(const Reader& in) {
  for (std::size_t at = in.index(); !in.token(at).ends_statement() && !in.token(at).is_any({",", ")"});
       at = in.after(at)) {
    if (in.token(at).is_any({"CHARACTER", "CHAR"}) && in.token(at + 1).is("SET"))
      return !in.token(at + 2).is("LATIN");
    if (in.token(at).is_among("FROM WHERE AS :: BEGIN")) break;
  }
  return false;
}

void settle_length(Reader& in, Type& type, int fallback) {
  if (in.is_teradata() && type.kind == Kind::text && type.name.front() != 'N' && is_unicode_ahead(in))
    type.name = "N" + type.name;
  const bool is_wide = type.name.front() == 'N';
  const int length = type.size.empty() ? fallback : type.size.front();
  type.size = {length > (is_wide ? most_bytes / 2 : most_bytes) ? unbounded : length};
  if (type.is_unbounded() && type.name.find("VAR") == std::string::npos)
    type.name.insert(is_wide ? 1 : 0, "VAR");
}

void settle_digits(Reader& in, Type& type, const std::string& word) {
  if (word == "NUMBER" && (type.size.empty() || type.size == std::vector{unbounded})) {
    type.size = {most_digits, floating_scale};
    in.note(word, type.sql(), "Synapse has no decimal of floating scale");
  }
  if (type.size.empty()) type.size = {in.is_teradata() ? 5 : 18};
  if (type.size.front() == unbounded) type.size.front() = most_digits;
  type.size.resize(2);
}

Type kept_as_text(Reader& in, const std::string& word, int length) {
  Type type{"VARCHAR", {length}};
  in.note(word, type.sql(), std::string(as_text));
  return type;
}

Type read_mapped(Reader& in, const std::string& word, const Mapping& mapping) {
  Type type{.name = std::string(mapping.to), .kind = mapping.kind};
  if (in.at("(") && (in.peek(1).is_number() || in.peek(1).is_among("* ANY MAX")))
    type.size = in.bracketed_list(read_size);
  std::string_view loss = mapping.loss;
  if (mapping.length != 0) {
    settle_length(in, type, mapping.length);
  } else if (is_among(type.name, "DECIMAL NUMERIC")) {
    settle_digits(in, type, word);
  } else if (is_among(type.name, "TIME DATETIME2 DATETIMEOFFSET")) {
    if (type.size.empty()) type.size = {second_digits};
    if (in.accept("WITH TIME ZONE")) {
      if (type.name == "TIME") loss = mapping_of("TIMETZ")->loss;
      type.name = "DATETIMEOFFSET";
    }
    in.accept("WITHOUT TIME ZONE");
  } else {
    // Teradata's REAL has eight bytes, and Netezza's FLOAT(p) counts decimal digits.
    if (type.name == "REAL" && in.is_teradata()) type.name = "FLOAT";
    if (type.name == "FLOAT" && !in.is_teradata() && !type.size.empty() && type.size.front() <= 6)
      type.name = "REAL";
    type.size.clear();
  }
  if (!loss.empty()) in.note(word, type.sql(), std::string(loss));
  return type;
}

}  // namespace

bool Type::is_unbounded() const {
  return size == std::vector{unbounded};
}

std::string Type::sql() const {
  if (size.empty()) return name;
  return is_unbounded() ? name + "(MAX)" : fmt::format("{}({})", name, fmt::join(size, ", "));
}

int read_whole_number(Reader& in) {
  if (!in.peek().is_number()) in.refuse_instead_of("a number");
  return static_cast<int>(std::min(parse_number(in.take().text).value_or(1e9), 1e9));
}

bool at_type(const Reader& in, std::size_t ahead) {
  const Token& word = in.peek(ahead);
  return mapping_of(word.key) != nullptr || word.is_among("INTERVAL PERIOD LONG NATIONAL");
}

std::string read_interval_fields(Reader& in, std::vector<std::string>* all) {
  static const std::vector<std::string> fields{"YEAR", "MONTH", "DAY", "HOUR", "MINUTE", "SECOND"};
  const auto read_field = [&] {
    const auto field = std::ranges::find(fields, in.peek().key);
    if (field == fields.end()) in.refuse_instead_of("a unit from YEAR to SECOND");
    in.take();
    if (in.at("(") && in.peek(1).is_number()) in.skip();
    return field;
  };
  const auto first = read_field();
  const auto last = in.accept("TO") ? std::max(first, read_field()) : first;
  if (all != nullptr) all->assign(first, last + 1);
  return lower(*last);
}

Type read_type(Reader& in) {
  if (!in.peek().is_name()) in.refuse_instead_of("a type");
  const std::string word = read_type_word(in);
  if (word == "NCLOB") return {"NVARCHAR", {unbounded}, Kind::text};
  if (is_among(word, "INTERVAL TIMESPAN")) {
    Type type{"VARCHAR", {30}, Kind::interval};
    if (in.peek().is_among("YEAR MONTH DAY HOUR MINUTE SECOND")) type.unit = read_interval_fields(in);
    return type;
  }
  const Mapping* mapping = mapping_of(word);
  if (mapping == nullptr) {
    const bool holds_dates = in.at("( DATE");
    if (in.at("(")) in.skip();
    if (word == "PERIOD") return kept_as_text(in, word, holds_dates ? 28 : 72);
    return kept_as_text(in, word, most_bytes);  // an array, or a type of the user's
  }
  Type type = read_mapped(in, word, *mapping);
  if (!in.accept_any({"ARRAY", "VARRAY"})) return type;
  while (in.accept("[")) {
    while (!in.accept("]")) in.take();
  }
  return kept_as_text(in, "ARRAY", most_bytes);
}

}  // namespace poolsim::dialect
