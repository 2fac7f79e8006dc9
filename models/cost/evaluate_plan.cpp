#include "models/cost/evaluate_plan.hpp"

#include <algorithm>
#include <cmath>

#include "models/core/overloaded.hpp"
#include "models/core/text.hpp"
#include "models/cost/nodes.hpp"
#include "models/cost/operator_cost.hpp"
#include "models/cost/scan_cost.hpp"
#include "models/cost/step_builder.hpp"
#include "models/cost/work.hpp"
#include "models/estimate/operators.hpp"
#include "models/estimate/typical_row.hpp"

namespace poolsim {
namespace {

bool takes_too_long(const Request& request, const Hardware& hardware) {
  return std::ranges::any_of(
      request.steps, [&](const Step& step) { return time_alone(step.work, hardware) > longest_request; });
}

class Evaluator {
 public:
  Evaluator(const BoundQuery& query, const Setting& setting) : query_(query), setting_(setting) {}

  Evaluation evaluate(const PhysicalNode& plan, const LastStep& last_step) && {
    Flow output = run(plan, {});
    const auto tables = static_cast<double>(output.tables.size());
    request_.label = query_.label;
    request_.governed = tables > 0;
    request_.compile = {setting_.profile.compile_s + tables * setting_.profile.compile_table_s};
    evaluation_.assumptions = query_.assumptions;
    last_step(std::move(output), steps_, evaluation_);
    if (takes_too_long(request_, setting_.hardware)) request_.error = too_long_error;
    for (const GuessedShare& guess : guesses_) {
      evaluation_.assumptions.push_back(
          {.field = "share of rows where " + wording_.expression(*guess.predicate),
           .value = format_share(guess.share),
           .reason = "the columns' descriptions do not tell"});
    }
    return std::move(evaluation_);
  }

 private:
  // `joins` reach scans through operators that keep rows as they are, and never through a move.
  Flow run(const PhysicalNode& node, const std::vector<JoinKeys>& joins) {
    const auto input = [&] { return run(*node.inputs[0], {}); };
    return std::visit(
        Overloaded{
            [&](const Scan& op) {
              Flow flow = run_scan(op, node.layout, joins, setting_, guesses_);
              if (setting_.tables[op.table].design.external) steps_.pull_files(op, flow);
              note_view(setting_.tables[op.table], flow);
              cost_.press(flow, node.layout, "the scan of " + setting_.tables[op.table].design.name);
              return flow;
            },
            [&](const ConstantRows& op) {
              return Flow{.relation = estimate_constants(op, query_.columns),
                          .rows = filled(static_cast<double>(op.rows.size()))};
            },
            [&](const Filter& op) { return cost_.filter(op, node, run(*node.inputs[0], joins)); },
            [&](const Compute& op) { return cost_.compute(op, run(*node.inputs[0], joins)); },
            [&](const LocalJoin& op) { return run_join(op, node, joins); },
            [&](const LocalAggregate& op) { return cost_.aggregate(op, node, input()); },
            [&](const Window& op) { return cost_.window(op, node, input()); },
            [&](const LocalTop& op) { return cost_.top(op, node, input()); },
            [&](const UnionAll& op) {
              std::vector<Flow> inputs;
              for (const PhysicalPtr& branch : node.inputs) inputs.push_back(run(*branch, {}));
              return cost_.union_all(op, std::move(inputs));
            },
            [&](const Move& op) { return run_move(op, node, input()); },
        },
        node.op);
  }

  void note_view(const StoredTable& table, Flow& flow) {
    if (!table.view) return;
    if (std::ranges::count(request_.views_used, table.design.name) == 0)
      request_.views_used.push_back(table.design.name);
    const auto tracking = static_cast<double>(table.contents.rows - table.view->base_rows);
    for (std::string& read : flow.load.reads) {
      read += " (a materialized view" +
              (tracking > 0 ? " with " + format_count(tracking) + " tracking rows)" : ")");
    }
  }

  Flow run_join(const LocalJoin& op, const PhysicalNode& node, std::vector<JoinKeys> joins) {
    const PhysicalNode& build_node = *node.inputs[op.build_left ? 0 : 1];
    const PhysicalNode& probe_node = *node.inputs[op.build_left ? 1 : 0];
    if (op.kind == JoinKind::full) joins.clear();
    Flow build = run(build_node, joins);
    if (drops_unmatched_probes(op)) {
      for (const KeyPair& key : op.condition.keys) {
        ColumnEstimate keys = build.relation.at(op.build_left ? key.left : key.right);
        // Each distribution reads a replicated table for its own keys alone.
        if (!probe_node.layout.is_distributed()) keys.distinct = std::min(keys.distinct, largest(build.rows));
        joins.push_back({op.build_left ? key.right : key.left, std::move(keys), &op});
      }
    }
    Flow probe = run(probe_node, joins);
    note_sides(op, node, op.build_left ? build : probe, op.build_left ? probe : build);
    blame_replicas(node, wording_.missing_replicas(build) + wording_.missing_replicas(probe));
    return op.build_left ? cost_.join(op, node, std::move(build), std::move(probe))
                         : cost_.join(op, node, std::move(probe), std::move(build));
  }

