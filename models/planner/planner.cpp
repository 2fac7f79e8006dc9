#include "models/planner/planner.hpp"

#include <algorithm>

#include "models/core/overloaded.hpp"
#include "models/estimate/operators.hpp"
#include "models/planner/grouping_moves.hpp"
#include "models/planner/join_graph.hpp"
#include "models/planner/join_moves.hpp"
#include "models/planner/join_order.hpp"

namespace poolsim {
namespace {

// A table that is hashed on a column that nobody reads is as good as round-robin.
// So is the master copy of a replicated table, which writes go to, and queries while the copies are not
// ready.
Layout layout_of_scan(const Scan& scan, const TableBelief& table) {
  const TableDesign& design = table.design;
  if (design.distribution == DistributionKind::replicate && table.replica_ready && !scan.written)
    return {Layout::Kind::replicated};
  if (design.distribution != DistributionKind::hash) return {.with_target = scan.written};
  Layout layout{.kind = Layout::Kind::hashed, .with_target = scan.written};
  for (const std::size_t column : design.hash_columns) {
    const auto read = std::ranges::find(scan.columns, column, &Scan::Read::column);
    if (read == scan.columns.end()) return {.with_target = scan.written};
    layout.columns.push_back(read->id);
    layout.types.push_back(design.columns[column].type);
  }
  return layout;
}

bool reads_a_table(const LogicalNode& node) {
  return std::holds_alternative<Scan>(node.op) ||
         std::ranges::any_of(node.inputs, [](const LogicalPtr& input) { return reads_a_table(*input); });
}

class Planner {
 public:
  Planner(const BoundQuery& query, const Beliefs& beliefs)
      : columns_(query.columns), beliefs_(beliefs), reads_tables_(reads_a_table(*query.root)) {}

  // `is_last`: only computing columns is left to do above this node.
  Options plan(const LogicalPtr& node, const ColumnSet& needed, bool is_last = false) {
    if (JoinGraph::is_part(*node)) {
      return plan_join_block(node, needed,
                             [&](const LogicalPtr& leaf, const ColumnSet& read) { return plan(leaf, read); });
    }
    const bool hides_input =
        std::holds_alternative<Aggregate>(node->op) || std::holds_alternative<UnionAll>(node->op);
    ColumnSet read = columns_read(node->op);
    if (!hides_input) read.insert(needed.begin(), needed.end());
    std::vector<Options> inputs;
    for (const LogicalPtr& input : node->inputs) {
      inputs.push_back(plan(input, read, is_last && std::holds_alternative<Compute>(node->op)));
      inputs.back().prune();
    }
    Options result;
    const auto yields = [&](Relation believed) {
      result.believed = std::move(believed);
      std::ranges::copy_if(needed, std::inserter(result.carried, result.carried.end()),
                           [&](ColumnId id) { return result.believed.has(id); });
    };
    const auto starts = [&](const PhysicalOperator& op, const Layout& layout) {
      result.offer(layout, 0, [&] { return result.node(op, {}, layout); });
    };
    std::visit(
        Overloaded{
            [&](const Scan& op) {
              const TableBelief table = beliefs_(op.table);
              TableContents statistics = table.statistics;
              statistics.rows = std::max<std::int64_t>(1, statistics.rows);  // no table is believed empty
              yields(estimate_scan(op, table.design, statistics, unlisted_));
              starts(op, layout_of_scan(op, table));
            },
            [&](const ConstantRows& op) {
              yields(estimate_constants(op, columns_));
              starts(op, {reads_tables_ ? Layout::Kind::replicated : Layout::Kind::single});
            },
            [&](const Compute& op) {
              yields(estimate_compute(inputs[0].believed, op));
              for (const Candidate& input : inputs[0].candidates) result.offer(op, input, input.layout(), 0);
            },
            [&](const Join& op) {
              const LocalJoin local{op.kind,
                                    split_condition(op.predicates, inputs[0].believed, inputs[1].believed)};
              yields(join(inputs[0].believed, inputs[1].believed, op.kind, local.condition, 0, unlisted_)
                         .relation);
              offer_joins(inputs[0], inputs[1], local, result);
            },
            [&](const Aggregate& op) {
              yields(estimate_aggregate(inputs[0].believed, op, columns_));
              offer_aggregates(inputs[0], op, result);
            },
            [&](const Window& op) {
              yields(estimate_window(inputs[0].believed, op, columns_));
              offer_windows(inputs[0], op, result);
            },
            [&](const Top& op) {
              yields(estimate_top(inputs[0].believed, op));
              offer_tops(inputs[0], op, is_last, result);
            },
            [&](const UnionAll& op) {
              std::vector<const Relation*> relations;
              relations.reserve(inputs.size());
              for (const Options& input : inputs) relations.push_back(&input.believed);
              yields(estimate_union(relations, op, columns_));
              offer_union(inputs, op, result);
            },
            [](const Filter&) {},  // part of a join block
        },
        node->op);
    return result;
  }

 private:
  const ColumnInfos& columns_;
  const Beliefs& beliefs_;
  bool reads_tables_;  // constants then travel in the text of each step
  Guesses unlisted_;   // the cost model meets the same predicates, and lists them
};

}  // namespace

Options plan_options(const BoundQuery& query, const Beliefs& beliefs) {
  return Planner(query, beliefs).plan(query.root, ColumnSet(query.output.begin(), query.output.end()));
}

PhysicalPtr plan_query(const BoundQuery& query, const Beliefs& beliefs) {
  Planner planner(query, beliefs);
  return planner.plan(query.root, ColumnSet(query.output.begin(), query.output.end()), true).cheapest().plan;
}

}  // namespace poolsim
