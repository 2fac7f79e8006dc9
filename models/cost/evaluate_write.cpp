#include "models/cost/evaluate_write.hpp"

#include <algorithm>
#include <cmath>

#include "models/cost/evaluate_plan.hpp"
#include "models/cost/files.hpp"
#include "models/cost/write_changes.hpp"
#include "models/cost/write_cost.hpp"
#include "models/cost/write_wording.hpp"
#include "models/planner/plan_write.hpp"
#include "models/storage/trimming.hpp"

namespace poolsim {
namespace {

const TableContents* rows_entering(const Change& change) {
  if (const auto* append = std::get_if<Append>(&change)) return &append->rows;
  const auto* update = std::get_if<Update>(&change);
  return update != nullptr ? &update->after : nullptr;
}

Bytes reserved_row(const TableDesign& design, const TableContents& contents) {
  Bytes sum;
  for (std::size_t c = 0; c < design.columns.size(); ++c)
    sum += reserved_width(design.columns[c].type, contents.columns[c].bytes);
  return sum;
}

class WriteEvaluator {
 public:
  WriteEvaluator(const BoundWrite& write, const Beliefs& beliefs, const Setting& setting,
                 std::optional<double> rows_affected)
      : write_(write),
        beliefs_(beliefs),
        setting_(setting),
        rows_affected_(rows_affected),
        design_(write.created ? *write.created : setting.tables[write.target].design),
        plan_(plan_write(write, design_, beliefs)) {}

  Evaluation evaluate() {
    Evaluation evaluation = evaluate_plan(
        write_.queries.front(), *plan_.rows, setting_,
        [&](Flow output, StepBuilder& steps, Evaluation& so_far) {
          // Rows that go straight from an external table into another are being loaded.
          if (write_.only_adds() && output.is_one_table) {
            for (Observations::Input& input : so_far.request.observed.inputs) input.is_query = false;
          }
          std::vector<Change> changes = changes_of(write_, rows_of_actions(output, so_far), setting_,
                                                   rows_affected_, so_far.assumptions);
          Step step = design_.external ? export_rows(std::get<Append>(changes.front()), output, so_far)
                                       : store_rows(std::move(changes), output, so_far);
          steps.write_rows(*plan_.rows, std::move(output), std::move(step), inlet_);
        });
    Request& request = evaluation.request;
    request.governed = write_.kind != BoundWrite::Kind::insert_values;
    if (!request.governed) {
      time_as_single_insert(request);
    } else if (write_.only_adds()) {
      request.compile += {setting_.profile.compile_table_s};
    }
    if (write_.created && !design_.external) {
      std::vector<Step> creation = catalog_steps("create " + design_.name, setting_.profile);
      if (!is_temporary(design_.name)) creation.back().work.fixed = {setting_.profile.create_table_s};
      request.steps.insert(request.steps.begin(), creation.begin(), creation.end());
    }
    if (!request.error.empty()) return {std::move(request), std::move(evaluation.assumptions)};
    return evaluation;
  }

 private:
  const Layout& layout() const { return plan_.rows->layout; }
  bool is_hashed() const { return design_.distribution == DistributionKind::hash; }

  // The query of a MERGE's clause is evaluated only for its rows.
  std::vector<ActionRows> rows_of_actions(const Flow& output, Evaluation& evaluation) const {
    std::vector<ActionRows> all;
    for (const WriteAction& action : write_.actions) {
      ActionRows& rows = all.emplace_back();
      if (action.query == 0) {
        rows = {output.relation, arrival_order(*plan_.rows, setting_.tables)};
        if (!is_hashed() && layout().is_distributed() && total(output.rows) > 0) rows.lie_in = output.rows;
        continue;
      }
      const BoundQuery& query = write_.queries[action.query];
      const Evaluation clause = evaluate_plan(
          query, *plan_query(query, beliefs_), setting_,
          [&](Flow flow, StepBuilder&, Evaluation&) { rows.relation = std::move(flow.relation); });
      for (const Assumption& assumption : clause.assumptions) {
        if (std::ranges::count(evaluation.assumptions, assumption.field, &Assumption::field) == 0)
          evaluation.assumptions.push_back(assumption);
      }
    }
    return all;
  }

  // Assumed: however much the step's joins and sorts want, they leave half of the grant, and room for the
  // smallest rowgroup.
  Bytes memory_left(const Flow& output) const {
    PerDistribution held{};
    for (const MemoryUse& use : output.load.memory) add_to(held, use.bytes);
    const Bytes least = std::min(setting_.grant, CompressionMemory(design_).for_rows(least_trimmed + 1));
    return std::max({setting_.grant - Bytes{largest(held)}, setting_.grant * 0.5, least});
  }

  StoredTable empty_table(TableContents contents) const {
    contents.rows = 0;
    return store(design_, std::move(contents), setting_.placement_seed);
  }

