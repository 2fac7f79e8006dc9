// What a change to a table means for the materialized views on it.
#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "models/cost/evaluate_write.hpp"
#include "models/session/beliefs.hpp"
#include "models/session/materialized_views.hpp"
#include "models/storage/contents_change.hpp"

namespace poolsim {
namespace {

// The rows of one statement that a view has to hear of.
struct ChangedRows {
  TableContents rows;
  std::int64_t batches = 1;  // so many statements like it
};

// An update's old and new rows are aggregated together: in the documented example, each leaves one row.
TableContents old_and_new(const Update& update, const TableDesign& design) {
  TableContents both = update.before.rows;
  both.rows += update.after.rows;
  for (const std::size_t c : update.changed) {
    both.columns[c].values = std::make_shared<const Values>(mixture(
        {{0.5, both.columns[c].values}, {0.5, update.after.columns[c].values}}, design.columns[c].type));
    detach(both, c);
  }
  return both;
}

ChangedRows changed_rows(const Change& change, TableId id, const StoredTable& table,
                         const ViewDefinition& view) {
  if (const auto* append = std::get_if<Append>(&change); append != nullptr && append->rows.rows > 0) {
    ChangedRows one{fitted(table.design, table.contents, append->rows),
                    std::clamp<std::int64_t>(append->batches, 1, append->rows.rows)};
    one.rows.rows /= one.batches;
    return one;
  }
  if (const auto* removal = std::get_if<Remove>(&change)) return {removal->rows};
  const auto* update = std::get_if<Update>(&change);
  const auto is_read = [&](std::size_t column) { return view.reads(TableColumn{id, column}); };
  if (update == nullptr || std::ranges::none_of(update->changed, is_read)) return {};
  return {old_and_new(*update, table.design)};
}

// The view's tables, with only the changed rows in the place of one. Those lie where they were written.
std::vector<StoredTable> tables_with(TableContents rows, TableId changed, TableId view,
                                     const Warehouse& warehouse) {
  std::vector<StoredTable> tables(warehouse.tables.size());
  for (const TableId id : warehouse.views.at(view)->query().tables) tables[id] = warehouse.tables[id];
  tables[view] = warehouse.tables[view];
  const TableDesign& whole = warehouse.tables[changed].design;
  TableDesign design{
      .name = "the changes to " + whole.name,
      .columns = whole.columns,
      .distribution = whole.hash_columns.empty() ? DistributionKind::round_robin : DistributionKind::hash,
      .hash_columns = whole.hash_columns,
      .index = IndexKind::heap};
  tables[changed] = store(std::move(design), std::move(rows), warehouse.placement_seed);
  return tables;
}

// One view's share of one statement.
class ViewUpkeep {
 public:
  ViewUpkeep(TableId view, TableId table, const Context& context)
      : definition_(context.warehouse().views.at(view)),
        table_(table),
        context_(context),
        effect_{view, {}, context.warehouse().tables[view]} {}

  void add(const Change& change, Request& request) {
    const Warehouse& warehouse = context_.warehouse();
    ChangedRows changed = changed_rows(change, table_, warehouse.tables[table_], *definition_);
    if (changed.rows.rows <= 0) return;
    std::vector<StoredTable> tables = tables_with(std::move(changed.rows), table_, effect_.table, warehouse);
    tables[effect_.table] = effect_.after;
    const Setting real = context_.setting();
    const Setting setting{tables,   real.profile, real.hardware, real.grant, real.placement_seed,
                          real.now, real.luck};
    BoundWrite insert = definition_->fill;
    insert.kind = BoundWrite::Kind::insert;
    insert.target = effect_.table;
    insert.created.reset();
    Evaluation evaluation = evaluate_write(insert, truth_of(tables), setting, {});
    if (!evaluation.effect) throw ServiceError(0, evaluation.request.error);
    if (changed.batches > 1) repeat(evaluation, changed.batches, setting);
    for (Step& step : evaluation.request.steps) {
      step.reason = fmt::format("keep the materialized view {} up: {}", definition_->view.name, step.reason);
      step.marks.wholly = Unmeasured::materialized_views;
      request.steps.push_back(std::move(step));
    }
    request.observed.memory_needed =
        std::max(request.observed.memory_needed, evaluation.request.observed.memory_needed);
    effect_.changes.push_back(std::move(evaluation.effect->changes.front()));
    effect_.after = std::move(evaluation.effect->after);
  }

  // Empty if the view is left as it is.
  CatalogChange commit() && {
    if (effect_.changes.empty()) return {};
    const TableId id = effect_.table;
    return [id, effect = std::make_shared<Effect>(std::move(effect_)), view = definition_->view.materialized,
            version = context_.warehouse().states[id].version](const Context& at_end) {
      const Warehouse& warehouse = at_end.warehouse();
      // Meanwhile it may have been dropped or disabled.
      const auto found = warehouse.views.find(id);
      if (found != warehouse.views.end() && found->second->view.materialized == view &&
          warehouse.tables[id].view->is_enabled())
        at_end.transaction.write(std::move(*effect), version, at_end.now);
    };
  }

