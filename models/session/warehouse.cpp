#include "models/session/warehouse.hpp"

#include <algorithm>

#include "models/query/view_definition.hpp"

namespace poolsim {
namespace {

bool same_columns(const TableDesign& a, const TableDesign& b) {
  return std::ranges::equal(a.columns, b.columns, [](const Column& x, const Column& y) {
    return x.name == y.name && x.type == y.type && x.nullable == y.nullable;
  });
}

}  // namespace

TableId Warehouse::add(const std::string& key, StoredTable table) {
  Schema& schema = catalog.schema;
  if (free_.empty()) {
    free_.push_back(tables.size());
    tables.emplace_back();
    states.emplace_back();
    schema.tables.emplace_back();
  }
  const TableId id = free_.back();
  free_.pop_back();
  schema.table_index[key] = id;
  states[id] = {.key = key, .indexes = {.secondary = {table.design.secondary_indexes.size(), ""}}};
  states[id].segments_version = next_version();
  if (is_temporary(table.design.name)) {
    temporary_.try_emplace(id);
  } else {
    ++names_version;
  }
  schema.tables[id] = table.design;
  replace(id, std::move(table));
  return id;
}

void Warehouse::drop(TableId id) {
  catalog.schema.table_index.erase(states[id].key);
  catalog.schema.tables[id] = {};
  tables[id] = {};
  states[id] = {};
  free_.push_back(id);
  std::erase(replicas_wanted, id);
  if (temporary_.erase(id) > 0) {
    add_up_temporary_bytes();
  } else {
    ++names_version;
  }
}

void Warehouse::drop_temporary_tables(std::int64_t connection) {
  if (temporary_.empty()) return;
  const std::string prefix = std::to_string(connection) + ".";
  std::vector<TableId> own;
  for (const auto& [id, bytes] : temporary_) {
    if (states[id].key.starts_with(prefix)) own.push_back(id);
  }
  for (const TableId id : own) drop(id);
}

void Warehouse::rename(TableId id, const std::string& key, const std::string& name) {
  catalog.schema.table_index.erase(states[id].key);
  catalog.schema.table_index[key] = id;
  states[id].key = key;
  catalog.schema.tables[id].name = tables[id].design.name = name;
  states[id].data_version = next_version();
  ++names_version;
  void_replica(id);
}

void Warehouse::replace(TableId id, StoredTable table) {
  TableDesign& known = catalog.schema.tables[id];
  const bool rebinds = !same_columns(known, table.design);
  if (rebinds) ++names_version;
  if (rebinds || known.index != table.design.index ||
      known.secondary_indexes != table.design.secondary_indexes ||
      known.partition_count() != table.design.partition_count()) {
    known = table.design;
  }
  tables[id] = std::move(table);
  states[id].data_version = states[id].version = states[id].belief_version = next_version();
  void_replica(id);
  if (temporary_.contains(id)) weigh_temporary_table(id);
  // Assumed: the optimizer always knows what a view holds.
  if (tables[id].view) states[id].statistics = Statistics::fresh(tables[id].contents);
}

void Warehouse::store_view(const std::shared_ptr<const ViewDefinition>& view, StoredTable rows) {
  const std::string key = object_key(view->view.materialized->name.parts);
  rows.view = {.base_rows = rows.contents.rows};
  catalog.schema.views.try_emplace(key, view->view);
  ++names_version;
  const auto known = catalog.schema.table_index.find(stored_key(key));
  if (known == catalog.schema.table_index.end()) {
    views[add(stored_key(key), std::move(rows))] = view;
    return;
  }
  states[known->second].journal.clear();
  states[known->second].segments_version = next_version();
  replace(known->second, std::move(rows));
}

void Warehouse::disable_view(TableId id) {
  if (!views.contains(id)) return;
  tables[id].view->status = ViewState::Status::disabled;
  states[id].version = next_version();
  ++names_version;
}

void Warehouse::drop_view(const std::string& key) {
  catalog.schema.views.erase(key);
  ++names_version;
  const auto stored = catalog.schema.table_index.find(stored_key(key));
  if (stored == catalog.schema.table_index.end()) return;
  views.erase(stored->second);
  drop(stored->second);
}

void Warehouse::write(Effect effect, std::uint64_t version, std::int64_t owner, Instant now) {
  const TableId id = effect.table;
  TableState& state = states[id];
  if (owner != 0 || !state.journal.empty()) state.journal.push_back({tables[id], effect.changes, now, owner});
  const auto rewrites_all = [](const Change& change) {
    const auto* rebuild = std::get_if<Rebuild>(&change);
    return std::holds_alternative<Truncate>(change) || (rebuild != nullptr && !rebuild->partition);
  };
  if (std::ranges::any_of(effect.changes, rewrites_all)) state.segments_version = next_version();
  ++state.activity.writes;
  if (state.version == version) return replace(id, std::move(effect.after));
  reapply(id, effect.changes, now);
}

void Warehouse::reapply(TableId id, const std::vector<Change>& changes, Instant at) {
  StoredTable table = tables[id];
  for (const Change& change : changes) apply(change, table, at, placement_seed);
  if (table.view && changes.empty()) table.view->status = ViewState::Status::disabled_by_write;
  replace(id, std::move(table));
}

void Warehouse::commit(TableId id, std::int64_t owner) {
  auto& journal = states[id].journal;
  for (TableState::Undo& undo : journal) {
    if (undo.owner == owner) undo.owner = 0;
  }
  while (!journal.empty() && journal.front().owner == 0) journal.pop_front();
}

// Goes back to before the owner's first write, and does the others' writes since then again.
void Warehouse::roll_back(TableId id, std::int64_t owner) {
  auto& journal = states[id].journal;
  const auto first = std::ranges::find(journal, owner, &TableState::Undo::owner);
  if (first == journal.end()) return;
  std::vector later(std::make_move_iterator(first), std::make_move_iterator(journal.end()));
  journal.erase(first, journal.end());
  replace(id, later.front().before);
  for (TableState::Undo& undo : later) {
    if (undo.owner == owner) continue;
    undo.before = tables[id];
    reapply(id, undo.changes, undo.at);
    journal.push_back(std::move(undo));
  }
  commit(id, 0);
}

void Warehouse::bring_up_to(TableId id, Instant now) {
  if (catch_up(tables[id], now)) states[id].version = next_version();
  // A query on the table may read a view in its place.
  for (const auto& [stored, view] : views) {
    if (view->reads(id) && catch_up(tables[stored], now))
      states[id].version = states[stored].version = next_version();
  }
}

// Documented: the first query after a change starts the build, and does not wait for it.
void Warehouse::count_read(TableId id) {
  TableState& state = states[id];
  ++state.activity.reads;
  if (!tables[id].is_replicated() || tables[id].replica_ready) return;
  ++state.activity.reads_without_replica;
  if (!std::exchange(state.replica_is_due, true)) replicas_wanted.push_back(id);
}

void Warehouse::statistics_changed(TableId id) {
  states[id].belief_version = states[id].statistics_version = next_version();
  void_replica(id);
}

void Warehouse::void_replica(TableId id) {
  if (!tables[id].is_replicated()) return;
  tables[id].replica_ready = false;
  states[id].version = states[id].belief_version = states[id].replica_version = next_version();
}

void Warehouse::change_nodes() {
  for (TableId id = 0; id < tables.size(); ++id) void_replica(id);
}

void Warehouse::finish_replica(TableId id) {
  tables[id].replica_ready = true;
  states[id].version = states[id].belief_version = next_version();
}

void Warehouse::weigh_temporary_table(TableId id) {
  CellReader cells(tables[id]);
  PerDistribution& bytes = temporary_.at(id);
  for (std::size_t d = 0; d < distribution_count; ++d) {
    const CellSize size = tables[id].size_of(cells.cell(tables[id].partitions[0], d));  // it has no others
    bytes[d] = (size.data + size.indexes).value;
  }
  add_up_temporary_bytes();
}

void Warehouse::add_up_temporary_bytes() {
  temporary_bytes_ = {};
  for (const auto& [id, bytes] : temporary_) add_to(temporary_bytes_, bytes);
}

}  // namespace poolsim
