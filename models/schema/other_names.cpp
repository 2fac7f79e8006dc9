#include "models/schema/other_names.hpp"

#include "models/core/text.hpp"
#include "models/schema/ddl.hpp"

namespace poolsim {
namespace {

const sql::Name* table_or_view_of(const sql::Statement& statement) {
  if (const auto* table = std::get_if<sql::CreateTable>(&statement.body)) return &table->name;
  if (const auto* table = std::get_if<sql::CreateTableAs>(&statement.body)) return &table->name;
  const auto* view = std::get_if<sql::CreateView>(&statement.body);
  return view != nullptr ? &view->name : nullptr;
}

std::optional<sql::Rename> rename_in(const sql::Statement& statement) {
  constexpr std::string_view unfinished = "__dbt_tmp";
  if (const auto* rename = std::get_if<sql::Rename>(&statement.body))
    return rename->column ? std::nullopt : std::optional(*rename);
  const sql::Name* name = table_or_view_of(statement);
  if (name == nullptr || !lower(name->parts.back()).ends_with(unfinished)) return std::nullopt;
  const std::string& last = name->parts.back();
  return sql::Rename{.name = *name, .new_name = {last.substr(0, last.size() - unfinished.size())}};
}

}  // namespace

std::vector<std::string> renamed(const sql::Rename& rename) {
  if (rename.new_schema) return {rename.new_schema->value, rename.new_name.value};
  std::vector<std::string> parts = rename.name.parts;
  parts.back() = rename.new_name.value;
  return parts;
}

std::map<std::string, std::string> other_names_in(const std::vector<Definition>& statements,
                                                  const std::map<std::string, std::size_t>& described,
                                                  Notes& notes) {
  std::set<std::string> defined;
  for (const Definition& definition : statements) {
    if (const sql::Name* name = table_or_view_of(*definition.statement))
      defined.insert(object_key(name->parts));
  }
  std::map<std::string, std::string> other_names;
  for (const Definition& definition : statements) {
    const auto rename = rename_in(*definition.statement);
    if (!rename) continue;
    const std::string before = object_key(rename->name.parts), after = object_key(renamed(*rename));
    if (!defined.contains(before) || defined.contains(after)) continue;
    if (!described.contains(after)) {
      other_names.emplace(after, before);
    } else if (!described.contains(before)) {
      other_names.emplace(before, after);
    } else {
      continue;
    }
    notes.assume({display_name(rename->name.parts), "other name", display_name(renamed(*rename)),
                  "it is renamed once it is built, and nothing else defines that name"});
  }
  return other_names;
}

}  // namespace poolsim