 private:
  // Each batch of a load is aggregated on its own. Its rows are not rounded, or small batches would add none.
  void repeat(Evaluation& evaluation, std::int64_t batches, const Setting& setting) const {
    const auto times = static_cast<double>(batches);
    for (Step& step : evaluation.request.steps) {
      scale_work(step, times);
      step.work.fixed = step.work.fixed * times;
    }
    auto& append = std::get<Append>(evaluation.effect->changes.front());
    append.rows.rows =
        std::llround(times * plan_options(definition_->query(), truth_of(setting.tables)).believed.rows);
    append.batches = batches;
    evaluation.effect->after = effect_.after;
    apply(evaluation.effect->changes.front(), evaluation.effect->after, setting.now, setting.placement_seed);
  }

  std::shared_ptr<const ViewDefinition> definition_;
  TableId table_;
  const Context& context_;
  Effect effect_;
};

// An effect without changes stands for this in the journal.
CatalogChange disabling_of(TableId id) {
  return [id](const Context& at_end) {
    const Warehouse& warehouse = at_end.warehouse();
    if (!warehouse.views.contains(id)) return;
    Effect effect{id, {}, warehouse.tables[id]};
    effect.after.view->status = ViewState::Status::disabled_by_write;
    at_end.transaction.write(std::move(effect), warehouse.states[id].version, at_end.now);
  };
}

[[noreturn]] void refuse_for_view(const std::string& action, const std::string& object,
                                  const ViewDefinition& view, const char* remedy) {
  throw ServiceError(3729,
                     fmt::format("Cannot {} '{}' because it is being referenced by the materialized view "
                                 "'{}'. {} the view first.",
                                 action, object, view.view.name, remedy));
}

}  // namespace

Underway underway_with_upkeep(Evaluation evaluation, const Request& compiled, const Context& context) {
  Warehouse& warehouse = context.warehouse();
  std::vector<CatalogChange> commits;
  for (const auto& [id, view] : warehouse.views) {
    const std::optional<Effect>& effect = evaluation.effect;
    if (!effect || !view->reads(effect->table) || !warehouse.tables[id].view->is_enabled()) continue;
    const auto adds = [](const Change& change) { return std::holds_alternative<Append>(change); };
    if (view->view.materialized->for_append && !std::ranges::all_of(effect->changes, adds)) {
      commits.push_back(disabling_of(id));
      continue;
    }
    context.shared.notes.assume({view->view.name, "upkeep",
                                 "aggregates each statement's rows and inserts them",
                                 "the service documents the tracking rows, but not their cost"});
    ViewUpkeep upkeep(id, effect->table, context);
    for (const Change& change : effect->changes) upkeep.add(change, evaluation.request);
    if (CatalogChange commit = std::move(upkeep).commit()) commits.push_back(std::move(commit));
  }
  Underway underway = underway_with(std::move(evaluation), compiled, context);
  if (commits.empty()) return underway;
  commits.insert(commits.begin(), std::move(underway.commit));
  underway.commit = [commits = std::move(commits)](const Context& at_end) {
    for (const CatalogChange& commit : commits) commit(at_end);
  };
  return underway;
}

void require_no_enabled_view(TableId table, const std::string& action, const Warehouse& warehouse) {
  for (const auto& [id, view] : warehouse.views) {
    if (view->reads(table) && warehouse.tables[id].view->is_enabled())
      refuse_for_view(action, warehouse.tables[table].design.name, *view, "Disable or drop");
  }
}

void require_no_view(TableId table, const std::string& action, const Warehouse& warehouse) {
  for (const auto& [id, view] : warehouse.views) {
    if (view->reads(table)) refuse_for_view(action, warehouse.tables[table].design.name, *view, "Drop");
  }
}

void require_columns_kept(TableId table, const Redesign& change, const Warehouse& warehouse) {
  const std::vector<Column>& columns = warehouse.tables[table].design.columns;
  for (const auto& [id, view] : warehouse.views) {
    for (std::size_t c = 0; c < columns.size(); ++c) {
      const auto place = change.design.find_column(columns[c].name);
      const Column* after = place ? &change.design.columns[*place] : nullptr;
      const bool is_kept =
          after != nullptr && after->type == columns[c].type && after->nullable == columns[c].nullable;
      if (!is_kept && view->reads(TableColumn{table, c}))
        refuse_for_view("change the column", columns[c].name, *view, "Drop");
    }
    if (!view->reads(table)) continue;
    // A new name may make one in the definition ambiguous.
    Schema changed = warehouse.catalog.schema;
    changed.tables[table] = change.design;
    try {
      define_materialized(view->view, changed);
    } catch (const InputError&) {
      refuse_for_view("give such a column to", change.design.name, *view, "Drop");
    }
  }
}

void rebind_views_on(TableId table, Warehouse& warehouse) {
  for (auto& [id, view] : warehouse.views) {
    if (view->reads(table))
      view =
          std::make_shared<const ViewDefinition>(define_materialized(view->view, warehouse.catalog.schema));
  }
}

}  // namespace poolsim
