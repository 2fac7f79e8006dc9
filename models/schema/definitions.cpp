#include "models/schema/definitions.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/schema/changes.hpp"
#include "models/schema/ddl.hpp"
#include "models/schema/draft.hpp"
#include "models/schema/overlay.hpp"
#include "models/schema/sources.hpp"

namespace poolsim {
namespace {

class Definer {
 public:
  Definer(const std::vector<Definition>& statements, const std::vector<TableDescription>& described,
          Notes& notes)
      : notes_(notes),
        faults_(statements, notes),
        sources_(gather_sources(statements, described, faults_, notes)),
        tables_(sources_.tables.size()) {}

  Definitions run() {
    for (std::size_t table = 0; table < tables_.size(); ++table) define_with_its_models(table);
    Definitions definitions;
    Schema& schema = definitions.schema;
    schema.broken = sources_.broken;
    schema.functions = sources_.functions;
    schema.other_names = sources_.other_names;
    for (std::size_t table = 0; table < tables_.size(); ++table) publish(table, definitions);
    for (auto& entry : sources_.views) {
      const View& view = entry.second;
      if (schema.table_index.contains(entry.first)) {
        faults_.report("CREATE VIEW", {view.where, fmt::format("{} is both a table and a view", view.name),
                                       "rename one of them"});
      } else {
        schema.views.insert(std::move(entry));
      }
    }
    return definitions;
  }

 private:
  enum class Progress { waiting, started, done };

  struct Table {
    Progress progress = Progress::waiting;
    Draft draft;
    std::optional<TableDesign> design;
  };

  const Word* like_of(std::size_t table) const {
    const auto& described = sources_.tables[table].described;
    return described && described->like ? &*described->like : nullptr;
  }

  std::optional<std::size_t> model_of(std::size_t table) const {
    const Word* like = like_of(table);
    if (like == nullptr) return std::nullopt;
    const auto found = sources_.table_index.find(object_key(like->value));
    return found == sources_.table_index.end() ? std::nullopt : std::optional(found->second);
  }

  // A loop rather than recursion, since a chain of `like` can be as long as the input.
  void define_with_its_models(std::size_t first) {
    std::vector<std::size_t> chain;
    std::optional<std::size_t> next = first;
    for (; next && tables_[*next].progress == Progress::waiting; next = model_of(*next)) {
      tables_[*next].progress = Progress::started;
      chain.push_back(*next);
    }
    if (next && tables_[*next].progress == Progress::started) refuse_cycle(chain, *next);
    for (; !chain.empty(); chain.pop_back()) {
      define_table(chain.back());
      tables_[chain.back()].progress = Progress::done;
    }
  }

  void refuse_cycle(const std::vector<std::size_t>& chain, std::size_t repeated) {
    std::vector<std::string> names;
    for (auto table = std::ranges::find(chain, repeated); table != chain.end(); ++table) {
      names.push_back(sources_.tables[*table].name());
    }
    names.push_back(names.front());
    notes_.error(like_of(chain.back())->where, fmt::format("`like` goes in a circle: {}", join(names, ", ")),
                 "give one of these tables its own columns instead");
  }

  // For a name in the scenario that has no usable CREATE TABLE.
  void refuse_undefined(const Word& name, const std::string& key, const std::string& cause,
                        std::string_view fallback) {
    if (sources_.broken.contains(key)) return;
    if (const auto unread = sources_.unreadable.find(key); unread != sources_.unreadable.end()) {
      notes_.error(name.where, fmt::format("the definition of {} could not be read", name.value),
                   "see " + to_string(unread->second));
    } else if (sources_.views.contains(key)) {
      notes_.error(name.where, fmt::format("{} is a view, not a table", name.value),
                   "describe the tables that it reads");
    } else {
      std::vector<std::string> others;
      for_each_near(sources_.table_index, key, [&](std::size_t index) {
        const TableSources& table = sources_.tables[index];
        const bool is_defined =
            table.ddl != nullptr || (table.described && !table.described->columns.empty());
        if (is_defined && table.key != key) others.push_back(table.name());
      });
      const std::string advice = suggest(name.value, others, fallback);
      notes_.error(name.where, cause, advice.ends_with('?') ? advice : std::string(fallback));
    }
  }