  Observations::JoinSide join_side(const LocalJoin& op, const PhysicalNode& input, const Flow& flow,
                                   bool is_left) const {
    const Bytes entry =
        reserved_width(flow.relation, input.carried) + Bytes{setting_.profile.hash_entry_bytes};
    Observations::JoinSide side{
        .table = flow.is_one_table ? wording_.table_list(flow).front() : "",
        .rows = flow.relation.rows,
        .hash_table = entry * flow.relation.rows,
        .can_be_copied = is_left ? op.kind == JoinKind::inner : op.kind != JoinKind::full};
    for (const KeyPair& key : op.condition.keys)
      side.columns.push_back(wording_.column(is_left ? key.left : key.right));
    return side;
  }

  void note_sides(const LocalJoin& op, const PhysicalNode& node, const Flow& left, const Flow& right) {
    for (const bool is_left : {true, false}) {
      const auto found = move_of_.find(node.inputs[is_left ? 0 : 1].get());
      if (found == move_of_.end()) continue;
      Observations::Move& move = request_.observed.moves[found->second];
      (is_left ? move.own : move.partner) = join_side(op, *node.inputs[0], left, true);
      (is_left ? move.partner : move.own) = join_side(op, *node.inputs[1], right, false);
    }
  }

  void blame_replicas(const PhysicalNode& join, const std::string& cause) {
    for (const PhysicalPtr& side : join.inputs) {
      if (!move_of_.contains(side.get())) continue;
      std::string& reason = request_.observed.moves[move_of_.at(side.get())].reason;
      request_.steps[step_of_.at(side.get())].reason.insert(reason.size(), cause);
      reason += cause;
    }
  }

  Flow run_move(const Move& op, const PhysicalNode& node, Flow input) {
    Observations& observed = request_.observed;
    const std::vector<std::string> tables = wording_.table_list(input);
    move_of_[&node] = observed.moves.size();
    Observations::Move move{.for_join = op.purpose == Move::Purpose::join,
                            .tables = tables,
                            .sole_table = input.is_one_table && !op.keys.empty() ? tables.front() : "",
                            .columns = wording_.column_list(op.keys),
                            .reason = wording_.reason(node, input),
                            .types_differ = op.mismatch.has_value()};
    if (op.mismatch) {
      const auto type = [&](ColumnId id) { return to_string(query_.columns[id].type); };
      observed.type_mismatches.push_back({wording_.full_name(op.mismatch->left), type(op.mismatch->left),
                                          wording_.full_name(op.mismatch->right), type(op.mismatch->right)});
    }
    cost_.note_wide_columns(input.relation, node.carried, input.relation.rows);
    Flow output = steps_.move(node, std::move(input));
    step_of_[&node] = request_.steps.size() - 1;
    const Step& step = request_.steps.back();
    move.kind = step.kind;
    move.rows = step.rows;
    move.bytes = step.bytes;
    observed.moves.push_back(std::move(move));
    return output;
  }

  const BoundQuery& query_;
  const Setting& setting_;
  Evaluation evaluation_;
  Request& request_ = evaluation_.request;
  Guesses guesses_;
  Wording wording_{query_, setting_.tables};
  OperatorCost cost_{setting_, query_, wording_, request_.observed, guesses_};
  StepBuilder steps_{setting_, wording_, request_};
  std::map<const PhysicalNode*, std::size_t> move_of_, step_of_;
};

}  // namespace

Evaluation evaluate_plan(const BoundQuery& query, const PhysicalNode& plan, const Setting& setting) {
  return evaluate_plan(query, plan, setting, [&](Flow output, StepBuilder& steps, Evaluation& evaluation) {
    evaluation.rows = std::round(output.relation.rows);
    evaluation.typical_row = typical_row(query, output.relation);
    steps.return_rows(plan, std::move(output));
  });
}

Evaluation evaluate_plan(const BoundQuery& query, const PhysicalNode& plan, const Setting& setting,
                         const LastStep& last_step) {
  return Evaluator(query, setting).evaluate(plan, last_step);
}

}  // namespace poolsim
