#include "models/query/scope.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/query/columns.hpp"
#include "models/query/unknowns.hpp"

namespace poolsim {
namespace {

using Parts = std::vector<std::string>;

bool answers_to(const FromTable& source, const Parts& qualifier) {
  if (qualifier.size() > 1) return source.key == object_key(qualifier);
  return qualifier.empty() || same_name(source.name, qualifier[0]);
}

std::vector<const FromTable*> sources_named(const Scope& scope, const Parts& qualifier) {
  std::vector<const FromTable*> found;
  for (const FromTable& source : scope.sources) {
    if (answers_to(source, qualifier)) found.push_back(&source);
  }
  return found;
}

ExprPtr unknown_qualifier(Binding& binding, const Scope& scope, const Parts& qualifier,
                          const Position& where) {
  Parts known;
  for (const Scope* level = &scope; level != nullptr; level = level->outer) {
    for (const FromTable& source : level->sources) {
      if (!source.name.empty()) known.push_back(source.name);
    }
  }
  return binding.error(where, fmt::format("no table or alias '{}' is visible here", join(qualifier, ".")),
                       suggest(qualifier.back(), known, "add it to FROM"));
}

ExprPtr unknown_column(Binding& binding, const std::vector<const FromTable*>& searched,
                       const sql::Name& name) {
  Parts known;
  for (const FromTable* source : searched) {
    for (const NamedColumn& column : source->columns) known.push_back(column.name);
  }
  return binding.error(name.where, fmt::format("unknown column '{}'", join(name.parts, ".")),
                       suggest(name.parts.back(), known));
}

// Null if none of the sources can have the column.
ExprPtr find_column(Binding& binding, const std::vector<const FromTable*>& sources, const sql::Name& name) {
  const std::string& wanted = name.parts.back();
  Parts spellings;
  ColumnId id = 0;
  for (const FromTable* source : sources) {
    for (const NamedColumn& column : source->columns) {
      if (!same_name(column.name, wanted)) continue;
      spellings.push_back(source->name + "." + wanted);
      id = column.id;
    }
  }
  if (spellings.size() > 1 && wanted != unlisted_columns_name) {
    return binding.error(name.where, fmt::format("the column '{}' is ambiguous", wanted),
                         "write " + join(spellings, " or "));
  }
  if (!spellings.empty()) return mention(binding, id, name.where);
  return std::ranges::any_of(sources, &FromTable::incomplete) ? constant_expr({}, {}) : nullptr;
}

}  // namespace

std::vector<ColumnId> BoundTable::ids() const {
  std::vector<ColumnId> list;
  list.reserve(columns.size());
  for (const NamedColumn& column : columns) list.push_back(column.id);
  return list;
}

ExprPtr mention(Binding& binding, ColumnId column, const Position& where) {
  const auto& origin = binding.query.columns[column].origin;
  if (origin && !binding.schema.tables[origin->table].columns[origin->column].has_type) {
    binding.met_broken_object();
    return constant_expr({}, {});
  }
  binding.mentions.push_back({column_expr(binding.query, column), where});
  return binding.mentions.back().value;
}

ExprPtr resolve_column(Binding& binding, const Scope& scope, const sql::Name& name) {
  const Parts qualifier(name.parts.begin(), name.parts.end() - 1);
  std::vector<const FromTable*> searched;
  for (const Scope* level = &scope; level != nullptr; level = level->outer) {
    const auto sources = sources_named(*level, qualifier);
    if (ExprPtr found = find_column(binding, sources, name)) return found;
    searched.insert(searched.end(), sources.begin(), sources.end());
    if (!qualifier.empty() && !sources.empty()) break;  // an alias hides an outer one of the same name
  }
  if (ExprPtr value =
          qualifier.empty() ? placeholder_value(name.parts[0], {TypeKind::varchar, 30}, binding) : nullptr)
    return value;
  if (!qualifier.empty() && searched.empty()) return unknown_qualifier(binding, scope, qualifier, name.where);
  for (const auto& [alias, value] : scope.aliases) {
    if (qualifier.empty() && same_name(alias, name.parts[0])) return value;
  }
  const auto is_open = [](const FromTable* source) { return has_unlisted_columns(source->columns); };
  if (std::ranges::any_of(searched, is_open)) return unlisted_column(name.parts.back(), binding);
  if (qualifier.empty() && same_name(name.parts[0], "user"))
    return unknown_value("user", {TypeKind::nvarchar, 128});
  return unknown_column(binding, searched, name);
}

std::vector<const FromTable*> resolve_star(Binding& binding, const Scope& scope, const sql::Name& qualifier) {
  auto sources = sources_named(scope, qualifier.parts);
  if (sources.empty() && qualifier.parts.empty()) {
    binding.error(qualifier.where, "* needs a table to take its columns from", "add a FROM clause");
  } else if (sources.empty()) {
    unknown_qualifier(binding, scope, qualifier.parts, qualifier.where);
  }
  return sources;
}

}  // namespace poolsim
