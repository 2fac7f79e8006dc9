#include "models/session/derived_tables.hpp"

#include <deque>

#include "models/core/service_error.hpp"
#include "models/query/check_only.hpp"

namespace poolsim {
namespace {

sql::Statement table_like(const sql::Statement& statement, const TableDesign& design) {
  const auto& create = std::get<sql::CreateTableAs>(statement.body);
  const Position& where = create.name.where;
  sql::CreateTable table{.name = create.name, .options = create.options};
  for (const Column& column : design.columns)
    table.columns.push_back({{column.name, where}, {column.type, where}, {{column.nullable, where}}});
  return {statement.where, statement.text, std::move(table)};
}

// Files come in any order, so a statement that lacks a table waits until another has made it.
class Deriver {
 public:
  Deriver(Declarations& all, const std::vector<TableDescription>& described, Notes& notes)
      : all_(all), notes_(notes) {
    Notes reported_later;
    schema_ = define(all.of_schema, described, reported_later).schema;
    schema_.broken.clear();
    for (const sql::CreateExternalTable* table : all.external_tables)
      add(object_key(table->name.parts), all.catalog.design_of(*table));
  }

  std::set<const sql::Statement*> run(std::deque<Definition*> ready) {
    for (ready_ = std::move(ready); !ready_.empty(); ready_.pop_front()) attempt(*ready_.front());
    return std::move(settled_);
  }

 private:
  void add(const std::string& key, TableDesign design) {
    if (schema_.table_index.emplace(key, schema_.tables.size()).second)
      schema_.tables.push_back(std::move(design));
    if (const auto waiting = waiting_.extract(key))
      ready_.insert(ready_.end(), waiting.mapped().begin(), waiting.mapped().end());
  }

  void attempt(Definition& definition) {
    const sql::Statement& statement = *definition.statement;
    std::optional<std::string> missing;
    Surroundings around{schema_, *make_date({2000, 7, 15})};  // the plan is thrown away, so any day serves
    around.excuses_missing = [&](const sql::Name& name) {
      missing = around.key_of(name.parts);
      return true;
    };
    try {
      TableDesign design = check_write(statement, around).created.value();
      notes_.assume({design.name, "definition", "exists from the start",
                     "it has its query's columns; the query is not run"});
      definition.statement =
          all_.derived.emplace_back(std::make_shared<const sql::Statement>(table_like(statement, design)))
              .get();
      settled_.insert(&statement);
      add(around.key_of(name_created_by(statement)->parts), std::move(design));
    } catch (const ServiceError& error) {
      report_faults(sql::kind_of(statement),
                    {{statement.where, "the service rejects it: " + error.message()}}, definition.typed,
                    notes_);
      ++all_.refused;
      settled_.insert(&statement);
    } catch (const InputError&) {
      if (missing) waiting_[*missing].push_back(&definition);
    }
  }

  Declarations& all_;
  Notes& notes_;
  Schema schema_;
  std::deque<Definition*> ready_;
  std::map<std::string, std::vector<Definition*>> waiting_;  // by the key of a table that they lack
  std::set<const sql::Statement*> settled_;
};

}  // namespace

std::set<std::string> tables_with_ddl(const std::vector<Definition>& statements) {
  std::set<std::string> keys;
  for (const Definition& definition : statements) {
    if (const auto* table = std::get_if<sql::CreateTable>(&definition.statement->body))
      keys.insert(object_key(table->name.parts));
  }
  return keys;
}

std::set<const sql::Statement*> derive_tables(Declarations& all,
                                              const std::vector<TableDescription>& described, Notes& notes) {
  const std::set<std::string> with_ddl = tables_with_ddl(all.of_schema);
  std::deque<Definition*> from_queries;
  for (Definition& definition : all.of_schema) {
    const auto* table = std::get_if<sql::CreateTableAs>(&definition.statement->body);
    if (table != nullptr && !with_ddl.contains(object_key(table->name.parts)))
      from_queries.push_back(&definition);
  }
  if (from_queries.empty()) return {};
  return Deriver(all, described, notes).run(std::move(from_queries));
}

}  // namespace poolsim