  // False if the table is `like` one that is missing or broken.
  bool copy_model(std::size_t table, Draft& draft) {
    const Word* like = like_of(table);
    if (like == nullptr) return true;
    const auto model = model_of(table);
    if (!model) {
      refuse_undefined(*like, object_key(like->value),
                       fmt::format("there is no table '{}' to be like", like->value), "define that table");
    }
    if (!model || !tables_[*model].design) return false;
    const Draft& copied = tables_[*model].draft;
    overlay(draft.description, copied.description);
    draft.description.history.reset();  // how the rows arrived is no part of a table's design
    const auto& rows = copied.description.rows;
    draft.description.rows_when_filled =
        std::max(copied.description.rows_when_filled, rows ? rows->value : 0);
    if (copied.description.partition.boundaries) draft.day_order = copied.day_order;
    return true;
  }

  // False if that leaves nothing to check.
  bool add_scenario(const TableSources& source, const TableDescription& described, Draft& draft) {
    const auto has_type = [](const ColumnDescription& column) { return column.type || column.lost_type; };
    const bool needs_unread_ddl =
        sources_.unreadable.contains(source.key) && !std::ranges::all_of(described.columns, has_type);
    if (!draft.inherits_columns && (described.columns.empty() || needs_unread_ddl)) {
      refuse_undefined(described.name, source.key, fmt::format("{} has no columns", described.name.value),
                       "list its `columns`, or add its CREATE TABLE under `sql`");
      return false;
    }
    if (!draft.inherits_columns && !described.rows && !described.lost_rows) {
      notes_.error(described.name.where, fmt::format("{} has no `rows`", described.name.value),
                   "add its size, such as `rows: 10M`");
    }
    overlay(draft.description, described);
    draft.description.name = described.name;
    if (described.partition.boundaries) draft.day_order = DayOrder::unknown;
    draft.index_is_final = described.index.has_value();
    draft.secondary_indexes_are_final = described.secondary_indexes.has_value();
    return true;
  }

  void start_from(const sql::CreateTable& ddl, Draft& draft) {
    draft.description = describe(ddl, faults_);
    for (const Skipped& clause : ddl.ignored) notes_.skip(clause);
  }

  void define_table(std::size_t table) {
    const TableSources& source = sources_.tables[table];
    if (source.described && source.described->lost_columns) return;
    Draft& draft = tables_[table].draft;
    if (source.ddl != nullptr) {
      source.changes.empty() ? start_from(*source.ddl, draft)
                             : start_from(with_changes(*source.ddl, source.changes, faults_), draft);
    } else if (!source.changes.empty()) {
      notes_.assume(
          {source.name(), "ALTER TABLE statements", "no effect", "only the scenario defines the table"});
    }
    for (const sql::CreateIndex* index : source.indexes) {
      for (const Skipped& clause : index->ignored) notes_.skip(clause);
    }
    draft.indexes = source.indexes;
    if (!copy_model(table, draft)) return;
    draft.inherits_columns = !draft.description.columns.empty();
    if (source.described && !add_scenario(source, *source.described, draft)) return;
    tables_[table].design = settle(draft, faults_, notes_);
  }

  void publish(std::size_t index, Definitions& definitions) {
    const TableSources& source = sources_.tables[index];
    Table& table = tables_[index];
    Schema& schema = definitions.schema;
    if (!table.design) {
      if (source.described || source.ddl_is_typed) schema.broken.insert(source.key);
      return;
    }
    schema.table_index.emplace(source.key, schema.tables.size());
    schema.tables.push_back(std::move(*table.design));
    definitions.descriptions.push_back(std::move(table.draft.description));
  }

  Notes& notes_;
  Faults faults_;
  Sources sources_;
  std::vector<Table> tables_;  // parallel to sources_.tables
};

}  // namespace

Definitions define(const std::vector<Definition>& statements, const std::vector<TableDescription>& described,
                   Notes& notes) {
  return Definer(statements, described, notes).run();
}

}  // namespace poolsim
