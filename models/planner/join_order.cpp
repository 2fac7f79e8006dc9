#include "models/planner/join_order.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "models/estimate/filter.hpp"
#include "models/planner/join_graph.hpp"
#include "models/planner/join_moves.hpp"

namespace poolsim {
namespace {

// Each set of tables gets a full estimate of its values, so this many pairs already take about a tenth of a
// second. It covers a star of eleven tables.
constexpr std::size_t most_pairs = 6'000;

using Pair = std::pair<LeafSet, LeafSet>;

// Every pair of connected sets, smaller unions first; nothing if there are too many or the graph is in
// pieces.
std::optional<std::vector<Pair>> all_pairs(const JoinGraph& graph) {
  const std::size_t count = graph.leaves().size();
  std::vector<std::set<LeafSet>> of_size(count + 1);
  for (std::size_t i = 0; i < count; ++i) of_size[1].insert(LeafSet{1} << i);
  std::vector<Pair> pairs;
  for (std::size_t size = 2; size <= count; ++size) {
    for (std::size_t left_size = 1; left_size < size; ++left_size) {
      for (const LeafSet left : of_size[left_size]) {
        for (const LeafSet right : of_size[size - left_size]) {
          if (!graph.may_join(left, right) || !graph.connected(left, right)) continue;
          pairs.emplace_back(left, right);
          of_size[size].insert(left | right);
        }
        if (pairs.size() > most_pairs) return std::nullopt;
      }
    }
  }
  return of_size[count].empty() ? std::nullopt : std::optional(std::move(pairs));
}

class JoinOrderer {
 public:
  JoinOrderer(const LogicalPtr& root, const ColumnSet& needed) : graph_(root), needed_(needed) {}

  Options plan(const PlanSubtree& plan_subtree) && {
    std::vector<LeafSet> parts;
    for (const JoinGraph::Leaf& leaf : graph_.leaves()) {
      const LeafSet set = parts.emplace_back(LeafSet{1} << parts.size());
      const Filter own{graph_.own_predicates(set)};
      const ColumnSet wanted = graph_.wanted_from(set, needed_);
      ColumnSet read = columns_read(own);
      read.insert(wanted.begin(), wanted.end());
      best_[set] = filtered(plan_subtree(leaf.node, read), own, wanted);
    }
    if (const auto pairs = all_pairs(graph_)) {
      for (const Pair& pair : *pairs) join(pair.first, pair.second, best_[pair.first | pair.second]);
    } else {
      while (parts.size() > 1) join_smallest(parts);
    }
    return std::move(best_.at(graph_.all()));
  }

 private:
  Options filtered(Options input, const Filter& op, const ColumnSet& wanted) {
    if (op.predicates.empty()) return input;
    Options output{std::move(input.believed), wanted};
    filter(output.believed, op.predicates, unlisted_);
    for (const Candidate& candidate : input.candidates) output.offer(op, candidate, candidate.layout(), 0);
    return output;
  }

  void join(LeafSet left_set, LeafSet right_set, Options& result) {
    Options& left = best_.at(left_set);
    Options& right = best_.at(right_set);
    left.prune();
    right.prune();
    std::vector<ExprPtr> between = graph_.predicates(left_set, right_set);
    for (const KeyPair& key : graph_.equalities(left_set, right_set)) {
      between.push_back(
          predicate_expr(Expr::Op::equal, {column_expr(key.left, left.believed.at(key.left).type),
                                           column_expr(key.right, right.believed.at(key.right).type)}));
    }
    const JoinGraph::Leaf* waiting = graph_.dependent(right_set);
    const Join logical = waiting != nullptr ? waiting->join : Join{.predicates = between};
    const LocalJoin op{logical.kind, split_condition(logical.predicates, left.believed, right.believed),
                       logical.mark};
    const auto start = [&](Options& options) {
      options.believed =
          poolsim::join(left.believed, right.believed, op.kind, op.condition, op.mark, unlisted_).relation;
      options.carried = graph_.wanted_from(left_set | right_set, needed_);
    };
    if (waiting == nullptr || between.empty()) {
      if (result.candidates.empty()) start(result);
      offer_joins(left, right, op, result);
      return;
    }
    // Other predicates on an outer join's rows apply after it.
    Options joined;
    start(joined);
    offer_joins(left, right, op, joined);
    const ColumnSet wanted = joined.carried;
    Options after = filtered(std::move(joined), {between}, wanted);
    if (result.candidates.empty()) result = after;
    for (const Candidate& c : after.candidates) result.offer(c.layout(), c.cost, [&] { return c.plan; });
  }

  // Joins the two parts that give the fewest rows; a cross join only if nothing else is left.
  void join_smallest(std::vector<LeafSet>& parts) {
    std::vector<Pair> possible;
    for (const LeafSet left : parts) {
      for (const LeafSet right : parts) {
        if (graph_.may_join(left, right)) possible.emplace_back(left, right);
      }
    }
    const auto crosses = [&](const Pair& pair) { return !graph_.connected(pair.first, pair.second); };
    if (!std::ranges::all_of(possible, crosses)) std::erase_if(possible, crosses);
    for (const Pair& pair : possible) {
      Options& result = best_[pair.first | pair.second];
      if (result.candidates.empty()) join(pair.first, pair.second, result);
    }
    const Pair chosen = std::ranges::min(possible, {}, [&](const Pair& pair) {
      const Options& result = best_.at(pair.first | pair.second);
      return std::tuple(result.believed.rows, result.cheapest().cost);
    });
    std::erase(parts, chosen.first);
    std::erase(parts, chosen.second);
    const LeafSet joined = parts.emplace_back(chosen.first | chosen.second);
    std::erase_if(best_,
                  [&](const auto& entry) { return entry.first != joined && (entry.first & joined) != 0; });
  }

  JoinGraph graph_;
  const ColumnSet& needed_;
  std::map<LeafSet, Options> best_;
  Guesses unlisted_;  // the cost model meets the same predicates, and lists them
};

}  // namespace

Options plan_join_block(const LogicalPtr& root, const ColumnSet& needed, const PlanSubtree& plan_subtree) {
  return JoinOrderer(root, needed).plan(plan_subtree);
}

}  // namespace poolsim
