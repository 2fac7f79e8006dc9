#include "models/query/unknowns.hpp"

#include <algorithm>
#include <array>

#include "models/core/text.hpp"
#include "models/query/columns.hpp"
#include "models/sql/placeholders.hpp"

namespace poolsim {
namespace {

constexpr DataType system_name{TypeKind::nvarchar, 128};

// Text serves for most: it converts to whatever it meets. Only what is summed has to be a number.
DataType type_by_name(const std::string& name) {
  constexpr auto measures = std::to_array<std::string_view>(
      {"_count", "_rows", "_bytes", "_pages", "_kb", "_mb", "_size", "_length", "elapsed_time", "_duration"});
  const std::string spelt = "_" + name;
  const auto ends = [&](std::string_view measure) { return spelt.ends_with(measure); };
  return std::ranges::any_of(measures, ends) ? DataType{TypeKind::bigint} : system_name;
}

}  // namespace

ExprPtr unknown_value(const std::string& name, const DataType& type, std::vector<ExprPtr> args) {
  return make_expr({.op = Expr::Op::call, .type = type, .args = std::move(args), .function = name});
}

bool is_system_object(const std::vector<std::string>& name) {
  // The compatibility views need no schema.
  constexpr auto bare = std::to_array<std::string_view>(
      {"dbo.sysobjects", "dbo.syscolumns", "dbo.sysindexes", "dbo.systypes", "dbo.sysusers",
       "dbo.sysdatabases", "dbo.syscomments", "dbo.sysmembers", "dbo.syslanguages", "dbo.sysprocesses"});
  const std::string key = object_key(name);
  return key.starts_with("sys.") || key.starts_with("information_schema.") ||
         std::ranges::count(bare, key) > 0;
}

BoundTable bind_system_view(const sql::Name& name, Binding& binding) {
  binding.met_system_view = true;
  binding.assume("system view " + object_key(name.parts), "one row of unknown values, on the control node",
                 "its rows and columns are not simulated, so a script that they drive does little");
  const ColumnId id = add_column(binding.query, std::string(unlisted_columns_name), system_name);
  return {binding.add(ConstantRows{{id}, {{unknown_value("sys.row", system_name)}}}),
          {{std::string(unlisted_columns_name), id}}};
}

bool has_unlisted_columns(const std::vector<NamedColumn>& columns) {
  return std::ranges::count(columns, unlisted_columns_name, &NamedColumn::name) > 0;
}

ExprPtr unlisted_column(const std::string& name, Binding& binding) {
  binding.met_system_view = true;
  return unknown_value("sys." + lower(name), type_by_name(lower(name)));
}

ExprPtr placeholder_value(const std::string& text, const DataType& type, Binding& binding) {
  const auto found = sql::find_placeholder(text);
  if (!found) return nullptr;
  const std::string written(found->text);
  binding.query.variables.insert(written);
  binding.assume(written, "an unknown value", "`variables` gives it none");
  return unknown_value(written, type);
}

}  // namespace poolsim
