#include "sim/advisor/commitments.hpp"

#include <algorithm>

#include "models/core/overloaded.hpp"
#include "models/core/text.hpp"
#include "models/session/catalog.hpp"

namespace poolsim::advisor {
namespace {

std::string key_of(const sql::Name& name) {
  return object_key(name.parts);
}

const sql::Name* table_with_alias(const sql::TableSource& source, const std::string& alias) {
  if (const auto* table = std::get_if<sql::NamedTable>(&source.node))
    return table->alias && same_name(table->alias->value, alias) ? &table->name : nullptr;
  const auto* join = std::get_if<sql::Join>(&source.node);
  if (join == nullptr) return nullptr;
  const sql::Name* left = table_with_alias(*join->left, alias);
  return left != nullptr ? left : table_with_alias(*join->right, alias);
}

const sql::Name& target_of(const sql::Update& update) {
  for (const sql::TableSourcePtr& source : update.from) {
    if (update.target.parts.size() > 1) break;
    if (const sql::Name* table = table_with_alias(*source, update.target.parts.front())) return *table;
  }
  return update.target;
}

class CommitmentReader {
 public:
  explicit CommitmentReader(const Program& program) : program_(program) {}

  void read(const std::vector<Action>& actions) {
    for (const Action& action : actions) {
      if (action.entry.slide) found.slid.insert(object_key(action.entry.slide->value));
      if (action.script) read(*action.script);
    }
  }

  void read(const Script& script) {
    for (const sql::Statement& statement : script.statements) {
      note(statement);
      sql::for_each_nested(statement, [this](const sql::Statement& inner) { note(inner); });
    }
  }

  // The rest of the definitions only says how tables begin.
  void read_procedures(const Script& script) {
    for (const sql::Statement& statement : script.statements) {
      if (std::holds_alternative<sql::CreateProcedure>(statement.body))
        sql::for_each_nested(statement, [this](const sql::Statement& inner) { note(inner); });
    }
  }

  Commitments found;

 private:
  void note_assigned(const sql::Name& table, const std::vector<sql::ColumnAssignment>& assignments) {
    for (const sql::ColumnAssignment& one : assignments)
      found.updated[key_of(table)].insert(lower(one.column.parts.back()));
  }

  void note_merge(const sql::Merge& merge) {
    for (const sql::MergeClause& clause : merge.clauses) {
      note_assigned(merge.target.name, clause.assignments);
      if (clause.match == sql::MergeMatch::not_matched_by_target)
        found.merged_into.insert(key_of(merge.target.name));
    }
  }

  void note_alter(const sql::AlterTable& alter) {
    if (const auto* change = std::get_if<sql::SwitchPartition>(&alter.action)) {
      found.switched.emplace_back(key_of(alter.table), key_of(change->target));
      found.by_partition.insert({key_of(alter.table), key_of(change->target)});
    } else if (std::holds_alternative<sql::SplitRange>(alter.action) ||
               std::holds_alternative<sql::MergeRange>(alter.action)) {
      found.by_partition.insert(key_of(alter.table));
    }
  }

  void note_drop(const sql::Drop& drop) {
    for (const sql::DroppedObject& object : drop.objects) {
      if (drop.kind == sql::ObjectKind::table) found.remade.insert(key_of(object.name));
      if (drop.kind == sql::ObjectKind::index) found.reindexed.insert(key_of(object.name));
    }
  }

  void note(const sql::Statement& statement) {
    if (const ScriptPtr dynamic = program_.fixed_dynamic(statement)) read(*dynamic);
    std::visit(Overloaded{[&](const sql::Update& one) { note_assigned(target_of(one), one.assignments); },
                          [&](const sql::Merge& one) { note_merge(one); },
                          [&](const sql::AlterTable& one) { note_alter(one); },
                          [&](const sql::Drop& one) { note_drop(one); },
                          [&](const sql::Rename& one) {
                            if (!one.column)
                              found.remade.insert({key_of(one.name), object_key(renamed(one))});
                          },
                          [&](const sql::CreateIndex& one) {
                            if (one.clustered) found.reindexed.insert(key_of(one.table));
                          },
                          [&](const sql::AlterIndex& one) {
                            if (one.partition) found.by_partition.insert(key_of(one.table));
                            if (one.index) found.reindexed.insert(key_of(one.table));
                          },
                          [](const auto&) {}},
               statement.body);
  }

  const Program& program_;
};

}  // namespace

Commitments find_commitments(const Program& program) {
  CommitmentReader reader(program);
  for (const ScriptPtr& script : program.definitions()) reader.read_procedures(*script);
  for (const std::vector<Action>& workload : program.workloads()) reader.read(workload);
  for (const auto& entry : program.stand_ins()) reader.read(*entry.second.stand_in);
  return std::move(reader.found);
}

}  // namespace poolsim::advisor
