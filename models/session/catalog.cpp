#include "models/session/catalog.hpp"

#include "models/core/text.hpp"
#include "models/schema/ddl.hpp"

namespace poolsim {
namespace {

// Assumed: RCFile reads as ORC does, and JSON as delimited text.
FileFormat file_format(sql::FileType type, const Stated<sql::FileCompression>& compression) {
  if (type == sql::FileType::parquet) return FileFormat::parquet;
  if (type == sql::FileType::orc || type == sql::FileType::rcfile) return FileFormat::orc;
  return compression && compression->value != sql::FileCompression::none ? FileFormat::gzip : FileFormat::csv;
}

}  // namespace

bool Catalog::has(const std::string& key) const {
  return schema.table_index.contains(key) || schema.views.contains(key) || schema.procedures.contains(key) ||
         schema.functions.contains(key);
}

void Catalog::define(const sql::CreateView& view, bool typed) {
  schema.views[object_key(view.name.parts)] = view_of(view, typed);
}

void Catalog::define(const sql::CreateProcedure& procedure, const ScriptPtr& script) {
  const std::string key = object_key(procedure.name.parts);
  Procedure& known = procedures[key];
  known = {display_name(procedure.name.parts), &procedure, script, known.stand_in};
  schema.procedures.insert(key);
}

void Catalog::define(const sql::CreateFunction& function) {
  schema.functions[object_key(function.name.parts)] = std::make_shared<const sql::CreateFunction>(function);
}

void Catalog::define(const sql::CreateFileFormat& format) {
  file_formats[lower(format.name.value)] = file_format(format.type, format.compression);
}

void Catalog::define(const sql::CreateDataSource& source) {
  data_sources[lower(source.name.value)] = source.location.value;
}

External Catalog::place_of(const sql::CreateExternalTable& table) const {
  External place{table.location};
  if (const auto source = data_sources.find(lower(table.data_source.value)); source != data_sources.end()) {
    const std::string& root = source->second;
    const std::string& path = table.location.value;
    place.location.value = root.substr(0, root.find_last_not_of('/') + 1) + "/" +
                           path.substr(std::min(path.size(), path.find_first_not_of('/')));
  }
  if (const auto format = file_formats.find(lower(table.file_format.value)); format != file_formats.end())
    place.format = format->second;
  return place;
}

TableDesign Catalog::design_of(const sql::CreateExternalTable& table) const {
  TableDesign design{
      .name = display_name(table.name.parts), .index = IndexKind::heap, .external = place_of(table)};
  for (const sql::ColumnDefinition& column : table.columns) design.columns.push_back(column_of(column));
  return design;
}

std::optional<FileFormat> Catalog::format_of(const sql::CopyInto& copy) const {
  if (copy.file_format) {
    const auto format = file_formats.find(lower(copy.file_format->value));
    return format == file_formats.end() ? std::nullopt : format->second;
  }
  if (copy.file_type && copy.file_type->value != sql::FileType::csv)
    return file_format(copy.file_type->value, {});
  if (copy.compression) return file_format(sql::FileType::csv, copy.compression);
  // Documented: COPY tells gzip by the files' extension, and takes CSV where no type is given.
  return lower(copy.locations.front().value).ends_with(".gz") ? FileFormat::gzip : FileFormat::csv;
}

Definitions definition_of(const sql::Statement& create_table, Notes& notes) {
  Notes own;
  Definitions defined = define({{&create_table, true}}, {}, own);
  own.throw_errors();
  for (const Skipped& clause : own.skipped()) notes.skip(clause);
  for (const Assumption& assumption : own.assumptions()) notes.assume(assumption);
  return defined;
}

TableDescription described_as_empty(const TableDesign& design, TableDescription description) {
  for (std::size_t c = description.columns.size(); c < design.columns.size(); ++c)
    description.columns.push_back({.name = {design.columns[c].name}, .type = {{design.columns[c].type}}});
  description.rows = {0};
  return description;
}

const sql::Name* name_created_by(const sql::Statement& statement) {
  if (const auto* create = std::get_if<sql::CreateTableAs>(&statement.body)) return &create->name;
  const auto* external = std::get_if<sql::CreateExternalTable>(&statement.body);
  return external != nullptr ? &external->name : nullptr;
}

}  // namespace poolsim
