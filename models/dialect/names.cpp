#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/dialect/grammar.hpp"

namespace poolsim::dialect {
namespace {

// Words that end an expression or a table, and so cannot be an alias without AS.
constexpr std::string_view clause_words =
    "AND AS BETWEEN CASE CROSS ELSE END EXCEPT FROM FULL GROUP HAVING IN INNER INTERSECT INTO IS JOIN LEFT "
    "LIKE MINUS NATURAL NOT NULL ON OR ORDER QUALIFY RIGHT SELECT SET THEN UNION USING VALUES WHEN WHERE "
    "WITH";

ObjectName read_parts(Reader& in) {
  std::vector<std::string> parts{read_name(in)};
  while (in.accept(".")) parts.push_back(in.at(".") ? "" : read_name(in));
  return {.schema = parts.size() > 1 ? parts[parts.size() - 2] : "", .name = parts.back()};
}

void spell(ObjectName& object, const Sql& place) {
  if (object.temporary) {
    object.sql = place + quoted_name("#" + object.name);
  } else {
    object.sql =
        place + (object.schema.empty() ? "" : quoted_name(object.schema) + ".") + quoted_name(object.name);
  }
}

// A script rarely says which database its session began in, so a name without one finds the only such object.
const KnownObject* look_up(Reader& in, const ObjectName& object) {
  const auto namesakes = in.objects.find(lower(object.name));
  if (namesakes == in.objects.end()) return nullptr;
  const std::string& schema = object.schema.empty() ? in.default_schema : object.schema;
  const KnownObject* temporary = nullptr;
  const KnownObject* exact = nullptr;
  std::vector<const KnownObject*> others;
  for (const KnownObject& one : namesakes->second) {
    if (one.temporary) {
      temporary = &one;
    } else if (same_name(one.schema, schema)) {
      exact = &one;
    } else if (object.schema.empty() || one.schema.empty()) {
      others.push_back(&one);
    }
  }
  const bool is_own = object.schema.empty() && in.own_temporaries.contains(namesakes->first);
  if (temporary != nullptr && is_own) return temporary;
  if (exact != nullptr) return exact;
  if (others.empty()) return temporary;
  if (others.size() > 1) {
    in.refuse(
        fmt::format("'{}' could be in {} or in {}", object.name, others[0]->schema, others[1]->schema),
        in.is_teradata() ? "write its database, or a DATABASE statement before it" : "write its schema");
  }
  if (!schema.empty()) {
    in.note(fmt::format("{}.{}", schema, object.name), "is the table of that name elsewhere",
            "no other object has the name");
  }
  return others.front();
}

bool is_catalog_view(const Reader& in, const ObjectName& object) {
  return in.is_teradata() ? same_name(object.schema, "DBC") : upper(object.name).starts_with("_V_");
}

}  // namespace

bool at_name(const Reader& in) {
  return in.peek().is_name() && !in.peek().is_among(clause_words);
}

std::string read_name(Reader& in) {
  if (!in.peek().is_name() || in.peek().text == "\"\"") in.refuse_instead_of("a name");
  return in.take().value();
}

std::vector<std::string> read_names(Reader& in) {
  return in.bracketed_list(read_name);
}

std::string read_alias(Reader& in) {
  if (in.accept("AS")) return in.peek().is_string() ? in.take().value() : read_name(in);
  const bool is_clause =
      in.peek().is_among("LIMIT OFFSET SAMPLE DISTRIBUTE ORGANIZE FETCH FOR ALL LOOP DO") ||
      in.at("PRIMARY INDEX") || in.at("UNIQUE PRIMARY") || in.at("NO PRIMARY");
  return at_name(in) && !is_clause && !starts_statement(in, in.index()) ? read_name(in) : "";
}

Sql name_list(const std::vector<std::string>& names) {
  std::vector<Sql> quoted(names.size());
  std::ranges::transform(names, quoted.begin(), quoted_name);
  return join(quoted, ", ");
}

ObjectName read_object(Reader& in) {
  const Sql place = in.here();
  return object_named(in, read_parts(in), place);
}

ObjectName object_named(Reader& in, ObjectName object, const Sql& place) {
  if (const KnownObject* known = look_up(in, object)) {
    object.known = *known;
    object.schema = known->schema;
    object.temporary = known->temporary;
  } else if (object.schema.empty()) {
    object.schema = in.default_schema;
  }
  spell(object, place);
  if (!object.known && is_catalog_view(in, object)) {
    in.note("the catalog", "not translated; simulated as one row of unknown values",
            "Synapse's has other views");
    object.sql = place + standing_in(object.sql, "sys." + quoted_name(object.name));
    object.schema.clear();
  }
  return object;
}

ObjectName read_new_object(Reader& in, bool temporary) {
  const Sql place = in.here();
  ObjectName object = read_parts(in);
  object.temporary = temporary;
  if (object.schema.empty()) object.schema = in.default_schema;
  if (temporary) object.schema.clear();
  spell(object, place);
  in.statement.defines = object.sql;
  in.statement.object = object.title();
  return object;
}

void remember(Reader& in, const ObjectName& name, KnownObject object) {
  object.schema = name.schema;
  object.name = name.name;
  object.temporary = name.temporary;
  if (name.temporary) in.own_temporaries.insert(lower(name.name));
  std::vector<KnownObject>& namesakes = in.objects[lower(name.name)];
  std::erase_if(namesakes, [&](const KnownObject& one) {
    return one.temporary == name.temporary && same_name(one.schema, name.schema);
  });
  namesakes.push_back(std::move(object));
}

const KnownColumn* find_column(const std::vector<KnownColumn>& columns, std::string_view name) {
  const auto found =
      std::ranges::find_if(columns, [&](const KnownColumn& one) { return same_name(one.name, name); });
  return found == columns.end() ? nullptr : &*found;
}

}  // namespace poolsim::dialect