  StepKind kind_of_step() const {
    if (write_.kind == BoundWrite::Kind::insert_values || std::ranges::count(plan_.travel, true) == 0)
      return StepKind::on;
    if (!is_hashed()) return StepKind::round_robin_move;
    return layout().kind == Layout::Kind::replicated ? StepKind::trim : StepKind::shuffle;
  }

  Step store_rows(std::vector<Change> changes, Flow& output, Evaluation& evaluation) {
    StoredTable table =
        write_.created ? empty_table(*rows_entering(changes.front())) : setting_.tables[write_.target];
    Observations& observed = evaluation.request.observed;
    const Bytes memory = memory_left(output);
    Step step{.kind = kind_of_step()};
    const Wording wording(write_.queries.front(), setting_.tables);
    step.reason = reason_for_write(write_, design_, step.kind, wording, layout(), output);
    for (std::size_t i = 0; i < changes.size(); ++i) {
      if (auto* append = std::get_if<Append>(&changes[i])) append->memory = memory;
      if (auto* update = std::get_if<Update>(&changes[i])) update->memory = memory;
      const Written written = apply(changes[i], table, setting_.now, setting_.placement_seed);
      add_writing(step, written, table, setting_, observed);
      if (const auto rows = std::llround(largest(written.compressed_rows)); rows > 0) {
        const Bytes wanted = CompressionMemory(design_).for_rows(std::min<std::int64_t>(rows, full_rowgroup));
        inlet_.memory = std::max(inlet_.memory, std::min(memory, wanted));
      }
      const auto rows = static_cast<double>(std::max(written.added, written.removed));
      evaluation.rows += rows;
      if (!is_move(step.kind) || plan_.travel[i]) count_rows(step, rows, written, changes[i], output);
    }
    if (is_move(step.kind))
      observed.moves.push_back({.kind = step.kind,
                                .rows = step.rows,
                                .bytes = step.bytes,
                                .tables = wording.table_list(output),
                                .reason = step.reason,
                                .delivers = true});
    if (write_.created) {
      evaluation.created = std::move(table);
    } else {
      evaluation.effect = Effect{write_.target, std::move(changes), std::move(table)};
    }
    return step;
  }

  // A move counts the rows that travel, and any other step all that it changes.
  void count_rows(Step& step, double rows, const Written& written, const Change& change, Flow& output) {
    step.rows += rows;
    const PerDistribution stored = plus(written.compressed_rows, written.page_rows);
    const TableContents* entering = rows_entering(change);
    step.bytes += rows * row_bytes(entering != nullptr ? *entering : std::get<Remove>(change).rows);
    if (entering == nullptr || total(stored) <= 0) return;
    const PerDistribution arriving = scaled(stored, rows / total(stored));
    add_to(inlet_.arriving, arriving);
    inlet_.reserved_width = reserved_row(design_, *entering);
    if (!is_hashed() || !is_move(step.kind)) return;
    output.load.pressures.push_back(
        {"the write into " + design_.name,
         cause_of_hash_skew(design_.names_of(design_.hash_columns),
                            *entering->columns[design_.hash_columns.front()].values),
         "", arriving});
  }

  // Each distribution writes files of its own rows; rows that lie in one place are written from there.
  Step export_rows(const Append& append, const Flow& output, Evaluation& evaluation) const {
    const auto rows = static_cast<double>(append.rows.rows);
    Step step{.kind = StepKind::external_export,
              .reason = "write the files of " + design_.name,
              .rows = rows,
              .bytes = rows * row_bytes(append.rows)};
    add_export(step, append.lie_in ? scaled(output.rows, rows / total(output.rows)) : PerDistribution{rows},
               design_, append.rows, setting_);
    evaluation.rows = rows;
    evaluation.created = store(design_, append.rows, setting_.placement_seed);
    return step;
  }

  // The measured time covers the whole statement, so it takes the place of the step's own fixed times.
  void time_as_single_insert(Request& request) const {
    const Profile& profile = setting_.profile;
    const auto& constants = std::get<ConstantRows>(write_.queries.front().root->op);
    const auto further_values = static_cast<double>((constants.rows.size() - 1) * constants.columns.size());
    const double compile_s = std::min(profile.compile_s, profile.insert_s);
    request.compile = {compile_s + further_values * profile.literal_us * 1e-6};
    request.steps.back().work.fixed = {profile.insert_s - compile_s};
  }

  const BoundWrite& write_;
  const Beliefs& beliefs_;
  const Setting& setting_;
  std::optional<double> rows_affected_;
  const TableDesign& design_;
  WritePlan plan_;
  Inlet inlet_;
};

}  // namespace

Evaluation evaluate_write(const BoundWrite& write, const Beliefs& beliefs, const Setting& setting,
                          std::optional<double> rows_affected) {
  return WriteEvaluator(write, beliefs, setting, rows_affected).evaluate();
}

}  // namespace poolsim
